package dev.settle.dataflow.analyses.memory;

import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectLongHashMap;

/**
 * What {@link PeakMemory#ofCall} gives for straight-line code on tensors, with no solution. Such
 * code needs no fixpoint and no set for each point, so one backward pass is many times faster.
 */
public final class StraightLinePeak {
  private final ToLongFunction<Value> sizes;
  private final ObjectLongHashMap<Value> live = new ObjectLongHashMap<>();
  private long liveBytes;

  private StraightLinePeak(ToLongFunction<Value> sizes) {
    this.sizes = sizes;
  }

  /**
   * Returns the peak of one call of a function. The function must be one block whose ops all run,
   * and nothing that is defined in their regions, such as a reducer's scalars, may take memory.
   *
   * @param sizes gives the bytes of the function's values in this call, none of which is a view
   * @param inside gives what an op needs besides those values, such as its callee's peak
   */
  public static PeakMemory.Peak of(
      Func function, ToLongFunction<Value> sizes, ToLongFunction<Op> inside) {
    StraightLinePeak pass = new StraightLinePeak(sizes);
    Op highest = function.entry().last().orElseThrow();
    long most = Long.MIN_VALUE;
    for (Optional<Op> op = Optional.of(highest); op.isPresent(); op = op.get().previous()) {
      long bytes = pass.stepBack(op.get(), inside.applyAsLong(op.get()));
      if (bytes >= most) {
        most = bytes;
        highest = op.get();
      }
    }
    long arguments = 0;
    for (Value argument : function.arguments()) {
      arguments += sizes.applyAsLong(argument);
    }
    return new PeakMemory.Peak(
        function, new Bytes(most + arguments, 0), highest, new Bytes(arguments, 0));
  }

  /** Moves from after an op to before it, and returns the bytes that are live while it runs. */
  private long stepBack(Op op, long inside) {
    long results = 0;
    for (int i = 0; i < op.resultCount(); i++) {
      use(op.result(i));
      results += live.removeKeyIfAbsent(op.result(i), 0);
    }
    long atEnd = liveBytes;
    liveBytes -= results;
    useOperands(op);
    if (!op.regions().isEmpty()) {
      op.preOrder().forEach(this::useOperands);
    }
    return PeakMemory.getsResultsFromInside(op)
        ? Math.max(liveBytes + inside, atEnd)
        : liveBytes + results + inside;
  }

  private void useOperands(Op op) {
    for (int i = 0; i < op.operandCount(); i++) {
      use(op.operand(i));
    }
  }

  /** The function's arguments are left out, since they count throughout. */
  private void use(Value value) {
    if (!(value instanceof Value.Argument) && !live.containsKey(value)) {
      long bytes = sizes.applyAsLong(value);
      live.put(value, bytes);
      liveBytes += bytes;
    }
  }
}
