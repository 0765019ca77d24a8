package dev.settle.dataflow;

import dev.settle.graph.flow.Guard;
import org.eclipse.collections.api.block.procedure.primitive.IntProcedure;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** A point that control may or may not reach. Facts pass only through open gates. */
sealed interface Gate {
  boolean isOpen(Reachability reach);

  /** Reports the gates and the value nodes that {@link #isOpen} looks at. */
  void forEachInput(IntProcedure gates, IntProcedure nodes);

  /** Stands for the id of a block that is not in the graph. It holds nothing back. */
  enum Gap implements Gate {
    OPEN;

    @Override
    public boolean isOpen(Reachability reach) {
      return true;
    }

    @Override
    public void forEachInput(IntProcedure gates, IntProcedure nodes) {}
  }

  /** A block, which is reached from outside the graph or by any open edge. */
  final class OfBlock implements Gate {
    final IntArrayList edges = new IntArrayList(0);
    boolean isEntryPoint;

    @Override
    public boolean isOpen(Reachability reach) {
      return isEntryPoint || edges.anySatisfy(reach::isOpen);
    }

    @Override
    public void forEachInput(IntProcedure gates, IntProcedure nodes) {
      edges.forEach(gates);
    }
  }

  /**
   * A flow edge. It needs the op that it starts from and the op that declared it, so that a
   * function returns only to the calls that are reached.
   *
   * @param tested the node that the guard tests, if it tests one
   */
  record OfEdge(int from, int owner, Guard guard, int tested) implements Gate {
    @Override
    public boolean isOpen(Reachability reach) {
      return reach.isOpen(from)
          && reach.isOpen(owner)
          && (!(guard instanceof Guard.Test test) || reach.mayPass(test, tested));
    }

    @Override
    public void forEachInput(IntProcedure gates, IntProcedure nodes) {
      gates.value(from);
      gates.value(owner);
      if (guard instanceof Guard.Test) {
        nodes.value(tested);
      }
    }
  }

  /** An op of a TensorFlow graph, which runs once all, or any, of its inputs have arrived. */
  record OnArrival(int block, IntList inputs, boolean anyWillDo) implements Gate {
    @Override
    public boolean isOpen(Reachability reach) {
      if (!reach.isOpen(block)) {
        return false;
      }
      return (anyWillDo && inputs.notEmpty())
          ? inputs.anySatisfy(reach::arrives)
          : inputs.allSatisfy(reach::arrives);
    }

    @Override
    public void forEachInput(IntProcedure gates, IntProcedure nodes) {
      gates.value(block);
      inputs.forEach(nodes);
    }
  }
}
