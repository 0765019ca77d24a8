package dev.settle.bench.solver;

import dev.settle.dataflow.Solution;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Times {@link Solution#update} for edits to structure at random places, and undoes each. */
final class StructuralEdits {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private static final int LEAST_PLACES = 5;

  /** The kinds of edit. */
  enum Kind {
    /** Puts a new op between a value and one of its uses. */
    ADD,
    /** Replaces that op with its operand. */
    REMOVE,
    /** Makes a use skip the op that it reads, or read it again. */
    REWIRE
  }

  /** The cost of one edit with its update. */
  record Timing(double wallMs, double cpuMs, boolean rebuilt) {}

  private final Solution solution;
  private final List<Op> ops;
  private final Random random = new Random(1);

  StructuralEdits(Solution solution) {
    this.solution = solution;
    this.ops = solution.graph().ops();
  }

  /** Edits at up to {@code places} places, or at fewer if that would take over {@code seconds}. */
  Map<Kind, List<Timing>> round(int places, double seconds) {
    Map<Kind, List<Timing>> timings = new EnumMap<>(Kind.class);
    long end = System.nanoTime() + (long) (seconds * 1e9);
    for (int i = 0; i < places && (i < LEAST_PLACES || System.nanoTime() < end); i++) {
      Use use = pickUse();
      Value value = use.value();
      Op user = use.user();
      time(Kind.ADD, timings, () -> use.set(Builder.before(user).op("tf.Relu", value).value()));
      time(Kind.REMOVE, timings, () -> use.value().owner().replaceWith(List.of(value)));
      time(Kind.REWIRE, timings, () -> use.set(value.owner().operand(0)));
      time(Kind.REWIRE, timings, () -> use.set(value));
    }
    return timings;
  }

  /** Returns an operand of any op, a call or a terminator too, that an op could be skipped for. */
  private Use pickUse() {
    while (true) {
      Op op = ops.get(random.nextInt(ops.size()));
      if (op.operandCount() > 0) {
        Use use = op.input(random.nextInt(op.operandCount()));
        if (use.value().definingOp().filter(it -> canSkip(it, use.value())).isPresent()) {
          return use;
        }
      }
    }
  }

  private static boolean canSkip(Op op, Value result) {
    return op.operandCount() > 0 && op.operand(0).type().equals(result.type());
  }

  private void time(Kind kind, Map<Kind, List<Timing>> timings, Runnable edit) {
    long cpu = THREADS.getCurrentThreadCpuTime();
    long wall = System.nanoTime();
    solution.update(edit);
    double wallMs = (System.nanoTime() - wall) / 1e6;
    double cpuMs = (THREADS.getCurrentThreadCpuTime() - cpu) / 1e6;
    timings
        .computeIfAbsent(kind, unused -> new ArrayList<>())
        .add(new Timing(wallMs, cpuMs, solution.wasRebuilt()));
  }
}
