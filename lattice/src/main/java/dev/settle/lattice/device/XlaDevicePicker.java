package dev.settle.lattice.device;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.impl.list.mutable.FastList;

/** Picks the one device on which XLA would compile ops placed on a set of devices. */
public final class XlaDevicePicker {
  /** Whether a device that is neither CPU nor GPU, such as a TPU, may stand beside a CPU. */
  public enum UnknownWithCpu {
    ALLOW,
    REFUSE
  }

  /** Says why a set has no one device, in TensorFlow's words. */
  public static final class NoDeviceException extends Exception {
    private static final long serialVersionUID = 1L;

    private NoDeviceException(String message) {
      super(message);
    }
  }

  /** In order of preference. */
  private enum Kind {
    GPU("GPU"),
    UNKNOWN("unknown"),
    CPU("CPU");

    private final String label;

    Kind(String label) {
      this.label = label;
    }

    static Kind of(DeviceName name) {
      if ("GPU".equals(name.type())) {
        return GPU;
      }
      return "CPU".equals(name.type()) ? CPU : UNKNOWN;
    }
  }

  private record Candidate(DeviceId id, String text, DeviceName name) {}

  private XlaDevicePicker() {}

  /**
   * Returns the set's GPU, or else its device of another type, or else its CPU. Two GPUs, or two
   * CPUs, count as one if one name refines the other.
   *
   * @throws NoDeviceException if the set is empty, has several devices of a kind, mixes kinds that
   *     cannot be mixed, or holds an empty or malformed name
   */
  public static DeviceId pick(DeviceInfoCache cache, DeviceSet devices, UnknownWithCpu mixing)
      throws NoDeviceException {
    Map<Kind, Candidate> kept = onePerKind(cache, devices);
    refuseMix(kept, Kind.GPU);
    if (mixing == UnknownWithCpu.REFUSE) {
      refuseMix(kept, Kind.CPU);
    }
    if (kept.isEmpty()) {
      throw new NoDeviceException("Empty device set!");
    }
    return kept.values().iterator().next().id();
  }

  /** Returns what {@link #pick} does, or nothing where it would throw. */
  public static Optional<DeviceId> tryPick(
      DeviceInfoCache cache, DeviceSet devices, UnknownWithCpu mixing) {
    try {
      return Optional.of(pick(cache, devices, mixing));
    } catch (NoDeviceException none) {
      return Optional.empty();
    }
  }

  private static Map<Kind, Candidate> onePerKind(DeviceInfoCache cache, DeviceSet devices)
      throws NoDeviceException {
    if (devices.isAll()) {
      throw new NoDeviceException("The set holds every device");
    }
    FastList<Candidate> candidates = new FastList<>();
    for (DeviceId id : devices) {
      candidates.add(candidate(cache, id));
    }
    Map<Kind, Candidate> kept = new EnumMap<>(Kind.class);
    for (Candidate next : candidates) {
      Kind kind = Kind.of(next.name());
      Candidate old = kept.putIfAbsent(kind, next);
      if (old == null || (kind != Kind.UNKNOWN && old.name().refines(next.name()))) {
        continue;
      }
      if (kind == Kind.UNKNOWN || !next.name().refines(old.name())) {
        String all = candidates.collect(Candidate::text).makeString("[", ",", "]");
        throw new NoDeviceException("Multiple " + kind.label + " devices " + all);
      }
      kept.put(kind, next);
    }
    return kept;
  }

  private static Candidate candidate(DeviceInfoCache cache, DeviceId id) throws NoDeviceException {
    String text = cache.name(id);
    if (text.isEmpty()) {
      throw new NoDeviceException("A device name is empty");
    }
    DeviceName name =
        cache
            .parsed(id)
            .orElseThrow(() -> new NoDeviceException("Malformed assigned device '" + text + "'"));
    return new Candidate(id, text, name);
  }

  private static void refuseMix(Map<Kind, Candidate> kept, Kind kind) throws NoDeviceException {
    Candidate unknown = kept.get(Kind.UNKNOWN);
    Candidate known = kept.get(kind);
    if (unknown != null && known != null) {
      throw new NoDeviceException(
          "Found both unknown and %s devices: %s, %s"
              .formatted(kind.label, unknown.text(), known.text()));
    }
  }
}
