package dev.settle.graph;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class OpKindPropertyTest {
  @Test
  void eachKindWorksOutEachPropertyOnce() {
    List<String> asked = new ArrayList<>();
    OpKind.Property<String> name =
        new OpKind.Property<>(
            kind -> {
              asked.add(kind.name());
              return kind.name();
            });
    OpKind.Property<Boolean> registered = new OpKind.Property<>(OpKind::isRegistered);
    OpGraph graph = new OpGraph();

    for (int round = 0; round < 2; round++) {
      assertEquals(true, registered.of(graph.kind("arith.addi")));
      assertEquals("arith.addi", name.of(graph.kind("arith.addi")));
      assertEquals("my.op", name.of(graph.kind("my.op")));
      assertEquals(false, registered.of(graph.kind("my.op")));
    }
    assertEquals(List.of("arith.addi", "my.op"), asked);
  }
}
