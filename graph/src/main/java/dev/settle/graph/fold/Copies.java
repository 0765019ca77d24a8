package dev.settle.graph.fold;

import dev.settle.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Looks through the ops that only hand a value on, as an identity or an island does. */
public final class Copies {
  /** In a dataflow graph copies may form a cycle, so the search needs an end. */
  private static final int LONGEST_CHAIN = 32;

  private Copies() {}

  /** Returns the value of which {@code value} is a {@linkplain Fold#copied copy}, or itself. */
  public static Value origin(Value value) {
    Value origin = value;
    for (int i = 0; i < LONGEST_CHAIN; i++) {
      Optional<Value> earlier = copiedBy(origin);
      if (earlier.isEmpty()) {
        break;
      }
      origin = earlier.get();
    }
    return origin;
  }

  /** Returns a value, and the values that it is a copy of, back to its {@link #origin}. */
  public static List<Value> chain(Value value) {
    List<Value> chain = new ArrayList<>();
    Optional<Value> next = Optional.of(value);
    while (next.isPresent() && chain.size() <= LONGEST_CHAIN) {
      chain.add(next.get());
      next = copiedBy(next.get());
    }
    return chain;
  }

  /** Returns whether a value is a copy of another. */
  public static boolean isCopy(Value value) {
    return copiedBy(value).isPresent();
  }

  private static Optional<Value> copiedBy(Value value) {
    Optional<Fold> fold = Folds.defining(value);
    return fold.isEmpty() || Folds.isFed(value) ? Optional.empty() : fold.get().copied(value);
  }
}
