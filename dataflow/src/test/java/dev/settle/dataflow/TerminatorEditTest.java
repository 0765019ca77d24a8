package dev.settle.dataflow;

import static dev.settle.graph.Builder.TENSOR;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Types;
import dev.settle.lattice.Lattices;
import java.util.List;
import org.junit.jupiter.api.Test;

class TerminatorEditTest {
  @Test
  void updateSeesAnEditToAYieldThatSendsValuesItDoesNotName() {
    OpGraph graph = new OpGraph();
    Builder main = Builder.function(graph, "main", TENSOR, Types.I1);
    Op loop =
        main.op("tf.WhileRegion", main.argument(0))
            .region(List.of(TENSOR), test -> test.op("tf.Yield", main.argument(1)).build())
            .region(List.of(TENSOR), body -> body.op("tf.Yield", body.argument(0)).build())
            .build(TENSOR);
    main.returns();
    Analysis<Boolean> sentFromADevice =
        Analysis.<Boolean>forward("sent", Lattices.ANY, (op, result, in) -> false)
            .boundary(unseen -> false)
            .along((link, fact, tested) -> link.from().device().isPresent());
    Solution solution = new Solver().solve(graph, sentFromADevice);
    assertFalse(solution.get(sentFromADevice, loop.result(0)));

    solution.update(() -> loop.region(0).exits().get(0).setDevice("/gpu:0"));

    assertTrue(solution.get(sentFromADevice, loop.result(0)));
  }
}
