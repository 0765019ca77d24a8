package dev.settle.dataflow.index;

import dev.settle.dataflow.SolverException;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.flow.Flow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Counts what a depth of context would copy, before any memory is spent on it. A function is copied
 * once for each string of calls, no longer than the depth, that ends in it.
 */
final class ContextSize {
  private static final int MOST_COPIED_OPS = 10_000_000;

  /** A copy of a function, and a call in it, each take about as much memory as so many ops. */
  private static final int OPS_IN_A_CALL = 16;

  private final Map<Op, List<Op>> callees = new HashMap<>();
  private final Map<Op, Double> sizes = new HashMap<>();

  /** Takes the module, and a function that gives the flow of an op. */
  ContextSize(Op module, Function<Op, Optional<Flow>> flows) {
    for (Op op : module.preOrder()) {
      Op function = Func.enclosing(op).map(Func::op).orElse(module);
      sizes.merge(function, 1.0, Double::sum);
      if (flows.apply(op).orElse(null) instanceof Flow.Declared flow) {
        for (Func callee : flow.callees()) {
          callees.computeIfAbsent(function, unused -> new ArrayList<>()).add(callee.op());
          sizes.merge(function, (double) OPS_IN_A_CALL, Double::sum);
        }
      }
    }
  }

  /** Refuses a depth whose copies would be too many. */
  void requireRoomFor(int depth) {
    Map<Op, Double> strings = new HashMap<>();
    callees.keySet().forEach(function -> strings.put(function, 1.0));
    double copied = 0;
    for (int length = 1; length <= depth && !strings.isEmpty(); length++) {
      extend(strings);
      for (Map.Entry<Op, Double> copies : strings.entrySet()) {
        // A copy also holds its string of calls.
        copied +=
            copies.getValue() * (sizes.getOrDefault(copies.getKey(), 0.0) + OPS_IN_A_CALL + length);
      }
      if (copied > MOST_COPIED_OPS) {
        throw new SolverException(
            SolverException.Kind.TOO_MANY_CONTEXTS,
            ("a context of %d calls needs more than the limit of %d copied ops; use a smaller one, such as %d, or"
                    + " --context all (Solver.withAllContexts), which copies nothing")
                .formatted(depth, MOST_COPIED_OPS, length - 1));
      }
    }
  }

  /**
   * Given how many strings of calls end in each function, counts those that are one call longer.
   */
  private void extend(Map<Op, Double> strings) {
    Map<Op, Double> shorter = Map.copyOf(strings);
    strings.clear();
    shorter.forEach(
        (function, count) -> {
          for (Op callee : callees.getOrDefault(function, List.of())) {
            strings.merge(callee, count, Double::sum);
          }
        });
  }
}
