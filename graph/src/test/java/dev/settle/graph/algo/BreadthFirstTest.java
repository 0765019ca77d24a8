package dev.settle.graph.algo;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BreadthFirstTest {
  @Test
  void listsEachReachedNodeOnceAndNearerOnesFirst() {
    Map<String, List<String>> edges =
        Map.of(
            "a", List.of("b", "c"),
            "b", List.of("d", "a"),
            "c", List.of("d"),
            "d", List.of("d"),
            "apart", List.of("a"));
    assertEquals(
        List.of("a", "b", "c", "d"),
        List.copyOf(BreadthFirst.<String>reachable(List.of("a", "a"), edges::get)));
  }
}
