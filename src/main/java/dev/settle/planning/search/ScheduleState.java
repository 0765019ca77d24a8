package dev.settle.planning.search;

import dev.settle.graph.algo.TopologicalOrder;
import dev.settle.planning.Dice;
import dev.settle.planning.Edge;
import dev.settle.planning.Plan;
import dev.settle.planning.score.Scorer;
import dev.settle.planning.units.Orders;
import dev.settle.planning.units.TaskEdges;
import java.util.Arrays;

/** Makespan with a running order: one topological order of all tasks, which moves change too. */
final class ScheduleState extends MakespanState {
  private final TaskEdges inputs;
  private final int[] order;
  private final int[] position;
  private int slid = -1;
  private int slidFrom;

  ScheduleState(SearchGraph searchGraph, Plan start) {
    super(searchGraph, start);
    inputs = TaskEdges.inputs(problem);
    // Sorted by time, the devices' own orders merge into one that respects the edges. Tasks of no
    // length may tie with their inputs, so the topological order breaks ties.
    double[] middle = new double[time.length];
    Scorer.score(problem, start).spans().forEach(s -> middle[s.task()] = s.start() + s.finish());
    int[] topological = problem.topologicalOrder();
    order = Orders.rising(time.length, i -> middle[topological[i]]);
    Arrays.setAll(order, i -> topological[order[i]]);
    position = TopologicalOrder.positions(order);
  }

  @Override
  boolean move(Dice dice) {
    int task = someTask(dice);
    double choice = dice.fraction();
    boolean moved = choice < 0.75 && moveAround(units.unitOf[task], dice);
    return (choice > 0.4 && reorder(task, dice)) || moved;
  }

  /** Puts a task at a random place between its last input and its first reader. */
  private boolean reorder(int task, Dice dice) {
    int earliest = 0;
    int latest = order.length - 1;
    for (Edge edge : problem.inputs(task)) {
      earliest = Math.max(earliest, position[edge.source()] + 1);
    }
    for (Edge edge : problem.outputs(task)) {
      latest = Math.min(latest, position[edge.target()] - 1);
    }
    slid = task;
    slidFrom = position[task];
    slide(task, earliest + dice.below(latest - earliest + 1));
    return position[task] != slidFrom;
  }

  private void slide(int task, int to) {
    int step = Integer.signum(to - position[task]);
    for (int i = position[task]; i != to; i += step) {
      order[i] = order[i + step];
      position[order[i]] = i;
    }
    order[to] = task;
    position[task] = to;
  }

  @Override
  boolean simulate(double limit) {
    for (int task : order) {
      double arrival = 0;
      blocker[task] = -1;
      for (int edge = inputs.graph.start(task); edge < inputs.graph.end(task); edge++) {
        int input = inputs.graph.neighbour(edge);
        double there =
            finish[input] + inputs.transfer(edge, deviceOfTask[input], deviceOfTask[task]);
        if (there > arrival) {
          arrival = there;
          blocker[task] = input;
        }
      }
      if (!run(task, arrival, time[task], limit)) {
        return false;
      }
    }
    return true;
  }

  @Override
  void keep() {
    super.keep();
    slid = -1;
  }

  @Override
  void undo() {
    super.undo();
    if (slid >= 0) {
      slide(slid, slidFrom);
      slid = -1;
    }
  }

  @Override
  Plan plan() {
    return new Plan(deviceOfTask, order);
  }
}
