package dev.settle.planning.sweep;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.planning.Objective;
import dev.settle.planning.Sketch;
import dev.settle.planning.Task;
import java.util.List;
import org.junit.jupiter.api.Test;

class CostHashTest {
  private static Sketch first() {
    return new Sketch().add(new Task("a", 1, false), 0, 1, 1);
  }

  private static String hash(Sketch tasks) {
    return CostHash.of(tasks.accelerators(2, 8).build(Objective.MAX_LOAD));
  }

  @Test
  void everyCostAndRuleChangesTheHashAndNothingElseDoes() {
    String plain = hash(first().task("b", 1, 1, 1, "a"));
    List<String> hashes =
        List.of(
            plain,
            hash(first().task("b", 2, 1, 1, "a")),
            hash(first().task("b", 1, 2, 1, "a")),
            hash(first().task("b", 1, 1, 2, "a")),
            hash(first().task("b", 1, 1, 1)),
            hash(first().task("b", 1, 1, 1, "a").cpuOnly()),
            hash(first().add(new Task("b", 1, false), 0, 1, 1, "a")),
            hash(first().add(new Task("b", 1, true), 1, 1, 1, "a")),
            CostHash.of(
                first().task("b", 1, 1, 1, "a").accelerators(2, 9).build(Objective.MAX_LOAD)),
            CostHash.of(
                first().task("b", 1, 1, 1, "a").accelerators(2, 8).build(Objective.LATENCY)));

    assertEquals(hashes, hashes.stream().distinct().toList());
    assertEquals(plain, hash(first().add(new Task("b", 1, false), 7, 1, 1, "a")));
  }
}
