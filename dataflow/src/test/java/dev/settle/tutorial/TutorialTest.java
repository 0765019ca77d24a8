package dev.settle.tutorial;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Chain;
import dev.settle.dataflow.GraphAnalysis;
import dev.settle.dataflow.GraphSolution;
import dev.settle.dataflow.Inputs;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.dataflow.SolverException;
import dev.settle.dataflow.analyses.Constants;
import dev.settle.dataflow.analyses.Ranges;
import dev.settle.graph.IrNode;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.flow.CallGraph;
import dev.settle.graph.flow.FlowEdge;
import dev.settle.graph.flow.FlowGraph;
import dev.settle.graph.flow.FlowTable;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.Subset;
import java.util.List;
import java.util.Set;
import org.jgrapht.Graph;
import org.jgrapht.GraphPath;
import org.jgrapht.Graphs;
import org.jgrapht.alg.shortestpath.BFSShortestPath;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.junit.jupiter.api.Test;

/**
 * The code of docs/writing-an-analysis.md and the pages after it. In its own package, it sees only
 * the public API.
 */
class TutorialTest {
  static final Analysis<Boolean> TAINT =
      Analysis.forward("taint", Lattices.ANY, TutorialTest::isTainted).boundary(unseen -> false);

  static Boolean isTainted(Op op, int result, Inputs<Boolean> operands) {
    return switch (op.name()) {
      case "web.input" -> true;
      case "web.escape" -> false;
      default -> operands.joined();
    };
  }

  static final String PROGRAM =
      """
      func.func private @greet(%name: !web.text) -> !web.text {
        %greeting = "web.format"(%name) : (!web.text) -> !web.text
        return %greeting : !web.text
      }
      func.func @main() {
        %raw = "web.input"() : () -> !web.text
        %safe = "web.escape"(%raw) : (!web.text) -> !web.text
        %log = call @greet(%raw) : (!web.text) -> !web.text
        %page = call @greet(%safe) : (!web.text) -> !web.text
        "web.send"(%page) : (!web.text) -> ()
        return
      }
      """;

  static Value sent(OpGraph graph) {
    return graph.ops().stream().filter(op -> op.is("web.send")).toList().get(0).operand(0);
  }

  @Test
  void taint() {
    OpGraph graph = MlirReader.read(PROGRAM);
    Solution solution = new Solver().solve(graph, TAINT);
    assertTrue(solution.get(TAINT, sent(graph)));

    Chain<Boolean> chain = solution.why(TAINT, sent(graph)).get(0);
    assertEquals("web.input '%raw' at <text>:6:10", chain.origin().op().toString());
    assertEquals(
        List.of("%raw", "%name", "%greeting", "%page"),
        chain.steps().stream().map(step -> step.value().toString()).toList());

    Solution apart = new Solver().withContext(1).solve(graph, TAINT);
    assertFalse(apart.get(TAINT, sent(graph)));
  }

  static final String WITH_FALLBACK =
      """
      func.func @main() {
        %failed = arith.constant false
        %raw = "web.input"() : () -> !web.text
        %safe = "web.escape"(%raw) : (!web.text) -> !web.text
        %page = "web.or_else"(%failed, %safe) ({
          "web.yield"(%raw) : (!web.text) -> ()
        }) : (i1, !web.text) -> !web.text
        "web.send"(%page) : (!web.text) -> ()
        return
      }
      """;

  static final OpFlow OR_ELSE =
      (op, edges) -> {
        Value failed = op.operand(0);
        edges.leave(op, Guard.isFalse(failed)).carry(op.input(1), op.result(0));
        edges.enter(op, op.region(0).entry(), Guard.isTrue(failed));
        for (Op exit : op.region(0).exits()) {
          edges.leave(exit, Guard.ALWAYS).carry(exit.inputs(), op.results());
        }
      };

  @Test
  void customFlow() {
    OpGraph graph = MlirReader.read(WITH_FALLBACK);
    FlowTable.of(graph).put("web.or_else", OR_ELSE);

    assertTrue(new Solver().solve(graph, TAINT).get(TAINT, sent(graph)));
    assertFalse(new Solver().solve(graph, TAINT, Constants.ANALYSIS).get(TAINT, sent(graph)));
  }

