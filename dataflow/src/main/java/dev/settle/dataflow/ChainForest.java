package dev.settle.dataflow;

import dev.settle.graph.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The first chains of every value in one analysis. Chains that start alike share their steps, so
 * the forest grows with the program, however long its chains are.
 *
 * @param <T> the type of a fact
 */
public interface ChainForest<T> {
  /**
   * A step and, through its parent, the steps before it. Nodes are compared by identity.
   *
   * @param <T> the type of a fact
   */
  final class Node<T> {
    private final Step<T> step;
    private final Step<T> origin;
    private final @Nullable Node<T> parent;

    /** Makes the node that takes one more step after {@code parent}, or the first if it is null. */
    public Node(@Nullable Node<T> parent, Step<T> step) {
      this.step = step;
      this.origin = parent == null ? step : parent.origin;
      this.parent = parent;
    }

    /** Returns the last step. */
    public Step<T> step() {
      return step;
    }

    /** Returns the step at which the fact arose. */
    public Step<T> origin() {
      return origin;
    }

    /** Returns the node of the step before, unless this is the origin. */
    public Optional<Node<T>> parent() {
      return Optional.ofNullable(parent);
    }

    /** Returns every step, from the origin to this one. */
    public List<Step<T>> steps() {
      List<Step<T>> steps = new ArrayList<>();
      for (Node<T> node = this; node != null; node = node.parent) {
        steps.add(node.step);
      }
      Collections.reverse(steps);
      return steps;
    }
  }

  /**
   * The chains of one value.
   *
   * @param ends the last node of each chain, in the order of {@link Solution#why(Analysis, Value)}
   * @param isCut whether the limit may have left out a chain that the fact needs
   * @param <T> the type of a fact
   */
  record Chains<T>(List<Node<T>> ends, boolean isCut) {}

  /**
   * Returns the chains of a value.
   *
   * @throws IllegalArgumentException if the value was no part of the solve
   */
  Chains<T> of(Value value);
}
