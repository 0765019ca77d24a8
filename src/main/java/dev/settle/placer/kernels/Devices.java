package dev.settle.placer.kernels;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Cluster;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A cluster as the Placer sees it: device types by favour, and devices in order of preference. */
public final class Devices {
  /** Stands for no device. */
  public static final int NONE = -1;

  private static final Set<String> XLA_TYPES = Set.of("TPU", "XLA_CPU", "XLA_GPU");

  private final Cluster cluster;
  private final DeviceName client;
  private final List<String> types = new ArrayList<>();
  private final DeviceTypes allTypes;
  private final boolean hasXlaTypes;
  private final int[] typeOfDevice;
  private final String[] texts;
  private final List<Integer> byPreference = new ArrayList<>();

  /** The same order for each task number, so that a request on a pod scans few devices. */
  private final Map<Integer, List<Integer>> byTask = new HashMap<>();

  private final Map<DeviceName, Map<DeviceTypes, List<Integer>>> candidates =
      new ConcurrentHashMap<>();

  public Devices(Cluster cluster, DeviceName client) {
    this.cluster = cluster;
    this.client = client;
    texts = new String[cluster.size()];
    for (int device = 0; device < texts.length; device++) {
      texts[device] = name(device).toString();
      byPreference.add(device);
      if (!types.contains(cluster.device(device).type())) {
        types.add(cluster.device(device).type());
      }
    }
    types.sort(this::compareTypes);
    allTypes = new DeviceTypes(new int[types.size()]);
    hasXlaTypes = !Collections.disjoint(types, XLA_TYPES);
    typeOfDevice = new int[texts.length];
    for (int device = 0; device < texts.length; device++) {
      typeOfDevice[device] = types.indexOf(cluster.device(device).type());
    }
    byPreference.sort(this::compareDevices);
    for (Integer device : byPreference) {
      byTask.computeIfAbsent(name(device).task(), task -> new ArrayList<>()).add(device);
    }
  }

  /** These are the priorities with which the GPU build registers its device factories. */
  private static int favour(String type) {
    return switch (type) {
      case "GPU" -> 210;
      case "CPU" -> 70;
      case "XLA_CPU", "XLA_GPU" -> 50;
      default -> -1;
    };
  }

  private int compareTypes(String a, String b) {
    return favour(a) == favour(b) ? a.compareTo(b) : favour(b) - favour(a);
  }

  private int compareDevices(int a, int b) {
    int byType = favour(types.get(typeOf(b))) - favour(types.get(typeOf(a)));
    if (byType != 0) {
      return byType;
    }
    int byLocality = Boolean.compare(isLocal(b), isLocal(a));
    return byLocality != 0 ? byLocality : texts[a].compareTo(texts[b]);
  }

  public DeviceName name(int device) {
    return cluster.device(device).name();
  }

  public String text(int device) {
    return texts[device];
  }

  /** Returns the names of all devices, in the cluster's order. */
  public List<String> texts() {
    return Arrays.asList(texts);
  }

  public int typeOf(int device) {
    return typeOfDevice[device];
  }

  /** Returns the names of the cluster's types. A type's position is its number. */
  public List<String> types() {
    return types;
  }

  /** Returns the names of some types, from the most preferred to the least. */
  public List<String> names(DeviceTypes some) {
    return some.ranked().stream().map(types::get).toList();
  }

  public DeviceTypes allTypes() {
    return allTypes;
  }

  /** Returns the CPU alone, or nothing if it is not among {@code some}. */
  public DeviceTypes cpuAmong(DeviceTypes some) {
    return some.select(type -> types.get(type).equals("CPU"));
  }

  /** XLA devices are used only on request, or if nothing else will do. */
  public DeviceTypes withoutXlaUnlessAsked(DeviceTypes some, DeviceName request) {
    if (!hasXlaTypes || (request.type() != null && XLA_TYPES.contains(request.type()))) {
      return some;
    }
    DeviceTypes others = some.select(type -> !XLA_TYPES.contains(types.get(type)));
    return others.isEmpty() ? some : others;
  }

  /**
   * Returns the types that can run an op. A client trusts another task to have the kernels of an op
   * that it has none for itself.
   */
  public DeviceTypes typesFor(NodeKind kind, DeviceName request) {
    DeviceTypes own = kind.types();
    return own.isEmpty() ? remoteTypes(kind, request) : own;
  }

  private DeviceTypes remoteTypes(NodeKind kind, DeviceName request) {
    if (kind.origin() != NodeKind.Origin.TENSORFLOW || !isRemote(request)) {
      return kind.types();
    }
    if (types.stream().anyMatch(type -> KernelTable.standard().lists(kind.type(), type))) {
      return kind.types();
    }
    return allTypes.select(
        type -> request.type() == null || types.get(type).equals(request.type()));
  }

  /** Returns the CPU of a device's task, or the device itself if the task has none. */
  public int host(int device) {
    int cpu = first(name(device).addressSpace().withType("CPU"), allTypes);
    return cpu == NONE ? device : cpu;
  }

  public boolean isLocal(int device) {
    return name(device).refines(client);
  }

  /** Returns whether a request excludes the client's own task. */
  private boolean isRemote(DeviceName request) {
    if (client.equals(DeviceName.ANY)) {
      return false;
    }
    for (int device = 0; device < texts.length; device++) {
      if (isLocal(device)) {
        return !name(device).addressSpace().isCompatibleWith(request);
      }
    }
    return false;
  }

  /** Returns whether a device matches a request and has one of the allowed types. */
  public boolean isCandidate(int device, DeviceName request, DeviceTypes allowed) {
    return device != NONE && allowed.has(typeOf(device)) && name(device).refines(request);
  }

  /** Returns whether any device matches a request. */
  public boolean exists(DeviceName request) {
    return first(request, allTypes()) != NONE;
  }

  /** Returns the candidate that TensorFlow sorts first, or {@link #NONE}. */
  public int first(DeviceName request, DeviceTypes allowed) {
    List<Integer> all = all(request, allowed);
    return all.isEmpty() ? NONE : all.get(0);
  }

  /**
   * Returns the devices that match a request and have an allowed type, as TensorFlow sorts them.
   */
  public List<Integer> all(DeviceName request, DeviceTypes allowed) {
    Map<DeviceTypes, List<Integer>> known = candidates.get(request);
    List<Integer> found = known == null ? null : known.get(allowed);
    if (found == null) {
      found = search(request, allowed);
      candidates.computeIfAbsent(request, unused -> new ConcurrentHashMap<>()).put(allowed, found);
    }
    return found;
  }

  private List<Integer> search(DeviceName request, DeviceTypes allowed) {
    Integer task = request.task();
    List<Integer> found = new ArrayList<>();
    for (Integer device : task == null ? byPreference : byTask.getOrDefault(task, List.of())) {
      if (isCandidate(device, request, allowed)) {
        found.add(device);
      }
    }
    found.sort((a, b) -> Integer.compare(allowed.priority(typeOf(b)), allowed.priority(typeOf(a))));
    return List.copyOf(found);
  }
}
