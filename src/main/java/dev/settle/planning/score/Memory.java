package dev.settle.planning.score;

import dev.settle.graph.algo.IntGraph;
import dev.settle.planning.Problem;
import java.util.Arrays;

/**
 * The most that each device holds at once: the sizes of all its tasks, and each tensor from the
 * first of those tasks that makes or reads it to the last.
 */
final class Memory {
  private static final int END = -1;

  private final Wiring wiring;

  /** The first task of each device, and the one that follows each task on its device. */
  private final int[] first;

  private final int[] next;

  // By tensor, for the device that is being measured. They are back at zero after each.
  private final int[] usesLeft;
  private final boolean[] isHeld;

  private Memory(Wiring wiring, int deviceCount, int[] devices, int[] runningOrder) {
    this.wiring = wiring;
    usesLeft = new int[wiring.memory.length];
    isHeld = new boolean[usesLeft.length];
    first = new int[deviceCount];
    next = new int[devices.length];
    Arrays.fill(first, END);
    for (int position = runningOrder.length - 1; position >= 0; position--) {
      int task = runningOrder[position];
      next[task] = first[devices[task]];
      first[devices[task]] = task;
    }
  }

  static double[] peaks(Problem problem, Wiring wiring, int[] devices, int[] runningOrder) {
    double[] peaks = new double[problem.deviceCount()];
    if (wiring.tensorsTakeMemory) {
      Arrays.setAll(peaks, new Memory(wiring, peaks.length, devices, runningOrder)::tensorPeak);
    }
    for (int task = 0; task < devices.length; task++) {
      peaks[devices[task]] += wiring.size[task];
    }
    return peaks;
  }

  /** Multiplies by 0 or 1, as a processor cannot predict a branch on a random plan. */
  private double tensorPeak(int device) {
    IntGraph uses = wiring.uses;
    for (int task = first[device]; task != END; task = next[task]) {
      for (int use = uses.start(task); use < uses.end(task); use++) {
        usesLeft[uses.neighbour(use)]++;
      }
    }
    double bytes = 0;
    double peak = 0;
    for (int task = first[device]; task != END; task = next[task]) {
      for (int use = uses.start(task); use < uses.end(task); use++) {
        int tensor = uses.neighbour(use);
        bytes += (isHeld[tensor] ? 0 : 1) * wiring.memory[tensor];
        isHeld[tensor] = true;
      }
      peak = Math.max(peak, bytes);
      for (int use = uses.start(task); use < uses.end(task); use++) {
        int tensor = uses.neighbour(use);
        usesLeft[tensor]--;
        isHeld[tensor] = usesLeft[tensor] > 0;
        bytes -= (isHeld[tensor] ? 0 : 1) * wiring.memory[tensor];
      }
    }
    return peak;
  }
}
