package dev.settle.dataflow;

import static dev.settle.dataflow.analyses.DeviceAnalyses.DEMAND;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.analyses.Liveness;
import dev.settle.graph.Attribute;
import dev.settle.graph.Builder;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.lattice.Lattices;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SharedFunctionTest {
  private final OpGraph graph = new OpGraph();

  @Test
  void aLoopNeedsItsPredicateEvenIfAnotherCallerDoesNot() {
    Builder test = Builder.privateFunction(graph, "test", Builder.TENSOR);
    Value predicate = test.constant(1, Types.I1);
    test.returns(predicate);
    Builder body = Builder.privateFunction(graph, "body", Builder.TENSOR);
    body.returns(body.argument(0));
    Builder main = Builder.function(graph, "main", Builder.TENSOR);
    main.call("test", main.argument(0)).value(Types.I1);
    main.returns(
        main.op("tf.While", main.argument(0))
            .with("cond", new Attribute.Symbol("test"))
            .with("body", new Attribute.Symbol("body"))
            .value());

    assertTrue(new Solver().solve(graph, Liveness.ANALYSIS).get(Liveness.ANALYSIS, predicate));
  }

  @Test
  void contextsAccountForAValueThatIsWantedButNeverComputed() {
    Builder main = Builder.function(graph, "main");
    Value neverReturned = main.call("main").value();
    main.op("tf.Neg", neverReturned).on("here").build();
    main.returns(neverReturned);
    Analysis<Boolean> decider =
        Analysis.forward("any", Lattices.ANY, (op, result, in) -> true)
            .deciding((fact, test) -> fact);

    Solution solution = new Solver().solve(graph, DEMAND, decider);

    assertFalse(solution.isReachable(neverReturned));
    assertEquals(
        Map.of(List.of(), graph.deviceNames().canonicalSetOf("here")),
        solution.byContext(DEMAND, neverReturned));
  }
}
