package dev.settle.placer.repair;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Cluster;
import dev.settle.placer.kernels.KernelTable;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The devices that requests can be rewritten for, and how much of a request each one keeps. */
public final class TargetDevices {
  /** The greatest {@link #loss}. */
  static final int WORST_LOSS = 16;

  private record KernelKey(int signature, String deviceType) {}

  private record Profile(@Nullable String type, List<Integer> losses) {}

  private final List<DeviceName> devices;
  private final boolean isOneTask;
  private final Map<Set<DeviceName>, List<DeviceName>> distinct = new HashMap<>();
  private final Map<KernelKey, Boolean> kernels = new HashMap<>();

  /** Takes the devices of a cluster. */
  public TargetDevices(Cluster cluster) {
    devices = cluster.devices().stream().map(Cluster.Device::name).toList();
    isOneTask = devices.stream().map(DeviceName::addressSpace).distinct().count() == 1;
  }

  /** Returns one of each kind of device that the requests tell apart, in the cluster's order. */
  List<DeviceName> distinctFor(Set<DeviceName> requests) {
    return distinct.computeIfAbsent(requests, this::findDistinct);
  }

  private List<DeviceName> findDistinct(Set<DeviceName> requests) {
    Map<Profile, DeviceName> firsts = new LinkedHashMap<>();
    for (DeviceName device : devices) {
      List<Integer> losses = requests.stream().map(request -> loss(request, device)).toList();
      firsts.putIfAbsent(new Profile(device.type(), losses), device);
    }
    return new ArrayList<>(firsts.values());
  }

  /** Returns the device that keeps most of a request. */
  public DeviceName nearest(DeviceName request) {
    return distinctFor(Set.of(request)).stream()
        .min(Comparator.comparingInt(device -> loss(request, device)))
        .orElseThrow();
  }

  /** Returns a request without the fields that no device matches. */
  public DeviceName withinCluster(DeviceName request) {
    DeviceName device = nearest(request);
    return device.refines(request) ? request : narrow(request, device);
  }

  /** Returns whether a node can run on a device. A call or a custom op is taken to. */
  boolean canRun(Node node, DeviceName device) {
    String type = Objects.requireNonNull(device.type());
    KernelTable table = KernelTable.standard();
    return kernels.computeIfAbsent(
        new KernelKey(node.signature().id(), type),
        key -> table.kernels(node.type()).isEmpty() || table.find(node, type).isPresent());
  }

  /** Returns the requests that name just this device, with the more portable first. */
  List<DeviceName> pins(DeviceName device) {
    DeviceName local = DeviceName.ANY.withType(device.type()).withId(device.id());
    return isOneTask ? List.of(local, device) : List.of(device);
  }

  /** Weighs the fields of a request that a device fails. It is 0 if the device matches. */
  static int loss(DeviceName request, DeviceName device) {
    // The second GPU is no nearer to the second CPU than to the first.
    Integer id = meets(request.type(), device.type()) ? device.id() : null;
    return weigh(request.job(), device.job(), 6)
        + weigh(request.replica(), device.replica(), 3)
        + weigh(request.task(), device.task(), 4)
        + weigh(request.type(), device.type(), 2)
        + weigh(request.id(), id, 1);
  }

  private static int weigh(@Nullable Object asked, @Nullable Object actual, int weight) {
    return meets(asked, actual) ? 0 : weight;
  }

  /** Returns what is left of a request on a device. A task goes with its job, an id its type. */
  static DeviceName narrow(DeviceName request, DeviceName device) {
    boolean keepsJob = meets(request.job(), device.job());
    boolean keepsReplica = keepsJob && meets(request.replica(), device.replica());
    boolean keepsTask = keepsJob && meets(request.task(), device.task());
    boolean keepsType = request.type() != null && meets(request.type(), device.type());
    boolean keepsId = keepsType && meets(request.id(), device.id());
    return new DeviceName(
        keepsJob ? request.job() : null,
        keepsReplica ? request.replica() : null,
        keepsTask ? request.task() : null,
        keepsType ? request.type() : null,
        keepsId ? request.id() : null);
  }

  private static boolean meets(@Nullable Object asked, @Nullable Object actual) {
    return asked == null || asked.equals(actual);
  }
}
