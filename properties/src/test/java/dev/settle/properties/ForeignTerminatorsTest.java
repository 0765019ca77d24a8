package dev.settle.properties;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.analyses.Constants;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.flow.FlowTable;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.properties.generators.Program;
import dev.settle.properties.trials.AnalysisTrial;
import dev.settle.properties.trials.Configuration;
import dev.settle.properties.trials.ExplanationTrial;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The two solvers agree on unknown flow that the generators leave out, such as what the verifier
 * refuses, or what needs a flow of the user's own.
 */
class ForeignTerminatorsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        %r = "scf.for"(%a, %a, %a, %b) ({
        ^bb0(%i: i32, %state: i32):
          "scf.yield"(%i) {foreign} : (i32) -> ()
        }) : (i32, i32, i32, i32) -> i32""",
        """
        %r = "scf.while"(%a) ({
        ^bb0(%before: i32):
          %true = arith.constant true
          "scf.condition"(%true, %b) {foreign} : (i1, i32) -> ()
        }, {
        ^bb0(%after: i32):
          "scf.yield"(%after) : (i32) -> ()
        }) : (i32) -> i32""",
        """
        %false = arith.constant false
        %r = "scf.if"(%false) ({
          "scf.yield"(%a) {foreign} : (i32) -> ()
        }, {
          "scf.yield"(%b) : (i32) -> ()
        }) : (i1) -> i32""",
        """
        %r = "my.once"() ({
          "my.yield"(%a) : (i32) -> ()
        }) : () -> i32""",
        """
        %r = "my.once"() ({
          "my.branch"(%a)[^next] : (i32) -> ()
        ^next(%c: i32):
          "my.yield"(%b) : (i32) -> ()
        }) : () -> i32""",
        """
        %r = "my.op"(%a) ({
          "my.symbol"() ({
            "my.yield"(%b) : (i32) -> ()
          }) {sym_name = "inner"} : () -> ()
        }) : (i32) -> i32""",
        """
        %r = scf.execute_region -> i32 {
          %unused = "my.exit"(%a) : (i32) -> i32
        }""",
        """
        %r = "my.call"(%a) {callee = @foreign} : (i32) -> i32"""
      })
  void bothSolversFindTheSameFacts(String statements) {
    OpGraph graph =
        MlirReader.read(
            """
            "my.func"() ({
            ^bb0(%%x: i32):
              "my.return"(%%x) : (i32) -> ()
            }) {sym_name = "foreign"} : () -> ()
            func.func @main(%%a: i32, %%b: i32) -> i32 {
              %s
              return %%r : i32
            }"""
                .formatted(statements));
    graph.ops().stream()
        .filter(op -> op.attributes().has("foreign"))
        .toList()
        .forEach(ForeignTerminatorsTest::makeForeign);
    FlowTable.of(graph).put("my.once", Flows.RUN_REGIONS);
    Configuration configuration = new Configuration(0, false, false, List.of(Constants.ANALYSIS));

    for (Analysis<?> analysis : List.of(SolverTest.FORWARD, SolverTest.BACKWARD)) {
      new AnalysisTrial<>(analysis, graph, configuration).requireLeast();
      new ExplanationTrial<>(analysis, graph, configuration).requireRealEdges();
    }
  }

  @Test
  void anEditOfAnOpReachesTheArgumentsOfItsLaterBlocks() {
    OpGraph graph =
        MlirReader.read(
            """
            func.func @main() {
              scf.execute_region {
                "my.branch"()[^next] : () -> ()
              ^next(%x: i32):
                scf.yield
              }
              return
            }""");
    Op holder =
        graph.ops().stream().filter(op -> op.is("scf.execute_region")).findFirst().orElseThrow();
    Program.Edit move =
        () -> {
          holder.setDevice("/device:GPU:0");
          return "move " + holder;
        };

    new AnalysisTrial<>(SolverTest.FORWARD, graph, new Configuration(0, false, false, List.of()))
        .requireUpdatesToBeFresh(List.of(move));
  }

  /** The reader refuses an unknown terminator here, but an edit can put one in. */
  private static void makeForeign(Op terminator) {
    Builder.before(terminator).op("my.exit", terminator.operands()).build();
    terminator.erase();
  }
}
