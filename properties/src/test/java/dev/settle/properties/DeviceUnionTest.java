package dev.settle.properties;

import dev.settle.lattice.Lattice;
import dev.settle.lattice.device.DeviceSet;
import dev.settle.properties.generators.Devices;
import net.jqwik.api.Arbitrary;

/** The first example of docs/verification.md. */
class DeviceUnionTest implements LatticeLaws<DeviceSet> {
  @Override
  public Lattice<DeviceSet> lattice() {
    return DeviceSet.UNION;
  }

  @Override
  public Arbitrary<DeviceSet> facts() {
    return Devices.sets();
  }
}
