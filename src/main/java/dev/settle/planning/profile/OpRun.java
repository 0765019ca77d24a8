package dev.settle.planning.profile;

import dev.settle.lattice.device.DeviceName;
import java.util.Comparator;
import java.util.List;

/**
 * One run of a node of the graph that TensorFlow ran, or one GPU kernel of such a run.
 *
 * @param type the kernel's op, such as {@code _FusedMatMul}; empty if the profile does not say
 * @param isGpuKernel whether the time is a GPU's, and not that of the host which launched it
 * @param call the number of the function call that this run makes, or {@link #NO_CALL}
 * @param caller the number of the call that it is part of. {@link #NO_CALL} stands for the top
 *     level, and for any call in a profile that does not number them.
 */
record OpRun(
    String name,
    String type,
    DeviceName device,
    boolean isGpuKernel,
    Span span,
    int call,
    int caller,
    List<RecordedOutput> outputs) {
  static final int NO_CALL = -1;

  /** Puts a call before the runs that it holds. */
  static final Comparator<OpRun> IN_TIME =
      Comparator.comparingLong((OpRun run) -> run.span().start())
          .thenComparingLong(run -> -run.span().end());

  /**
   * When something ran, in nanoseconds.
   *
   * @param seconds the part of it that was the op's own work
   */
  record Span(long start, long end, double seconds) {
    static Span between(long start, long end) {
      return new Span(start, end, (end - start) / 1e9);
    }

    boolean holds(Span other) {
      return start <= other.start && other.end <= end;
    }
  }
}
