package dev.settle.dataflow;

import static dev.settle.dataflow.analyses.DeviceAnalyses.LOCATION;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.graph.Builder;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import org.junit.jupiter.api.Test;

class WithinFunctionsTest {
  private final OpGraph graph = new OpGraph();

  @Test
  void aCallIsAnOrdinaryOp() {
    Builder callee = Builder.privateFunction(graph, "callee", Builder.TENSOR);
    callee.returns(callee.op("tf.Neg", callee.argument(0)).on("inner").value());
    Builder main = Builder.function(graph, "main");
    Value result = main.call("callee", main.op("tf.Const").on("outer").value()).value();
    main.returns(result);

    assertEquals("inner", location(new Solver(), result));
    assertEquals("outer", location(new Solver().withinFunctions(), result));
    assertEquals("-", location(new Solver().withinFunctions(), callee.argument(0)));
  }

  @Test
  void aFunctionThatNothingCallsIsSolved() {
    Builder unused = Builder.privateFunction(graph, "unused");
    Value value = unused.op("tf.Const").on("here").value();
    unused.returns(value);

    assertEquals("-", location(new Solver(), value));
    assertEquals("here", location(new Solver().withinFunctions(), value));
  }

  private String location(Solver solver, Value value) {
    return LOCATION.print(graph, solver.solve(graph, LOCATION).get(LOCATION, value));
  }
}
