package dev.settle.planning.bounds.latency;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.graph.algo.EdgeList;
import dev.settle.planning.Device;
import dev.settle.planning.Edge;
import dev.settle.planning.Problem;
import dev.settle.planning.Tensor;
import dev.settle.planning.units.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * What the tasks of the core cost on the best CPU and the best accelerator, including what the rest
 * of the graph forces on them. No cost of a real block is counted twice.
 *
 * <p>One task of each group, its <em>carrier</em>, stands for the group's whole size and time on an
 * accelerator. Two groups are <em>apart</em> if no accelerator can hold all that lies between them,
 * as with a weight that the first and last layers share. Each then pays for a tensor between them.
 */
final class CoreCosts {
  /** The most groups that are made to pay for one tensor, which keeps the work linear. */
  private static final int MOST_PAYERS = 100;

  /** The error of a difference of prefix sums, as a share of the total. */
  private static final double ROUNDING = 1e-9;

  final Problem problem;
  private final Units units;
  private final Device largest;
  private final List<Device> accelerators;
  private final BitSet carriers = new BitSet();
  private final BitSet coreUnits = new BitSet();

  /** For each unit, the first step of the path that it leads to, and the last that it follows. */
  private final int[] firstStep;

  private final int[] lastStep;

  /** The memory of the core's tasks that lead to, or that do not follow, each step. */
  private final double[] bytesUpTo;

  private final double[] bytesNotAfter;

  private final double[] forcedTransfers;
  private final BitSet alwaysSent = new BitSet();
  private final BitSet forcedTensors = new BitSet();

  CoreCosts(Units units, Device largest, CriticalPath path, BitSet core, List<Edge> coreEdges) {
    this.units = units;
    this.largest = largest;
    problem = units.problem;
    accelerators =
        IntStream.range(0, problem.kindCount())
            .mapToObj(kind -> problem.device(problem.firstOfKind(kind)))
            .filter(Device::accelerator)
            .toList();
    firstStep = new int[units.count];
    lastStep = new int[units.count];
    Arrays.fill(firstStep, path.path.length);
    Arrays.fill(lastStep, -1);
    bytesUpTo = new double[path.path.length + 1];
    bytesNotAfter = new double[path.path.length + 1];
    for (int task : problem.topologicalOrder()) {
      int unit = units.unitOf[task];
      firstStep[unit] = Math.min(firstStep[unit], path.before[task]);
      lastStep[unit] = Math.max(lastStep[unit], path.after[task]);
      if (core.get(task) && !coreUnits.get(unit)) {
        coreUnits.set(unit);
        carriers.set(task);
        bytesUpTo[path.before[task]] += units.size[unit];
        bytesNotAfter[path.after[task] + 1] += units.size[unit];
      }
    }
    for (int step = 1; step < bytesUpTo.length; step++) {
      bytesUpTo[step] += bytesUpTo[step - 1];
      bytesNotAfter[step] += bytesNotAfter[step - 1];
    }
    forcedTransfers = new double[units.count];
    int[][] readers = readers(problem.edges());
    int[][] coreReaders = readers(coreEdges);
    for (Tensor tensor : problem.tensors()) {
      charge(tensor, readers[tensor.id()], coreReaders[tensor.id()]);
    }
  }

  private int[][] readers(List<Edge> edges) {
    EdgeList readers = new EdgeList(problem.tensors().size());
    edges.forEach(edge -> readers.add(edge.tensor().id(), units.unitOf[edge.target()]));
    return readers.toSortedRows();
  }

  /**
   * Charges a tensor to the units that must pay for it, each of which is apart from all others that
   * do. Along the edges of the core, the segments charge it.
   */
  private void charge(Tensor tensor, int[] readers, int[] coreReaders) {
    int producer = units.unitOf[tensor.producer()];
    if (Arrays.stream(readers).noneMatch(reader -> apart(producer, reader))) {
      return;
    }
    forcedTensors.set(tensor.id());
    if (coreReaders.length > 0) {
      alwaysSent.set(tensor.id());
    } else {
      forcedTransfers[producer] += transfer(tensor);
    }
    IntArrayList payers = IntArrayList.newListWith(producer).withAll(new IntArrayList(coreReaders));
    for (int reader : readers) {
      if (payers.size() < MOST_PAYERS && payers.allSatisfy(payer -> apart(payer, reader))) {
        forcedTransfers[reader] += transfer(tensor);
        payers.add(reader);
      }
    }
  }

  private boolean apart(int unit, int other) {
    int first = Math.min(firstStep[unit], firstStep[other]);
    int last = Math.max(lastStep[unit], lastStep[other]);
    double error = ROUNDING * bytesUpTo[bytesUpTo.length - 1];
    return first <= last && !largest.holds(bytesUpTo[last] - bytesNotAfter[first] - error);
  }

  /**
   * Returns edges into the core from groups outside it, at most one from each group, the dearest
   * first. The reader's block must either hold that group or pay for the tensor.
   */
  List<Edge> sideInputs(BitSet core) {
    List<Edge> edges = new ArrayList<>();
    for (Edge edge : problem.edges()) {
      if (core.get(edge.target())
          && isOutside(edge.source())
          && !forcedTensors.get(edge.tensor().id())
          && transfer(edge.tensor()) > 0) {
        edges.add(edge);
      }
    }
    edges.sort(Comparator.comparingDouble(edge -> -edge.tensor().bytes()));
    BitSet taken = new BitSet();
    List<Edge> inputs = new ArrayList<>();
    for (Edge edge : edges) {
      if (!taken.get(units.unitOf[edge.source()])) {
        taken.set(units.unitOf[edge.source()]);
        inputs.add(edge);
      }
    }
    return inputs;
  }

  /** Returns whether a tensor of the core has a reader that is apart from its producer. */
  boolean isAlwaysSent(Tensor tensor) {
    return alwaysSent.get(tensor.id());
  }

  double transfer(Tensor tensor) {
    double least = accelerators.isEmpty() ? 0 : POSITIVE_INFINITY;
    for (Device device : accelerators) {
      least = Math.min(least, device.host().time(tensor.bytes()));
    }
    return least;
  }

  double size(int task) {
    return carries(task) ? units.size[units.unitOf[task]] : 0;
  }

  /** Returns a task's least time on an accelerator, which is infinite if none can run it. */
  double acceleratorTime(int task) {
    int unit = units.unitOf[task];
    double least = POSITIVE_INFINITY;
    for (int kind = 0; kind < problem.kindCount(); kind++) {
      if (isAccelerator(kind) && units.allows(kind, unit) && !apart(unit, unit)) {
        least = Math.min(least, carries(task) ? units.time[kind][unit] + forcedTransfers[unit] : 0);
      }
    }
    return least;
  }

  /** Returns a task's least time on a CPU, which is infinite if none can run it. */
  double cpuTime(int task) {
    double least = POSITIVE_INFINITY;
    for (int kind = 0; kind < problem.kindCount(); kind++) {
      if (!isAccelerator(kind) && units.allows(kind, units.unitOf[task])) {
        least = Math.min(least, problem.time(task, problem.firstOfKind(kind)));
      }
    }
    return least;
  }

  private boolean isAccelerator(int kind) {
    return problem.device(problem.firstOfKind(kind)).accelerator();
  }

  private boolean carries(int task) {
    return carriers.get(task) || isOutside(task);
  }

  private boolean isOutside(int task) {
    return !coreUnits.get(units.unitOf[task]);
  }
}
