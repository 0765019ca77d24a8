package dev.settle.tutorial;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.DenseAnalysis;
import dev.settle.dataflow.DenseInputs;
import dev.settle.dataflow.PointStep;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.lattice.Lattices;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The code of "A fact at each program point" in docs/advanced-analyses.md. */
class DenseTutorialTest {
  static final DenseAnalysis<Boolean> MAY_BE_UNLOCKED =
      DenseAnalysis.forward("may-be-unlocked", Lattices.ANY, DenseTutorialTest::isUnlocked);

  static Boolean isUnlocked(Op op, Boolean before, DenseInputs at) {
    return op.is("db.unlock") || (before && !op.is("db.lock"));
  }

  static final String LOCKING =
      """
      func.func @main(%done: i1) {
        "db.lock"() : () -> ()
        "db.read"() : () -> ()
        scf.if %done {
          "db.unlock"() : () -> ()
        }
        "db.write"() : () -> ()
        return
      }
      """;

  private static Op find(OpGraph graph, String name) {
    return graph.ops().stream().filter(op -> op.is(name)).findFirst().orElseThrow();
  }

  @Test
  void aWriteMayRunWithoutTheLock() {
    OpGraph graph = MlirReader.read(LOCKING);
    Solution solution = new Solver().solve(graph, MAY_BE_UNLOCKED);
    assertFalse(solution.before(MAY_BE_UNLOCKED, find(graph, "db.read")));
    assertTrue(solution.before(MAY_BE_UNLOCKED, find(graph, "db.write")));

    List<PointStep<Boolean>> chain =
        solution.whyBefore(MAY_BE_UNLOCKED, find(graph, "db.write"), true).get(0);
    assertEquals(
        List.of("db.unlock", "scf.yield"), chain.stream().map(step -> step.op().name()).toList());
  }
}
