package dev.settle.planning.score;

import dev.settle.planning.Device;
import dev.settle.planning.Objective;
import dev.settle.planning.Problem;
import java.util.Arrays;

/**
 * The load of each device: the time of its tasks and, on an accelerator, one transfer for each
 * tensor that has an edge with exactly one end there. Under makespan, transfers occupy no device.
 */
final class Loads {
  private final Problem problem;
  private final Wiring wiring;
  private final int[] devices;
  private final double[] times;
  private final int[] tasks;
  private final double[] work;
  private final double[] receiving;
  private final double[] sending;

  Loads(Problem problem, Wiring wiring, int[] devices) {
    this.problem = problem;
    this.wiring = wiring;
    this.devices = devices;
    times = new double[devices.length];
    tasks = new int[problem.deviceCount()];
    work = new double[tasks.length];
    receiving = new double[tasks.length];
    sending = new double[tasks.length];
    for (int task = 0; task < devices.length; task++) {
      times[task] = problem.time(task, devices[task]);
      tasks[devices[task]]++;
      work[devices[task]] += times[task];
    }
    if (problem.objective() != Objective.MAKESPAN) {
      chargeTransfers();
    }
  }

  private void chargeTransfers() {
    boolean[] isSent = new boolean[wiring.memory.length];
    for (int edge : firstArrivals()) {
      charge(receiving, devices[wiring.target[edge]], edge);
      if (!isSent[wiring.tensor[edge]]) {
        isSent[wiring.tensor[edge]] = true;
        charge(sending, devices[wiring.source[edge]], edge);
      }
    }
  }

  /**
   * Returns, in order, each edge that is the first to bring its tensor to another device. The loops
   * do not branch on the plan, as a processor cannot predict a random one.
   */
  private int[] firstArrivals() {
    boolean[] isFirst = new boolean[wiring.edgeCount()];
    int[] lastTensor = new int[tasks.length];
    Arrays.fill(lastTensor, -1);
    for (int edge : wiring.edgesByTensor) {
      int tensor = wiring.tensor[edge];
      int to = devices[wiring.target[edge]];
      lastTensor[devices[wiring.source[edge]]] = tensor;
      isFirst[edge] = lastTensor[to] != tensor;
      lastTensor[to] = tensor;
    }
    int[] arrivals = new int[isFirst.length];
    int count = 0;
    for (int edge = 0; edge < arrivals.length; edge++) {
      arrivals[count] = edge;
      count += isFirst[edge] ? 1 : 0;
    }
    return Arrays.copyOf(arrivals, count);
  }

  private void charge(double[] account, int device, int edge) {
    Device payer = problem.device(device);
    if (payer.accelerator()) {
      account[device] += payer.host().time(wiring.bytes[edge]);
    }
  }

  /** Returns the time of each task on its device. The array is shared. */
  double[] times() {
    return times;
  }

  int tasks(int device) {
    return tasks[device];
  }

  double receiving(int device) {
    return receiving[device];
  }

  double total(int device) {
    return work[device] + receiving[device] + sending[device];
  }

  /** Returns one beat of the full pipeline, in which every device receives, works and sends. */
  Timeline beat() {
    double[] clock = receiving.clone();
    double[] starts = new double[devices.length];
    for (int task : wiring.topologicalOrder) {
      starts[task] = clock[devices[task]];
      clock[devices[task]] += times[task];
    }
    double largest = 0;
    for (int device = 0; device < tasks.length; device++) {
      largest = Math.max(largest, total(device));
    }
    return Timeline.ending(largest, wiring.topologicalOrder, starts);
  }
}
