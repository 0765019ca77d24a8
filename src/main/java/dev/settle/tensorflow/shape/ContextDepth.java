package dev.settle.tensorflow.shape;

import dev.settle.graph.Attribute;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Chooses by how many calls the solver keeps callers apart. It copies a function for each string of
 * calls that leads to it, and those strings can multiply with each level.
 */
final class ContextDepth {
  private static final long MOST_COPIED_OPS = 1_000_000;

  /** Deeper than models nest their layers, and a bound for recursion. */
  private static final int DEEPEST = 32;

  private record Call(Func caller, Func callee) {}

  private ContextDepth() {}

  /** Returns the depth that tells all callers apart, or the greatest that copies few enough ops. */
  static int affordable(OpGraph graph) {
    List<Call> calls = new ArrayList<>();
    Map<Func, Integer> sizes = new HashMap<>();
    Map<Func, Long> strings = new HashMap<>();
    for (Func function : graph.functions()) {
      List<Op> ops = function.op().preOrder();
      sizes.put(function, ops.size());
      strings.put(function, 1L);
      for (Op op : ops) {
        for (Attribute.Symbol symbol : op.attributes().symbols()) {
          Func.resolve(op, symbol).ifPresent(callee -> calls.add(new Call(function, callee)));
        }
      }
    }
    long copiedOps = 0;
    for (int depth = 0; depth < DEEPEST; depth++) {
      Map<Func, Long> longer = new HashMap<>();
      for (Call call : calls) {
        long count = strings.getOrDefault(call.caller(), 0L);
        if (count > 0) {
          longer.merge(call.callee(), count, Long::sum);
          copiedOps += count * sizes.getOrDefault(call.callee(), 0);
        }
      }
      if (longer.isEmpty() || copiedOps > MOST_COPIED_OPS) {
        return depth;
      }
      strings = longer;
    }
    return DEEPEST;
  }
}
