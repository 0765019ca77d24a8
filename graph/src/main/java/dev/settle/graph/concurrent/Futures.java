package dev.settle.graph.concurrent;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Hands the failure of another thread to the one that waits for it, without a wrapper. */
public final class Futures {
  private Futures() {}

  /** Waits for a result, through any interruption, and throws whatever its task threw. */
  public static <T> T join(CompletableFuture<T> future) {
    try {
      return future.join();
    } catch (CompletionException wrapper) {
      throw unwrap(wrapper);
    }
  }

  /** Returns the cause of a wrapper, for the caller to throw. An {@link Error} is thrown here. */
  public static RuntimeException unwrap(Exception wrapper) {
    if (wrapper.getCause() instanceof Error error) {
      throw error;
    }
    return wrapper.getCause() instanceof RuntimeException cause
        ? cause
        : new IllegalStateException(wrapper);
  }
}
