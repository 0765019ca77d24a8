package dev.settle.planning.models;

import dev.settle.graph.algo.EdgeList;
import dev.settle.graph.algo.IntGraph;
import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Cluster;
import dev.settle.placer.Placement;
import dev.settle.planning.Plan;
import dev.settle.planning.models.Dependencies.Dependency;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/**
 * Extends a plan to the ops outside its step. A colocation group stays where the plan has it, or
 * goes where it asks to be, or else beside the nearest op that has a device. That way saving a
 * variable does not copy it through a device that has no room for it.
 */
final class OutsideDevices {
  private final StepGraph step;
  private final TaskColocation colocation;
  private final Map<Integer, List<Integer>> feasible;
  private final int[] deviceOfGroup;
  private final Deque<Integer> placed = new ArrayDeque<>();

  private OutsideDevices(StepGraph step, TaskColocation colocation) {
    this.step = step;
    this.colocation = colocation;
    feasible = colocation.feasibleOutside(step);
    deviceOfGroup = new int[step.expansion.instances.size()];
    Arrays.fill(deviceOfGroup, Expansion.UNPLACED);
  }

  /**
   * Returns a device for every task of the model. A plan that leaves the step as it is in {@code
   * own}, the model's own placement, leaves the rest as it is too.
   */
  static int[] complete(Plan plan, StepGraph step, TaskColocation colocation, Placement own) {
    return new OutsideDevices(step, colocation).complete(plan, own);
  }

  private int[] complete(Plan plan, Placement own) {
    for (int index = 0; index < step.tasks.length; index++) {
      place(colocation.group(step.tasks[index]), plan.device(index));
    }
    if (!own.hasErrors()) {
      keepIfUnchanged(plan, step.expansion.devicesIn(own));
    }
    int[] devices = new int[deviceOfGroup.length];
    for (int task = 0; task < devices.length; task++) {
      followRequest(task, own.cluster());
    }
    IntGraph neighbours = neighbours();
    spread(neighbours);
    for (int task = 0; task < devices.length; task++) {
      int group = colocation.group(task);
      placeNear(group, Expansion.UNPLACED);
      spread(neighbours);
      int index = step.inProblem(task);
      devices[task] = index < 0 ? deviceOfGroup[group] : plan.device(index);
    }
    return devices;
  }

  private void keepIfUnchanged(Plan plan, int[] own) {
    if (Arrays.equals(plan.devices(), Arrays.stream(step.tasks).map(task -> own[task]).toArray())) {
      for (int task = 0; task < own.length; task++) {
        placeNear(colocation.group(task), own[task]);
      }
    }
  }

  private void followRequest(int task, Cluster cluster) {
    String request = step.expansion.instances.get(task).node().device();
    int group = colocation.group(task);
    if (!request.isEmpty() && deviceOfGroup[group] == Expansion.UNPLACED) {
      DeviceName.parse(request)
          .flatMap(
              name ->
                  feasible.getOrDefault(group, List.of()).stream()
                      .filter(device -> cluster.device(device).name().refines(name))
                      .findFirst())
          .ifPresent(device -> place(group, device));
    }
  }

  /** Returns the groups that a tensor passes between, in both directions. */
  private IntGraph neighbours() {
    EdgeList edges = new EdgeList(deviceOfGroup.length);
    for (Dependency edge : step.dependencies) {
      if (edge.port() != Dependencies.CONTROL) {
        edges.add(colocation.group(edge.source()), colocation.group(edge.target()));
        edges.add(colocation.group(edge.target()), colocation.group(edge.source()));
      }
    }
    return edges.toGraph();
  }

  private void spread(IntGraph neighbours) {
    while (!placed.isEmpty()) {
      int group = placed.remove();
      for (int neighbour : neighbours.neighbours(group)) {
        placeNear(neighbour, deviceOfGroup[group]);
      }
    }
  }

  /** Takes the given device if it can run the group, and otherwise TensorFlow's default. */
  private void placeNear(int group, int device) {
    List<Integer> devices = feasible.getOrDefault(group, List.of());
    place(group, devices.contains(device) ? device : devices.stream().findFirst().orElse(0));
  }

  private void place(int group, int device) {
    if (deviceOfGroup[group] == Expansion.UNPLACED) {
      deviceOfGroup[group] = device;
      placed.add(group);
    }
  }
}
