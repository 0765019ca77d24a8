package dev.settle.planning;

import dev.settle.graph.InputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Collects a {@link Problem}: first its tasks, then its tensors, edges and devices. A negative or
 * non-finite cost, or a cycle, is an {@link InputException}.
 */
public final class ProblemBuilder {
  /** Stands for the group of a task that may go anywhere by itself. */
  public static final int ALONE = -1;

  /** The most devices that a problem may have. */
  public static final int MOST_DEVICES = 4096;

  /** Costs stay below this, so that no sum of them overflows. */
  private static final double LARGEST_COST = 1e100;

  private final String name;
  private final List<Task> tasks = new ArrayList<>();
  private final IntArrayList groups = new IntArrayList();
  private final IntIntHashMap groupOfLabel = new IntIntHashMap();
  private final List<Tensor> tensors = new ArrayList<>();
  private final List<Edge> edges = new ArrayList<>();
  private final List<Problem.Costs> devices = new ArrayList<>();
  private final List<double[]> distinctTimes = new ArrayList<>();
  private int groupCount;
  private Network network = (from, to) -> Link.FREE;
  private @Nullable Supplier<int[]> placer;

  /** Starts a problem that messages will call {@code name}. */
  public ProblemBuilder(String name) {
    this.name = name;
  }

  /**
   * Adds a task and returns its number. Tasks with one label, if not {@link #ALONE}, are a group.
   */
  public int task(Task task, int label) {
    requireCost(task.size(), "size", task);
    tasks.add(task);
    groups.add(
        label == ALONE ? groupCount++ : groupOfLabel.getIfAbsentPut(label, () -> groupCount++));
    return tasks.size() - 1;
  }

  /** Adds an output of a task. */
  public Tensor tensor(int producer, double bytes, double memory) {
    requireCost(bytes, "output size", tasks.get(producer));
    requireCost(memory, "output memory", tasks.get(producer));
    Tensor tensor = new Tensor(tensors.size(), producer, bytes, memory);
    tensors.add(tensor);
    return tensor;
  }

  /** Makes task {@code target} read a tensor. */
  public void edge(Tensor tensor, int target) {
    edges.add(new Edge(tensor, Objects.checkIndex(target, tasks.size())));
  }

  /** Adds devices that share the time of each task and the set of tasks that they cannot run. */
  public void devices(List<Device> alike, double[] times, BitSet unsupported) {
    if (devices.size() + alike.size() > MOST_DEVICES) {
      throw new InputException(name, "has more than the limit of " + MOST_DEVICES + " devices");
    }
    for (int task = 0; task < tasks.size(); task++) {
      requireCost(times[task], "time", tasks.get(task));
    }
    double[] ownTimes = copyOf(times);
    BitSet ownUnsupported = (BitSet) unsupported.clone();
    alike.forEach(device -> devices.add(new Problem.Costs(device, ownTimes, ownUnsupported)));
  }

  /** Devices of one speed share one array, which matters when there are thousands. */
  private double[] copyOf(double[] times) {
    for (double[] known : distinctTimes) {
      if (Arrays.equals(known, times)) {
        return known;
      }
    }
    double[] copy = times.clone();
    distinctTimes.add(copy);
    return copy;
  }

  /** Sets the links between the devices. Without this, transfers between them are free. */
  public void network(Network network) {
    this.network = network;
  }

  /** Marks the problem as a TensorFlow model, and says where TensorFlow would put each task. */
  public void runByTensorFlow(Supplier<int[]> placer) {
    this.placer = placer;
  }

  /** Returns the problem. */
  public Problem build(Objective objective) {
    if (devices.isEmpty()) {
      throw new InputException(name, "cannot fit: there are no devices");
    }
    TaskGraph graph = new TaskGraph(name, tasks, groups.toArray(), tensors, edges);
    return new Problem(name, objective, graph, devices, network, placer);
  }

  private void requireCost(double cost, String what, Task task) {
    if (!(cost >= 0 && cost <= LARGEST_COST)) {
      throw new InputException(
          name,
          "the " + what + " of node " + task.name() + " is " + cost + ", not from 0 to 1e100");
    }
  }
}
