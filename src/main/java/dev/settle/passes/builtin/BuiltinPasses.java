package dev.settle.passes.builtin;

import dev.settle.passes.PassRegistry;

/** The passes that ship with Settle. */
public final class BuiltinPasses {
  private BuiltinPasses() {}

  /** Returns a new registry that holds them, and to which a caller may add its own. */
  public static PassRegistry registry() {
    return new PassRegistry()
        .register(new CanonicalizeCompileAttributes())
        .register(new ClusterFormation())
        .register(new ColocateCompositeResourceOps())
        .register(new ColocateTpuCopy())
        .register(new ConstantOpDeviceAssignment())
        .register(new ControlToDataOutputs())
        .register(new DeviceAttributeToLaunch())
        .register(new HoistBroadcastRead())
        .register(new InsertGpuTransfers())
        .register(new LaunchToDeviceAttribute())
        .register(new LegacyCompileAttributes())
        .register(new MarkInputOutputAliases())
        .register(new ReadonlyReferencesToResources())
        .register(new ResourceDeviceInference())
        .register(new Sccp())
        .register(new StripDebugInfo())
        .register(new TensorDeviceCopy())
        .register(new TpuDevicePropagation());
  }
}
