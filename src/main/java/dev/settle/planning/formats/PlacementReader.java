package dev.settle.planning.formats;

import dev.settle.graph.InputException;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Reads placements that are given as JSON on one line, in any of three forms.
 *
 * <ul>
 *   <li>{@code [0, 2, 1]}: the number of each task's device. Tasks run in topological order.
 *   <li>{@code {"devices": [0, 2, 1], "order": [0, 2, 1]}}, where the order lists every task once
 *       and may be left out.
 *   <li>A split, as {@link SplitFormat} reads it.
 * </ul>
 */
public final class PlacementReader {
  private final Problem problem;
  private final Set<String> ignored;

  /** Reads placements of a problem. A split may also list {@code ignored} nodes, which it lacks. */
  public PlacementReader(Problem problem, Set<String> ignored) {
    this.problem = problem;
    this.ignored = ignored;
  }

  /**
   * Reads one line, which messages call {@code source}.
   *
   * @throws InputException if it is malformed, or names a task or a device that does not exist
   */
  public Split read(String source, String line) {
    Optional<Plan> plain = PlainPlacement.read(problem, line);
    return plain.isPresent() ? whole(plain.get()) : read(Json.parseLine(source, line));
  }

  Split read(Json root) {
    if (root.isList()) {
      return whole(Plan.of(problem, devices(root)));
    }
    if (!root.isObject()) {
      throw root.expected("a list of devices, or an object");
    }
    boolean isSplit = root.has("cpus") || root.has("fpgas") || root.has("processors");
    if (isSplit || !root.has("devices")) {
      root.refuseSlips("devices");
      return SplitFormat.read(problem, ignored, root);
    }
    int[] devices = devices(root.get("devices"));
    int[] order = root.find("order").map(this::order).orElseGet(problem::topologicalOrder);
    return whole(new Plan(devices, order));
  }

  private Split whole(Plan plan) {
    return new Split(problem, Optional.of(plan), List.of());
  }

  private int[] devices(Json list) {
    return list.indices(problem.taskCount(), problem.deviceCount(), "device");
  }

  private int[] order(Json list) {
    int[] order = new int[problem.taskCount()];
    BitSet listed = new BitSet();
    int position = 0;
    for (Json entry : list.oneForEach(order.length, "tasks")) {
      int task = entry.index(order.length, "task");
      if (listed.get(task)) {
        throw entry.error("lists task " + task + " a second time");
      }
      listed.set(task);
      order[position++] = task;
    }
    return order;
  }
}
