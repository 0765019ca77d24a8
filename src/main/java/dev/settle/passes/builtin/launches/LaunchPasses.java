package dev.settle.passes.builtin.launches;

import dev.settle.passes.Pass;
import java.util.List;

/** Lists this package's passes, so that their classes need not be public. */
public final class LaunchPasses {
  private LaunchPasses() {}

  /** Returns one instance of each pass. */
  public static List<Pass> all() {
    return List.of(
        new ClusterFormation(), new DeviceAttributeToLaunch(), new LaunchToDeviceAttribute());
  }
}
