package dev.settle.lattice.device;

import dev.settle.lattice.Cell;
import dev.settle.lattice.ChangeResult;
import java.util.Optional;

/**
 * The cell that a device analysis keeps for a value: no device, one device, or a conflict that
 * names its devices.
 *
 * <p>The solver enters the device of each op through {@link #setDevice}, and its answer decides
 * whether the readers of the value are visited again. It joins. TensorFlow's method of that name
 * overwrites, which makes its answer depend on the order of visits and keeps some loops from ever
 * settling.
 */
public class DeviceLattice extends Cell<DeviceSet> {
  /** Makes a cell with no device. */
  public DeviceLattice() {
    super(DeviceSet.UNION);
  }

  /** Adds {@code device}. Returns {@code CHANGE} exactly when it was not there yet. */
  public ChangeResult setDevice(DeviceId device) {
    return join(get().insert(device));
  }

  /** Adds each of {@code devices} with {@link #setDevice}. */
  @Override
  public final ChangeResult seed(DeviceSet devices) {
    if (devices.isAll()) {
      return join(devices);
    }
    ChangeResult result = ChangeResult.NO_CHANGE;
    for (DeviceId device : devices) {
      result = result.or(setDevice(device));
    }
    return result;
  }

  /** Returns whether the cell holds exactly one device. */
  public boolean hasDevice() {
    return !get().isEmpty() && !isConflict();
  }

  /** Returns the device, if there is exactly one. */
  public Optional<DeviceId> device() {
    return hasDevice() ? Optional.of(get().iterator().next()) : Optional.empty();
  }

  /** Returns whether the cell holds several devices. */
  public boolean isConflict() {
    return get().isAll() || get().size() > 1;
  }
}
