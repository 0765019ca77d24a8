package dev.settle.sharding.support;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is computed when it is first asked for. It is for one thread. */
public final class Lazy<T> implements Supplier<T> {
  private final Supplier<T> compute;
  private @Nullable T value;

  private Lazy(Supplier<T> compute) {
    this.compute = compute;
  }

  /** Returns a supplier that asks {@code compute} at most once. */
  public static <T> Supplier<T> of(Supplier<T> compute) {
    return new Lazy<>(compute);
  }

  @Override
  public T get() {
    if (value == null) {
      value = compute.get();
    }
    return value;
  }
}
