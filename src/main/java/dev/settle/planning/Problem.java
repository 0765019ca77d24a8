package dev.settle.planning;

import static java.lang.Double.POSITIVE_INFINITY;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An acyclic graph of tasks, the devices that could run them, and an objective. Tasks, devices,
 * groups and kinds are numbered from 0. All times share one unit. Immutable.
 *
 * <p>The tasks of a <em>group</em> must share a device. Devices of one <em>kind</em> differ only in
 * their names and their links to each other.
 */
public final class Problem {
  private final String name;
  private final Objective objective;
  private final TaskGraph graph;
  private final List<Costs> devices;
  private final int[] kinds;
  private final List<Integer> examples = new ArrayList<>();
  private final Network network;
  private final @Nullable Supplier<int[]> placer;
  private final @Nullable Overheads overheads;

  /** A device, with the time of each task on it and the tasks that it cannot run. */
  @SuppressWarnings("ArrayRecordComponent") // Never handed out, and compared by isLike.
  record Costs(Device device, double[] times, BitSet unsupported) {
    boolean isLike(Costs other) {
      return device.accelerator() == other.device.accelerator()
          && device.memory() == other.device.memory()
          && device.host().equals(other.device.host())
          && Arrays.equals(times, other.times)
          && unsupported.equals(other.unsupported);
    }
  }

  Problem(
      String name,
      Objective objective,
      TaskGraph graph,
      List<Costs> devices,
      Network network,
      @Nullable Supplier<int[]> placer) {
    this.name = name;
    this.objective = objective;
    this.graph = graph;
    this.devices = List.copyOf(devices);
    this.network = network;
    this.placer = placer;
    boolean hasOverheads = placer != null && Overheads.existIn(network, devices.size());
    overheads = hasOverheads ? new Overheads(graph, network, devices.size()) : null;
    kinds = new int[devices.size()];
    for (int device = 0; device < kinds.length; device++) {
      int kind = 0;
      while (kind < examples.size()
          && !devices.get(examples.get(kind)).isLike(devices.get(device))) {
        kind++;
      }
      if (kind == examples.size()) {
        examples.add(device);
      }
      kinds[device] = kind;
    }
  }

  /** Returns what messages call the problem, normally its file. */
  public String name() {
    return name;
  }

  /** Returns what plans are judged by. */
  public Objective objective() {
    return objective;
  }

  /** Returns the number of tasks. */
  public int taskCount() {
    return graph.tasks.size();
  }

  /** Returns a task. */
  public Task task(int task) {
    return graph.tasks.get(task);
  }

  /** Returns every tensor. */
  public List<Tensor> tensors() {
    return graph.tensors;
  }

  /** Returns every edge. */
  public List<Edge> edges() {
    return graph.edges;
  }

  /** Returns the edges into a task, one for each tensor that it reads. */
  public List<Edge> inputs(int task) {
    return graph.inputs.get(task);
  }

  /** Returns the edges out of a task. */
  public List<Edge> outputs(int task) {
    return graph.outputs.get(task);
  }

  /** Returns a new array of the tasks, each after its inputs and otherwise in their own order. */
  public int[] topologicalOrder() {
    return graph.order.clone();
  }

  /** Returns the number of groups. */
  public int groupCount() {
    return graph.groupCount;
  }

  /** Returns the group of a task. */
  public int group(int task) {
    return graph.groups[task];
  }

  /** Returns the number of devices. */
  public int deviceCount() {
    return devices.size();
  }

  /** Returns a device. */
  public Device device(int device) {
    return devices.get(device).device();
  }

  /** Returns the number of kinds of device. */
  public int kindCount() {
    return examples.size();
  }

  /** Returns the kind of a device. */
  public int kind(int device) {
    return kinds[device];
  }

  /** Returns the first device of a kind. */
  public int firstOfKind(int kind) {
    return examples.get(kind);
  }

  /** Returns how long a task runs on a device. */
  public double time(int task, int device) {
    return devices.get(device).times()[task];
  }

  /** Returns whether a device can run a task. */
  public boolean supports(int task, int device) {
    return !devices.get(device).unsupported().get(task);
  }

  /** Returns the least time of a task on any device that can run it. */
  public double leastTime(int task) {
    double least = POSITIVE_INFINITY;
    for (int device : examples) {
      if (supports(task, device)) {
        least = Math.min(least, time(task, device));
      }
    }
    return least;
  }

  /** Returns the link between two devices, which is free from a device to itself. */
  public Link link(int from, int to) {
    return from == to ? Link.FREE : network.between(from, to);
  }

  /** Returns how long the tensor of an edge takes from one device to another. */
  public double transfer(Edge edge, int from, int to) {
    return from == to ? 0 : network.between(from, to).time(edge.tensor().bytes());
  }

  /**
   * Returns whether devices follow a plan's running order. TensorFlow cannot be told one, so for
   * its models each device runs tasks in the order in which their inputs arrive.
   */
  public boolean followsOrder() {
    return placer == null;
  }

  /**
   * Returns how long each task holds its device: its run time, and then the {@linkplain
   * Link#overhead overhead} of each transfer of its outputs. Where no link has one, that is the
   * array {@code times} itself.
   *
   * @param devices the device of each task
   * @param times the run time of each task there, which is not changed
   */
  public double[] withOverheads(int[] devices, double[] times) {
    if (overheads == null) {
      return times;
    }
    double[] busy = times.clone();
    overheads.addTo(busy, devices);
    return busy;
  }

  /** Returns where TensorFlow itself would put the tasks, if the problem is one of its models. */
  public Optional<Plan> tensorFlowPlacement() {
    return Optional.ofNullable(placer).map(devices -> Plan.of(this, devices.get()));
  }

  /** Returns this problem with more devices at the end, each a copy of one in {@code originals}. */
  public Problem withCopies(List<Integer> originals, List<String> names) {
    List<Costs> more = new ArrayList<>(devices);
    for (int i = 0; i < originals.size(); i++) {
      Costs costs = devices.get(originals.get(i));
      Device old = costs.device();
      Device copy = new Device(names.get(i), old.accelerator(), old.memory(), old.host());
      more.add(new Costs(copy, costs.times(), costs.unsupported()));
    }
    IntUnaryOperator original = d -> d < deviceCount() ? d : originals.get(d - deviceCount());
    Network wider = (a, b) -> link(original.applyAsInt(a), original.applyAsInt(b));
    return new Problem(name, objective, graph, more, wider, placer);
  }
}