  @Test
  void flowQueries() {
    OpGraph graph = MlirReader.read(PROGRAM);
    Value raw = graph.ops().stream().filter(op -> op.is("web.input")).toList().get(0).result(0);

    Graph<IrNode, FlowEdge> data = FlowGraph.of(graph).dataFlow();
    GraphPath<IrNode, FlowEdge> path = BFSShortestPath.findPathBetween(data, raw, sent(graph));
    assertEquals(4, path.getLength()); // into @greet, through web.format, and back

    assertEquals(2, CallGraph.of(graph).edgeSet().size());
  }

  record Statement(String assigns, Set<String> reads) {
    Subset<String> liveBefore(Subset<String> liveAfter) {
      if (liveAfter.isAll()) {
        return liveAfter;
      }
      return Subset.copyOf(liveAfter.elements().newWithout(assigns).newWithAll(reads));
    }
  }

  @Test
  void controlFlowGraph() {
    Statement start = new Statement("i", Set.of()); // i = 0
    Statement add = new Statement("sum", Set.of("sum", "i")); // sum += i
    Statement step = new Statement("i", Set.of("i")); // i++, and back to add
    Graph<Statement, DefaultEdge> cfg = new DefaultDirectedGraph<>(DefaultEdge.class);
    Graphs.addEdgeWithVertices(cfg, start, add);
    Graphs.addEdgeWithVertices(cfg, add, step);
    Graphs.addEdgeWithVertices(cfg, step, add);

    GraphAnalysis<Statement, DefaultEdge, Subset<String>> liveness =
        GraphAnalysis.backward("liveness", Lattices.powerset(), Statement::liveBefore);
    GraphSolution<Statement, Subset<String>> live = new Solver().solve(cfg, liveness);

    assertEquals(Subset.of("sum"), live.before(start));
    assertEquals(Subset.copyOf(Set.of("sum", "i")), live.after(start));
  }

  static final Analysis<Boolean> NEEDED =
      Analysis.backward(
          "needed", Lattices.ANY, (op, operand, results) -> op.is("web.send") || results.joined());

  @Test
  void backward() {
    OpGraph graph = MlirReader.read(PROGRAM);
    Solution solution = new Solver().withContext(1).solve(graph, NEEDED);

    assertEquals(
        "[%log]",
        graph.values().stream().filter(value -> !solution.get(NEEDED, value)).toList().toString());
  }

  static final Analysis<Boolean> POISON =
      Analysis.forward("poison", Lattices.ANY, TutorialTest::isPoison)
          .boundary(unseen -> false)
          .reading(Ranges.ANALYSIS);

  static Boolean isPoison(Op op, int result, Inputs<Boolean> in) {
    return in.joined() || (op.is("arith.divsi") && in.operand(Ranges.ANALYSIS, 1).contains(0));
  }

  @Test
  void cooperation() {
    OpGraph graph =
        MlirReader.read(
            """
            func.func @main(%x: i32) -> (i32, i32) {
              %one = arith.constant 1 : i32
              %positive = arith.maxsi %x, %one : i32
              %fine = arith.divsi %one, %positive : i32
              %risky = arith.divsi %one, %x : i32
              return %fine, %risky : i32, i32
            }
            """);
    Solution solution = new Solver().solve(graph, POISON);

    assertEquals(
        "[%risky]",
        graph.values().stream().filter(value -> solution.get(POISON, value)).toList().toString());
  }

  @Test
  void update() {
    OpGraph graph = MlirReader.read(PROGRAM);
    Solution solution = new Solver().solve(graph, TAINT);
    List<Op> calls = graph.ops().stream().filter(op -> op.is("func.call")).toList();

    solution.update(() -> calls.get(0).erase());
    assertFalse(solution.get(TAINT, sent(graph)));
  }

  @Test
  void checkedMode() {
    OpGraph graph = MlirReader.read(PROGRAM);
    Analysis<Boolean> wrong = Analysis.forward("wrong", Lattices.ANY, (op, i, in) -> !in.joined());
    SolverException failure =
        assertThrows(SolverException.class, () -> new Solver().checked().solve(graph, wrong));

    assertEquals(
        "wrong is not monotone at web.escape '%safe' at <text>:7:11:"
            + " the inputs [false] gave true, but the greater inputs [true] gave false",
        failure.getMessage());
  }
}
