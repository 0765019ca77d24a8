package dev.settle.graph.flow;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import java.util.List;
import java.util.Optional;

/**
 * What an {@link OpFlow} declares its op's edges to.
 *
 * <p>An edge is open when the op that it starts from is reached and its guard may pass. Facts are
 * copied along open edges. An analysis's transfer function runs only for what no edge carries, such
 * as an induction variable or a branch's condition.
 */
public interface Edges {
  /** Declares that control may go from an op into a block: a branch, a region or a call. */
  Edge enter(Op from, Block to, Guard when);

  /**
   * Declares that control may come back from an op to the op being described: a yield or a return.
   * If {@code from} is the described op itself, values pass straight through it.
   */
  Edge leave(Op from, Guard when);

  /**
   * Returns the function that {@code symbol} names, if it has a body, and notes that this mention
   * is a call. A function that is mentioned in any other way has unknown callers.
   */
  Optional<Func> callee(Attribute.Symbol symbol);

  /**
   * Declares that code outside the graph may run in place of a callee, or beside it. The op's
   * transfer function then sees all its operands, and adds to all its results.
   */
  void callsUnseenCode();

  /** Declares that the op's transfer function sees {@code operands}, even if edges carry them. */
  void alsoReads(List<Use> operands);

  /**
   * Declares that the ops of {@code block} form a dataflow graph: each runs when its inputs arrive,
   * and is dead if one of them is.
   */
  void runsOnArrival(Block block);

  /**
   * Declares that the op's regions and callees may run many times at once, or beside each other, so
   * that their ops interleave. The edges should still show them running one after another.
   */
  default void runsInParallel() {}

  /** Declares that, in such a graph, the op runs as soon as one of {@code operands} arrives. */
  void needsAnyOf(List<Use> operands);

  /** One edge, to which the values that it carries are added. */
  interface Edge {
    /** Carries one operand to a block argument or a result. */
    Edge carry(Use operand, Value target);

    /** Carries a value that is no operand of the op that the edge starts from. */
    Edge carry(Value source, Value target);

    /**
     * Says that {@code target} is computed from {@code operand} by the op itself, as a loop's
     * counter is from its bounds, or a reduction's result from what its body yields. The target
     * depends on the operand. If it is a result of the op or an argument of its region, the op's
     * transfer function runs for it too, so it is not taken for the operand's constant.
     */
    default Edge derive(Use operand, Value target) {
      return carry(operand, target);
    }

    /** Carries each operand to the target at its position, as far as both lists go. */
    default Edge carry(List<Use> operands, List<Value> targets) {
      for (int i = 0; i < Math.min(operands.size(), targets.size()); i++) {
        carry(operands.get(i), targets.get(i));
      }
      return this;
    }
  }
}
