package dev.settle.passes.builtin;

import dev.settle.passes.PassRegistry;

/** The passes that ship with Settle. */
public final class BuiltinPasses {
  private BuiltinPasses() {}

  /** Returns a new registry that holds them, and to which a caller may add its own. */
  public static PassRegistry registry() {
    return new PassRegistry()
        .register(new ClusterFormation())
        .register(new ColocateCompositeResourceOps())
        .register(new ColocateTpuCopy())
        .register(new ControlToDataOutputs())
        .register(new HoistBroadcastRead())
        .register(new ResourceDeviceInference())
        .register(new TpuDevicePropagation());
  }
}
