package dev.settle.dataflow.index;

import dev.settle.graph.flow.Guard;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * A place that control may or may not reach. Facts pass only through points that are reached, which
 * are then called open. Points and nodes are given by their numbers in the {@link Index}.
 */
public sealed interface ControlPoint {
  /** Stands for the id of a block that is not in the graph. It holds nothing back. */
  enum Gap implements ControlPoint {
    OPEN
  }

  /** A block, which is reached from outside the graph or by any open jump. */
  final class OfBlock implements ControlPoint {
    private final IntArrayList jumps = new IntArrayList(0);
    private boolean isEntryPoint;

    /** Returns the points of the jumps into the block. */
    public IntList jumps() {
      return jumps;
    }

    public boolean isEntryPoint() {
      return isEntryPoint;
    }

    void addJump(int point) {
      jumps.add(point);
    }

    void makeEntryPoint() {
      isEntryPoint = true;
    }
  }

  /**
   * A jump. It needs the op that it starts from and the op that declared it, so that a function
   * returns only to the calls that are reached.
   *
   * @param tested the node that the guard tests, if it tests one
   */
  record OfJump(int from, int owner, Guard guard, int tested) implements ControlPoint {}

  /** An op of a dataflow graph, which runs once all, or any, of its input nodes have arrived. */
  record OnArrival(int block, IntList inputs, boolean anyWillDo) implements ControlPoint {}
}
