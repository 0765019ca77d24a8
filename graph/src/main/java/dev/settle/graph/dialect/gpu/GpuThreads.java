package dev.settle.graph.dialect.gpu;

import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.thread.Divergence;

/** Which values of {@code gpu} differ between the threads of a subgroup. */
final class GpuThreads {
  private GpuThreads() {}

  static Divergence of(Value value) {
    Op op = value.owner();
    if (value instanceof Value.Argument argument) {
      return argument.block().isEntry() ? ofArgument(op, value.index()) : Divergence.AS_OPERANDS;
    }
    return switch (op.name()) {
      case "gpu.thread_id",
          "gpu.lane_id",
          "gpu.global_id",
          "gpu.shuffle",
          "gpu.rotate",
          "gpu.subgroup_mma_extract_thread_local",
          GpuDialect.FIRST_LANE ->
          Divergence.DIVERGENT;
      case "gpu.all_reduce", "gpu.dynamic_shared_memory" -> Divergence.UNIFORM;
      // Each cluster of lanes gets a result of its own.
      case "gpu.subgroup_reduce" ->
          op.attributes().has("cluster_size") ? Divergence.AS_OPERANDS : Divergence.UNIFORM;
      default -> Divergence.byEffects(value);
    };
  }

  private static Divergence ofArgument(Op op, int position) {
    if (op.is(GpuDialect.LAUNCH)) {
      int firstId = Launch.Level.THREADS.firstId;
      boolean isThreadId = position >= firstId && position < firstId + Launch.RANK;
      return isThreadId || position >= firstPrivate(op, new Launch(op).configurationArguments())
          ? Divergence.DIVERGENT
          : Divergence.UNIFORM;
    }
    if (op.is(GpuDialect.FUNC)) {
      int parameters = new Func(op).type().inputs().size();
      if (position >= firstPrivate(op, parameters)) {
        return Divergence.DIVERGENT;
      }
      return position >= parameters || op.attributes().has(GpuForms.KERNEL)
          ? Divergence.UNIFORM
          : Divergence.AS_OPERANDS;
    }
    return Divergence.AS_OPERANDS;
  }

  /** The buffers of each thread follow those of the workgroup. */
  private static long firstPrivate(Op op, int firstBuffer) {
    return firstBuffer + op.attributes().integer(Attributions.WORKGROUP_COUNT).orElse(0);
  }
}
