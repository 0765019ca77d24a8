package dev.settle.placer.cluster;

import dev.settle.graph.InputException;
import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Cluster;
import dev.settle.placer.Cluster.Device;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Collects a cluster under the checks that all its notations share. */
public final class ClusterBuilder {
  private static final String EXAMPLE = "/job:worker/replica:0/task:0/device:GPU:0";
  private static final int LONGEST_QUOTE = 120;

  private final List<Device> devices = new ArrayList<>();
  private final List<LinkOverride> linkOverrides = new ArrayList<>();
  private final Map<DeviceName, String> firstSeen = new HashMap<>();

  public ClusterBuilder() {}

  /** Parses a name that may leave fields unset. {@code where} is its place, for a message. */
  static DeviceName partialName(String where, String text) {
    String hint = " is not a device name; write one like " + EXAMPLE;
    return DeviceName.parse(text.strip())
        .orElseThrow(() -> new InputException(where, quote(text) + hint));
  }

  /** Parses a name that must set every field. */
  static DeviceName fullName(String where, String text) {
    DeviceName name = partialName(where, text);
    if (!name.isFull()) {
      throw new InputException(
          where,
          quote(text) + " is a partial name; give job, replica, task, type and id: " + EXAMPLE);
    }
    return name;
  }

  private static String quote(String text) {
    String name = text.strip();
    return "'"
        + (name.length() > LONGEST_QUOTE ? name.substring(0, LONGEST_QUOTE) + "..." : name)
        + "'";
  }

  public void add(String where, String name) {
    add(where, Device.withDefaults(fullName(where, name)));
  }

  void add(String where, Device device) {
    String earlier = firstSeen.putIfAbsent(device.name(), where);
    if (earlier != null) {
      throw new InputException(where, device.name() + " is repeated; it is first at " + earlier);
    }
    if (devices.size() == Cluster.MOST_DEVICES) {
      throw new InputException(where, "is past the limit of " + Cluster.MOST_DEVICES + " devices");
    }
    devices.add(device);
  }

  /** Adds a rule, once all devices are in: an end that matches none of them is a mistake. */
  void add(String where, LinkOverride rule) {
    for (DeviceName end : List.of(rule.one(), rule.other())) {
      if (devices.stream().noneMatch(device -> device.name().refines(end))) {
        throw new InputException(where, "the link's end '" + end + "' matches no device");
      }
    }
    linkOverrides.add(rule);
  }

  /** Checks that there is a device, and returns this builder. */
  public ClusterBuilder finish(String where) {
    if (devices.isEmpty()) {
      throw new InputException(where, "the cluster is empty; it needs at least one device");
    }
    return this;
  }

  public List<Device> devices() {
    return devices;
  }

  public List<LinkOverride> linkOverrides() {
    return linkOverrides;
  }
}
