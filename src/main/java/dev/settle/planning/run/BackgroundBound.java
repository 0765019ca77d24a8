package dev.settle.planning.run;

import dev.settle.graph.concurrent.Futures;
import dev.settle.planning.Budget;
import dev.settle.planning.Problem;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A lower bound that is being proven on a thread of its own. */
final class BackgroundBound {
  private final CompletableFuture<LowerBound> proof;

  BackgroundBound(Problem problem, Budget budget) {
    proof =
        CompletableFuture.supplyAsync(
            () -> LowerBound.within(problem, budget.withThreads(1)), BackgroundBound::start);
  }

  private static void start(Runnable task) {
    Thread thread = new Thread(task, "lower bound");
    thread.setDaemon(true);
    thread.start();
  }

  /** Waits until the proof ends or {@code patience} runs out, and returns whether it ended. */
  boolean endsWithin(Budget patience) {
    return proof
        .handle((bound, failure) -> true)
        .completeOnTimeout(false, patience.nanosLeft(), TimeUnit.NANOSECONDS)
        .join();
  }

  /** Returns the bound if it is proven by now, and otherwise 0. */
  double soFar() {
    return proof.isDone() && !proof.isCompletedExceptionally() ? proof.join().value() : 0;
  }

  /** Waits for the bound, and throws whatever its proof threw. */
  LowerBound await() {
    return Futures.join(proof);
  }
}
