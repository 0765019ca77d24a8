package dev.settle.passes.builtin.tpu;

import dev.settle.passes.Pass;
import java.util.List;

/** Lists this package's passes, so that their classes need not be public. */
public final class TpuPasses {
  private TpuPasses() {}

  /** Returns one instance of each pass. */
  public static List<Pass> all() {
    return List.of(
        new CanonicalizeCompileAttributes(),
        new ColocateCompositeResourceOps(),
        new ColocateTpuCopy(),
        new HoistBroadcastRead(),
        new LegacyCompileAttributes(),
        new MarkInputOutputAliases(),
        new TpuDevicePropagation());
  }
}
