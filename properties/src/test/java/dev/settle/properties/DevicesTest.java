package dev.settle.properties;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.lattice.ChangeResult;
import dev.settle.lattice.device.DeviceId;
import dev.settle.lattice.device.DeviceLattice;
import dev.settle.lattice.device.DeviceName;
import dev.settle.lattice.device.DeviceSet;
import dev.settle.properties.generators.Devices;
import java.util.BitSet;
import java.util.Optional;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Provide;

/** The laws of device sets, cells and names that go beyond those of any lattice. */
class DevicesTest {
  @Provide
  Arbitrary<DeviceSet> sets() {
    return Devices.finiteSets();
  }

  @Provide
  Arbitrary<DeviceId> ids() {
    return Devices.ids();
  }

  @Provide
  Arbitrary<DeviceName> names() {
    return Devices.names();
  }

  @Law("a device set behaves as a set of numbers does")
  void setsAgreeWithBitSets(
      @ForAll("sets") DeviceSet a, @ForAll("sets") DeviceSet b, @ForAll("ids") DeviceId id) {
    BitSet either = bits(a);
    either.or(bits(b));
    BitSet both = bits(a);
    both.and(bits(b));

    assertEquals(either, bits(a.union(b)));
    assertEquals(both, bits(a.intersection(b)));
    assertEquals(both.equals(bits(b)), a.containsAll(b));
    assertEquals(both.isEmpty(), a.intersection(b).isEmpty());
    assertEquals(either.cardinality(), a.union(b).size());
    assertEquals(bits(a).get(id.index()), a.contains(id));
  }

  @Law("setDevice adds its device, and reports CHANGE exactly when the fact grew")
  void setDeviceOnlyAdds(@ForAll("sets") DeviceSet start, @ForAll("ids") DeviceId id) {
    DeviceLattice cell = cell(start);
    BitSet expected = bits(start);
    expected.set(id.index());

    assertEquals(ChangeResult.of(!start.contains(id)), cell.setDevice(id));
    assertEquals(ChangeResult.NO_CHANGE, cell.setDevice(id));
    assertEquals(expected, bits(cell.get()));
    assertEquals(expected.cardinality() > 1, cell.isConflict());
  }

  @Law("setDevice is monotone")
  void setDeviceIsMonotone(
      @ForAll("sets") DeviceSet a, @ForAll("sets") DeviceSet b, @ForAll("ids") DeviceId id) {
    DeviceLattice lower = cell(a);
    DeviceLattice upper = cell(a.union(b));
    lower.setDevice(id);
    upper.setDevice(id);

    assertTrue(upper.get().containsAll(lower.get()));
  }

  @Law("a printed device name parses to itself")
  void namesSurvivePrinting(@ForAll("names") DeviceName name) {
    assertEquals(Optional.of(name), DeviceName.parse(name.toString()));
  }

  @Law("a strict merge is the least name that refines both, and a soft merge agrees with it")
  void mergingRefinesBoth(@ForAll("names") DeviceName a, @ForAll("names") DeviceName b) {
    Optional<DeviceName> merged = a.merge(b);

    assertEquals(merged, b.merge(a));
    assertEquals(a.isCompatibleWith(b), merged.isPresent());
    assertEquals(a.refines(b), merged.equals(Optional.of(a)));
    assertEquals(a.softMerge(b), b.softMerge(a));
    merged.ifPresent(
        both -> {
          assertTrue(both.refines(a) && both.refines(b));
          assertEquals(merged, a.softMerge(b));
        });
  }

  private static DeviceLattice cell(DeviceSet fact) {
    DeviceLattice cell = new DeviceLattice();
    cell.join(fact);
    return cell;
  }

  private static BitSet bits(DeviceSet devices) {
    BitSet bits = new BitSet();
    devices.forEach(id -> bits.set(id.index()));
    return bits;
  }
}
