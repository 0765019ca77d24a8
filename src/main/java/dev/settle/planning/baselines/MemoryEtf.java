package dev.settle.planning.baselines;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.graph.algo.ReadyNodes;
import dev.settle.planning.Budget;
import dev.settle.planning.Edge;
import dev.settle.planning.NoPlanException;
import dev.settle.planning.Plan;
import dev.settle.planning.Planner;
import dev.settle.planning.Problem;
import dev.settle.planning.Tensor;
import dev.settle.planning.units.TaskEdges;
import dev.settle.planning.units.Units;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Baechi's m-ETF (Jeon et al., SoCC 2020). Among the ready tasks and the devices with room for
 * them, it schedules the pair that can start first. A tensor is freed once its readers have run,
 * and a group follows its first member. As in Baechi, CPUs take only what no accelerator can.
 */
public final class MemoryEtf implements Planner {
  @Override
  public String name() {
    return "m-etf";
  }

  @Override
  public Plan plan(Problem problem, Budget budget) {
    return new Run(problem).plan();
  }

  /** A ready task, and the time at which its inputs can be on some device. */
  private record Offer(double arrival, int task) {}

  private static final class Run {
    private static final Comparator<Offer> FIRST_COME =
        Comparator.comparingDouble(Offer::arrival).thenComparingInt(Offer::task);

    private final Problem problem;
    private final Units units;
    private final MemoryUse memory;
    private final List<PriorityQueue<Offer>> offers = new ArrayList<>();
    private final int[] deviceOfUnit;
    private final ReadyNodes tasks;
    private final int[] refusalsLeft;
    private final int[] readersLeft;
    private final BitSet[] holders;
    private final BitSet done = new BitSet();
    private final BitSet forced = new BitSet();
    private final double[] finish;
    private final double[] free;

    Run(Problem problem) {
      this.problem = problem;
      units = Units.of(problem);
      memory = new MemoryUse(units);
      deviceOfUnit = new int[units.count];
      Arrays.fill(deviceOfUnit, -1);
      tasks = new ReadyNodes(TaskEdges.outputs(problem).graph);
      refusalsLeft = new int[problem.taskCount()];
      readersLeft = new int[problem.tensors().size()];
      problem.edges().forEach(edge -> readersLeft[edge.tensor().id()]++);
      holders = Stream.generate(BitSet::new).limit(readersLeft.length).toArray(BitSet[]::new);
      finish = new double[problem.taskCount()];
      free = new double[problem.deviceCount()];
      for (int device = 0; device < free.length; device++) {
        offers.add(new PriorityQueue<>(FIRST_COME));
      }
    }

    Plan plan() {
      IntStream.range(0, problem.taskCount()).filter(tasks::isReady).forEach(this::offer);
      IntArrayList order = new IntArrayList();
      while (order.size() < problem.taskCount()) {
        int device = firstToStart();
        double start = start(device);
        int task = offers.get(device).remove().task();
        if (done.get(task)) {
          continue;
        }
        if (admits(task, device)) {
          run(task, device, start);
          order.add(task);
        } else if (--refusalsLeft[task] == 0) {
          int unit = units.unitOf[task];
          forced.set(task);
          offer(task, deviceOfUnit[unit] >= 0 ? deviceOfUnit[unit] : memory.emptiest(unit));
        }
      }
      return new Plan(units.spread(deviceOfUnit), order.toArray());
    }

    private int firstToStart() {
      int first = 0;
      for (int device = 1; device < free.length; device++) {
        if (start(device) < start(first)) {
          first = device;
        }
      }
      return first;
    }

    private double start(int device) {
      Offer next = offers.get(device).peek();
      return next == null ? POSITIVE_INFINITY : Math.max(free[device], next.arrival());
    }

    private void offer(int task) {
      int unit = units.unitOf[task];
      int[] able =
          IntStream.range(0, free.length)
              .filter(d -> units.supported[problem.kind(d)][unit])
              .toArray();
      int[] accelerators =
          Arrays.stream(able).filter(d -> problem.device(d).accelerator()).toArray();
      for (int device : accelerators.length > 0 ? accelerators : able) {
        offer(task, device);
      }
      if (able.length == 0) {
        throw new NoPlanException("no device can run node " + problem.task(task).name());
      }
    }

    private void offer(int task, int device) {
      double arrival = 0;
      for (Edge edge : problem.inputs(task)) {
        int from = deviceOfUnit[units.unitOf[edge.source()]];
        arrival = Math.max(arrival, finish[edge.source()] + problem.transfer(edge, from, device));
      }
      offers.get(device).add(new Offer(arrival, task));
      refusalsLeft[task]++;
    }

    private boolean admits(int task, int device) {
      int unit = units.unitOf[task];
      if (deviceOfUnit[unit] >= 0) {
        return deviceOfUnit[unit] == device;
      }
      double bytes = missing(task, device).mapToDouble(Tensor::memory).sum();
      return forced.get(task) || memory.holds(device, units.size[unit] + bytes);
    }

    /** Returns the tensors that a task makes or reads, and that the device does not hold yet. */
    private Stream<Tensor> missing(int task, int device) {
      return Stream.concat(problem.inputs(task).stream(), problem.outputs(task).stream())
          .map(Edge::tensor)
          .filter(tensor -> tensor.memory() > 0 && !holders[tensor.id()].get(device))
          .distinct();
    }

    private void run(int task, int device, double start) {
      int unit = units.unitOf[task];
      memory.add(device, deviceOfUnit[unit] < 0 ? units.size[unit] : 0);
      deviceOfUnit[unit] = device;
      done.set(task);
      finish[task] = start + problem.time(task, device);
      free[device] = finish[task];
      for (Tensor tensor : missing(task, device).toList()) {
        holders[tensor.id()].set(device);
        memory.add(device, tensor.memory());
      }
      for (Edge edge : problem.inputs(task)) {
        Tensor tensor = edge.tensor();
        if (--readersLeft[tensor.id()] == 0) {
          holders[tensor.id()].stream().forEach(holder -> memory.add(holder, -tensor.memory()));
        }
      }
      tasks.finish(task, this::offer);
    }
  }
}
