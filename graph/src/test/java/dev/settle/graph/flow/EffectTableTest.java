package dev.settle.graph.flow;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.Builder;
import dev.settle.graph.OpGraph;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EffectTableTest {
  private final OpGraph graph = new OpGraph();

  @ParameterizedTest
  @ValueSource(strings = {"arith.addi", "scf.for", "cf.br", "tf_executor.Merge", "tf.Identity"})
  void knowsPureOps(String name) {
    assertEquals(Effects.NONE, effects(graph, name));
  }

  @ParameterizedTest
  @ValueSource(strings = {"my.op", "arithmetic.op", "cf.assert", "func.call", "tf_device.send"})
  void anyOtherOpMayDoAnything(String name) {
    assertEquals(Effects.UNKNOWN, effects(graph, name));
  }

  @Test
  void anEntryIsAnEditOfItsOwnGraphAlone() {
    long version = graph.version();

    EffectTable.of(graph).put("my.load", Effects.READ);

    assertTrue(graph.version() > version);
    assertEquals(Effects.READ, effects(graph, "my.load"));
    assertEquals(Effects.UNKNOWN, effects(new OpGraph(), "my.load"));
  }

  @Test
  void aNameDecidesAndThenTheNewestRuleThatAnswers() {
    EffectTable.of(graph)
        .put("my.named", Effects.ALLOCATE)
        .addRule(op -> Optional.of(Effects.READ))
        .addRule(op -> Optional.of(Effects.WRITE).filter(unused -> op.name().startsWith("my.")));

    assertEquals(Effects.ALLOCATE, effects(graph, "my.named"));
    assertEquals(Effects.WRITE, effects(graph, "my.other"));
    assertEquals(Effects.READ, effects(graph, "your.op"));
  }

  @Test
  void onlyWritesAndUnknownEffectsMustRun() {
    assertEquals(
        List.of(Effects.WRITE, Effects.UNKNOWN),
        Stream.of(Effects.values()).filter(Effects::areObservable).toList());
    assertEquals(Effects.WRITE, Effects.READ.and(Effects.WRITE).and(Effects.NONE));
  }

  private static Effects effects(OpGraph graph, String name) {
    return Effects.of(Builder.atEnd(graph.body()).op(name).build());
  }
}
