package example;

import dev.settle.dataflow.Analysis;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.properties.AnalysisLaws;
import dev.settle.properties.generators.Programs;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;

/** Inherits the laws of the lattice, the transfer function and the solution, and adds one case. */
class TaintTest implements AnalysisLaws<Boolean> {
  private static final Type TEXT = new Type.Named("!web.text");

  @Override
  public Analysis<Boolean> analysis() {
    return Taint.ANALYSIS;
  }

  @Override
  public Arbitrary<Boolean> facts() {
    return Arbitraries.of(false, true);
  }

  /** Random functions, branches, loops and unknown ops, with the ops that the analysis is about. */
  @Override
  public Programs programs() {
    return Programs.controlFlow(TEXT)
        .with(
            scope -> scope.op("web.input").build(List.of(TEXT)),
            scope -> scope.op("web.escape", scope.value(TEXT)).build(List.of(TEXT)),
            scope -> scope.op("web.join", scope.values(List.of(TEXT, TEXT))).build(List.of(TEXT)))
        .withUnknownFlow();
  }

  @Example
  boolean onlyWhatIsNotEscapedLeaks() {
    String program =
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
          "web.send"(%log, %page) : (!web.text, !web.text) -> ()
          return
        }
        """;
    List<Value> leaks = Taint.leaks(MlirReader.read(program));
    return leaks.stream().map(Value::toString).toList().equals(List.of("%log"));
  }
}
