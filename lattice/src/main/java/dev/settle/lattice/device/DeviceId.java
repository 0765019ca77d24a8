package dev.settle.lattice.device;

/**
 * A device's number in a {@link DeviceInfoCache}, and so its bit in a {@link DeviceSet}.
 *
 * @param index counts from 0, in order of first appearance
 */
public record DeviceId(int index) {
  /** Refuses a negative index. */
  public DeviceId {
    if (index < 0) {
      throw new IllegalArgumentException("a device id cannot be negative: " + index);
    }
  }
}
