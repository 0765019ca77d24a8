package dev.settle.graph.mlir.parse;

import dev.settle.graph.Value;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What each slot of a {@link ValueScope} stands for: a run of an op's results, or one argument. */
final class NamedValues {
  private @Nullable Value[] firsts = new Value[64];

  /** How many values follow the first. It grows only for the runs that have any. */
  private int[] others = new int[0];

  @Nullable Value first(int index) {
    return index < firsts.length ? firsts[index] : null;
  }

  int count(int index) {
    return index < others.length ? others[index] + 1 : 1;
  }

  void set(int index, Value first, int count) {
    if (index >= firsts.length) {
      firsts = Arrays.copyOf(firsts, Math.max(index + 1, 2 * firsts.length));
    }
    if (index >= others.length && count > 1) {
      others = Arrays.copyOf(others, firsts.length);
    }
    firsts[index] = first;
    if (index < others.length) {
      others[index] = count - 1;
    }
  }

  void clear(int from, int to) {
    Arrays.fill(firsts, from, to, null);
  }
}
