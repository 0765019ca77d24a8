package dev.settle.placer;

import dev.settle.graph.InputException;
import dev.settle.io.InputFiles;
import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.cluster.ClusterBuilder;
import dev.settle.placer.cluster.ClusterJson;
import dev.settle.placer.cluster.ClusterShortForm;
import dev.settle.placer.cluster.LinkOverride;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;

/**
 * The devices that a model may use, numbered in the order given. Placement needs only their names.
 * Speeds, memory and links serve cost models, and have defaults.
 */
public final class Cluster {
  /** The largest number of devices. */
  public static final int MOST_DEVICES = 100_000;

  /**
   * One device.
   *
   * @param name a name that sets every field
   * @param flopsPerSecond the floating-point operations that it does in a second
   * @param memoryBytesPerSecond the bandwidth of its memory
   * @param memoryBytes the size of its memory
   * @param description what TensorFlow calls its {@code physical_device_desc}, or empty
   */
  public record Device(
      DeviceName name,
      double flopsPerSecond,
      double memoryBytesPerSecond,
      long memoryBytes,
      String description) {
    /** Returns a server's processor for a CPU, and a data-centre accelerator for other types. */
    public static Device withDefaults(DeviceName name) {
      return isProcessor(name)
          ? new Device(name, 5e11, 5e10, 64L << 30, "")
          : new Device(name, 1e13, 5e11, 16L << 30, "");
    }

    /** Returns whether it is a CPU. */
    public boolean isProcessor() {
      return isProcessor(name);
    }

    private static boolean isProcessor(DeviceName name) {
      return "CPU".equals(name.type()) || "XLA_CPU".equals(name.type());
    }

    /** Returns the device's type, such as {@code GPU}. */
    public String type() {
      return Objects.requireNonNull(name.type());
    }
  }

  /**
   * A connection between two devices, which is the same in both directions.
   *
   * @param overheadSeconds how long the sender is busy with each tensor, and runs no op
   */
  public record Link(double bytesPerSecond, double latencySeconds, double overheadSeconds) {
    /** From a device to itself. */
    public static final Link FREE = new Link(Double.POSITIVE_INFINITY, 0);

    /**
     * The default between two CPUs of one task. Nothing is copied, but the sender runs an op and
     * wakes the reader's thread, which finds the tensor in memory and not in its cache.
     */
    public static final Link SHARED_MEMORY = new Link(5e10, 3e-5, 1e-5);

    /** The default between two other devices of one task: a PCI Express bus. */
    public static final Link BUS = new Link(1.2e10, 1e-5);

    /** The default between two tasks: ten-gigabit Ethernet. */
    public static final Link NETWORK = new Link(1.25e9, 1e-4);

    /** Makes a link that takes none of the sender's time. */
    public Link(double bytesPerSecond, double latencySeconds) {
      this(bytesPerSecond, latencySeconds, 0);
    }

    /** Returns the time that a copy of that size takes. */
    public double seconds(long bytes) {
      return latencySeconds + bytes / bytesPerSecond;
    }
  }

  private final List<Device> devices;
  private final List<LinkOverride> linkOverrides;
  private final Map<DeviceName, Integer> indexes = new HashMap<>();

  private Cluster(ClusterBuilder builder) {
    this.devices = List.copyOf(builder.devices());
    this.linkOverrides = List.copyOf(builder.linkOverrides());
    for (Device device : devices) {
      indexes.put(device.name(), indexes.size());
    }
  }

  /**
   * Returns the cluster that a user means by {@code text}: the file of that name if there is one,
   * else a short form such as {@code cpu=1,gpu=4} or {@code ps:2:cpu=1;worker:2:cpu=1,gpu=2}, or
   * full device names separated by commas.
   *
   * @throws InputException if it is none of these
   */
  public static Cluster parse(String text) {
    return parse(text, Path.of(""));
  }

  /** Does as {@link #parse(String)}, but looks for a file relative to {@code folder}. */
  public static Cluster parse(String text, Path folder) {
    if (text.isBlank()) {
      throw new InputException("cluster", "has no device; give a file or a form like cpu=1,gpu=4");
    }
    Path file = folder.resolve(text);
    if (Files.exists(file)) {
      return read(file);
    }
    if (text.contains("=")) {
      return new Cluster(ClusterShortForm.parse(text));
    }
    if (text.startsWith("/") && text.contains(":")) {
      return of(List.of(text.split(",", -1)));
    }
    throw new InputException(file, "is neither a file nor a short form such as cpu=1,gpu=4");
  }

  /**
   * Reads a cluster in JSON, or a list of full device names with one on each line.
   *
   * @throws InputException with the line of a malformed, partial or repeated device
   */
  public static Cluster read(Path file) {
    String text = InputFiles.text(file);
    if (isJson(text)) {
      return new Cluster(ClusterJson.parse(file, text));
    }
    ClusterBuilder builder = new ClusterBuilder();
    int number = 0;
    for (String line : text.lines().toList()) {
      number++;
      int comment = line.indexOf('#');
      String name = comment < 0 ? line : line.substring(0, comment);
      if (!name.isBlank()) {
        builder.add(file + ":" + number, name);
      }
    }
    return new Cluster(builder.finish(file + ":" + Math.max(number, 1)));
  }

  /** A file in JSON may start with comments. */
  private static boolean isJson(String text) {
    String start =
        text.lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("//"))
            .findFirst()
            .orElse("");
    return start.startsWith("{") || start.startsWith("[") || start.startsWith("/*");
  }

  /**
   * Returns the cluster of the devices with these full names.
   *
   * @throws InputException if there is none, or one is malformed, partial or repeated
   */
  public static Cluster of(List<String> names) {
    ClusterBuilder builder = new ClusterBuilder();
    for (int i = 0; i < names.size(); i++) {
      builder.add("device " + (i + 1), names.get(i));
    }
    return new Cluster(builder.finish("cluster"));
  }

  /** Returns the devices. A device's position in this list is its index. */
  public List<Device> devices() {
    return devices;
  }

  /** Returns the number of devices, which is at least one. */
  public int size() {
    return devices.size();
  }

  /** Returns the device at that index. */
  public Device device(int index) {
    return devices.get(index);
  }

  /** Returns the index of the device with that full name. */
  public OptionalInt indexOf(DeviceName name) {
    Integer index = indexes.get(name);
    return index == null ? OptionalInt.empty() : OptionalInt.of(index);
  }

  /** Returns whether any device matches a request. */
  public boolean has(DeviceName request) {
    return devices.stream().anyMatch(device -> device.name().refines(request));
  }

  /** Returns the link between the devices at two indexes. */
  public Link link(int from, int to) {
    if (from == to) {
      return Link.FREE;
    }
    DeviceName one = device(from).name();
    DeviceName other = device(to).name();
    Link local = sharesMemory(from, to) ? Link.SHARED_MEMORY : Link.BUS;
    Link link = one.addressSpace().equals(other.addressSpace()) ? local : Link.NETWORK;
    for (LinkOverride rule : linkOverrides) {
      link = rule.apply(one, other, link);
    }
    return link;
  }

  /** Returns whether the devices at two indexes are CPUs of one task. */
  public boolean sharesMemory(int one, int other) {
    return device(one).isProcessor()
        && device(other).isProcessor()
        && device(one).name().addressSpace().equals(device(other).name().addressSpace());
  }

  /**
   * Returns every device and link rule, with all their figures. Stored sweeps depend on its form.
   */
  @Override
  public String toString() {
    return devices + " " + linkOverrides;
  }
}
