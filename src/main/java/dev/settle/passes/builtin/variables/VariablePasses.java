package dev.settle.passes.builtin.variables;

import dev.settle.passes.Pass;
import java.util.List;

/** Lists this package's passes, so that their classes need not be public. */
public final class VariablePasses {
  private VariablePasses() {}

  /** Returns one instance of each pass. */
  public static List<Pass> all() {
    return List.of(
        new ControlToDataOutputs(),
        new ReadonlyReferencesToResources(),
        new ResourceDeviceInference());
  }
}
