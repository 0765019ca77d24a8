package dev.settle.planning.bounds;

import static java.lang.Double.POSITIVE_INFINITY;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.settle.graph.InputException;
import dev.settle.planning.Budget;
import dev.settle.planning.Objective;
import dev.settle.planning.Problem;
import dev.settle.planning.Sketch;
import dev.settle.planning.Task;
import org.junit.jupiter.api.Test;

class InfeasibilityTest {
  private static String cause(Sketch sketch) {
    Problem problem = sketch.build(Objective.MAX_LOAD);
    Exception unfit = assertThrows(InputException.class, () -> Infeasibility.require(problem));
    return unfit.getMessage().replace("sketch: cannot fit: ", "");
  }

  private static Sketch threeTasksOfFourBytes() {
    return new Sketch().task("a", 1, 4, 0).task("b", 1, 4, 0).task("c", 1, 4, 0);
  }

  @Test
  void aGroupIsTooLargeForAnyDevice() {
    Sketch sketch =
        new Sketch()
            .add(new Task("table", 6, false), 0, 1, 0)
            .add(new Task("slot", 6, true), 0, 1, 0);

    assertEquals(
        "node table, with the 1 more that must share its device, needs 12 bytes of memory,"
            + " and no device that can run it has more than 10",
        cause(sketch.accelerators(4, 10)));
  }

  @Test
  void allTheDevicesTogetherAreTooSmall() {
    assertEquals(
        "the nodes need 12 bytes of memory, and all the devices have 10",
        cause(threeTasksOfFourBytes().accelerators(2, 5)));
  }

  @Test
  void whatOnlyPackingRulesOutIsLeftToTheBound() {
    Problem problem = threeTasksOfFourBytes().accelerators(2, 6).build(Objective.MAX_LOAD);

    Infeasibility.require(problem);
    assertEquals(POSITIVE_INFINITY, Bounds.lower(problem, Budget.ofIterations(0)));
  }
}
