package dev.settle.facts;

import dev.settle.graph.Op;
import dev.settle.graph.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A step of a chain and, through {@link #previous}, the steps before it. In one {@link Survey},
 * chains that start alike share their trails, so these are compared by identity.
 */
public final class Trail {
  /** An op on the way, and the value to which it gives the fact if the analysis is of values. */
  public record Stop(Op op, Optional<Value> value) {
    /** Returns the line that {@code --why} prints for it. */
    public String text() {
      return value.map(it -> Explanation.describe(op, it)).orElseGet(() -> Explanation.locate(op));
    }
  }

  /** Makes each trail once. */
  static final class Pool {
    private record Key(@Nullable Trail previous, Stop stop) {}

    private final Map<Key, Trail> trails = new HashMap<>();

    Trail extend(@Nullable Trail previous, Stop stop) {
      return trails.computeIfAbsent(new Key(previous, stop), key -> new Trail(previous, stop));
    }

    Optional<Trail> of(Iterable<Stop> stops) {
      Trail trail = null;
      for (Stop stop : stops) {
        trail = extend(trail, stop);
      }
      return Optional.ofNullable(trail);
    }
  }

  private final @Nullable Trail previous;
  private final Stop stop;

  private Trail(@Nullable Trail previous, Stop stop) {
    this.previous = previous;
    this.stop = stop;
  }

  /** Returns the trail up to the step before, unless this is the first. */
  public Optional<Trail> previous() {
    return Optional.ofNullable(previous);
  }

  /** Returns the last step. */
  public Stop stop() {
    return stop;
  }
}
