package dev.settle.jit.contraction;

import dev.settle.lattice.device.DeviceId;
import dev.settle.lattice.device.DeviceInfoCache;
import dev.settle.lattice.device.DeviceName;
import dev.settle.lattice.device.DeviceSet;
import dev.settle.lattice.device.XlaDevicePicker;
import dev.settle.lattice.device.XlaDevicePicker.UnknownWithCpu;
import dev.settle.placer.Cluster;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.impl.map.mutable.primitive.LongIntHashMap;

/**
 * Numbers the ways in which a group of nodes can use devices: all the devices of its members, and
 * those of the members that touch a resource. A graph has few such uses, so the picker is asked
 * once for each pair and not at each edge.
 *
 * <p>Incompatibility lasts: if two uses cannot merge, neither can any that they grow into.
 */
final class DeviceUses {
  /** What merging two incompatible uses gives. */
  static final int INCOMPATIBLE = -1;

  private static final int NOT_YET_KNOWN = -2;

  private record Use(DeviceSet devices, DeviceSet withResources, DeviceId picked) {}

  private final Cluster cluster;
  private final DeviceInfoCache cache = new DeviceInfoCache();
  private final List<Use> uses = new ArrayList<>();
  private final Map<List<DeviceSet>, Integer> numbers = new HashMap<>();
  private final LongIntHashMap merges = new LongIntHashMap();

  /** For each device, the use of a lone node without a resource and then with one. */
  private final int[] ofLoneNodes;

  DeviceUses(Cluster cluster) {
    this.cluster = cluster;
    ofLoneNodes = new int[2 * cluster.size()];
    Arrays.fill(ofLoneNodes, NOT_YET_KNOWN);
  }

  /** Returns the use of one node on the device of an index in the cluster. */
  int ofNode(int device, boolean touchesResource) {
    int slot = 2 * device + (touchesResource ? 1 : 0);
    if (ofLoneNodes[slot] == NOT_YET_KNOWN) {
      DeviceId id = cache.idOf(cluster.device(device).name().toString());
      DeviceSet alone = DeviceSet.of(id);
      ofLoneNodes[slot] = number(new Use(alone, touchesResource ? alone : DeviceSet.EMPTY, id));
    }
    return ofLoneNodes[slot];
  }

  /** Returns the use of two groups together, or {@link #INCOMPATIBLE}. */
  int merge(int first, int second) {
    if (first == second) {
      return first;
    }
    long key = EdgeSet.key(first, second);
    int merged = merges.getIfAbsent(key, NOT_YET_KNOWN);
    if (merged == NOT_YET_KNOWN) {
      merged = union(uses.get(first), uses.get(second));
      merges.put(key, merged);
    }
    return merged;
  }

  boolean areCompatible(int first, int second) {
    return merge(first, second) != INCOMPATIBLE;
  }

  /** Returns the device that two groups would be compiled for, if resources did not matter. */
  Optional<String> pickForBoth(int first, int second) {
    return pick(uses.get(first).devices().union(uses.get(second).devices())).map(cache::name);
  }

  /** Returns the name of the device that a group is compiled for. */
  String picked(int use) {
    return cache.name(uses.get(use).picked());
  }

  DeviceName pickedName(int use) {
    return cache.parsed(uses.get(use).picked()).orElseThrow();
  }

  String pickedType(int use) {
    return cache.parsed(uses.get(use).picked()).map(name -> name.type()).orElse("");
  }

  List<String> names(int use) {
    return cache.names(uses.get(use).devices()).castToList();
  }

  private int union(Use first, Use second) {
    DeviceSet devices = first.devices().union(second.devices());
    DeviceSet withResources = first.withResources().union(second.withResources());
    return pick(devices)
        .filter(picked -> DeviceSet.of(picked).containsAll(withResources))
        .map(picked -> number(new Use(devices, withResources, picked)))
        .orElse(INCOMPATIBLE);
  }

  private Optional<DeviceId> pick(DeviceSet devices) {
    return XlaDevicePicker.tryPick(cache, devices, UnknownWithCpu.REFUSE);
  }

  private int number(Use use) {
    Integer known = numbers.putIfAbsent(List.of(use.devices(), use.withResources()), uses.size());
    if (known != null) {
      return known;
    }
    uses.add(use);
    return uses.size() - 1;
  }
}
