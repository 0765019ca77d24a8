package dev.settle.planning;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A device for each task, and the order in which each device runs its tasks. Immutable. */
public final class Plan {
  private final int[] devices;
  private final int[] order;

  /**
   * Makes a plan.
   *
   * @param devices the device of each task
   * @param order every task once; only the order among the tasks of one device matters
   */
  public Plan(int[] devices, int[] order) {
    this.devices = devices.clone();
    this.order = order.clone();
    boolean[] isListed = new boolean[devices.length];
    boolean repeats = false;
    for (int task : order) {
      repeats |= isListed[Objects.checkIndex(task, devices.length)];
      isListed[task] = true;
    }
    if (order.length != devices.length || repeats) {
      throw new IllegalArgumentException("the order must list every task once");
    }
  }

  /** Returns the plan that runs the tasks on {@code devices} in the problem's topological order. */
  public static Plan of(Problem problem, int[] devices) {
    return new Plan(devices, problem.topologicalOrder());
  }

  /** Returns the device of a task. */
  public int device(int task) {
    return devices[task];
  }

  /** Returns a copy of the device of each task. */
  public int[] devices() {
    return devices.clone();
  }

  /** Returns a copy of the running order. */
  public int[] order() {
    return order.clone();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Plan plan
        && Arrays.equals(devices, plan.devices)
        && Arrays.equals(order, plan.order);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(devices);
  }
}
