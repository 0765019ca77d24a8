package dev.settle.passes.builtin.transfers;

import dev.settle.passes.Pass;
import java.util.List;

/** Lists this package's passes, so that their classes need not be public. */
public final class TransferPasses {
  private TransferPasses() {}

  /** Returns one instance of each pass. */
  public static List<Pass> all() {
    return List.of(
        new ConstantOpDeviceAssignment(), new InsertGpuTransfers(), new TensorDeviceCopy());
  }
}
