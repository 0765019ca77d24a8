package dev.settle.properties;

import dev.settle.graph.OpGraph;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import java.util.Random;
import java.util.function.BiConsumer;

/**
 * What programs really do, for {@link SoundnessLaws}. {@link Interpreter} is one, which takes
 * further ops.
 *
 * @param <V> the type of what a value holds in a run
 */
@FunctionalInterface
public interface Semantics<V> {
  /**
   * Runs a graph's entry points once, and reports what each value holds whenever it is defined. A
   * run must end, so cut it short if need be.
   *
   * @param random the only source of inputs and other choices
   */
  void run(OpGraph graph, Random random, BiConsumer<Value, V> observer);

  /**
   * Runs a graph as above, and also reports what each operand holds as its op starts. Overriding
   * this lets the law judge the narrower facts that guards leave at uses.
   */
  default void run(
      OpGraph graph, Random random, BiConsumer<Value, V> observer, BiConsumer<Use, V> atUses) {
    run(graph, random, observer);
  }
}
