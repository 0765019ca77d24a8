package dev.settle.dataflow;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a fact got from one of its origins to a value. Chains to one value share their ends.
 *
 * @param <T> the type of a fact
 */
public final class Chain<T> {
  private final Step<T> first;
  private final @Nullable Chain<T> rest;

  /** Makes the chain that takes one step, and then those of {@code rest}, if there are any. */
  public Chain(Step<T> first, @Nullable Chain<T> rest) {
    this.first = first;
    this.rest = rest;
  }

  /** Returns the step at which the fact arose: a boundary, or an op that needs no input for it. */
  public Step<T> origin() {
    return first;
  }

  /** Returns every step, from the origin to the value that was asked about. */
  public List<Step<T>> steps() {
    List<Step<T>> steps = new ArrayList<>();
    for (Chain<T> chain = this; chain != null; chain = chain.rest) {
      steps.add(chain.first);
    }
    return steps;
  }

  @Override
  public String toString() {
    return steps().toString();
  }
}
