package dev.settle.planning.models;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Cluster;
import dev.settle.planning.models.BodyInstance.CallSite;
import dev.settle.planning.models.Dependencies.Dependency;
import dev.settle.planning.profile.ModelOps;
import dev.settle.planning.profile.ModelOps.Input;
import dev.settle.planning.profile.ModelOps.ModelOp;
import dev.settle.planning.profile.ModelOps.Scope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Describes a step's tasks to the matcher of profiles, under the same numbers. */
final class ProfiledOps {
  private static final Cluster.Device CPU =
      Cluster.Device.withDefaults(DeviceName.parse("/device:CPU:0").orElseThrow());

  private ProfiledOps() {}

  static ModelOps of(StepGraph step) {
    List<Scope> scopes = new ArrayList<>();
    Map<BodyInstance, Integer> scopeOf = new HashMap<>();
    for (BodyInstance copy : step.expansion.copies) {
      CallSite site = copy.caller;
      int caller = site == null ? ModelOps.NONE : site.owner().task(site.node());
      scopeOf.put(copy, scopes.size());
      scopes.add(
          new Scope(copy.placed.path(), copy.placed.body(), caller, copy.placed.isCompiled()));
    }
    Map<Integer, List<Input>> inputs = inputs(step);
    List<ModelOp> ops = new ArrayList<>();
    for (NodeInstance instance : step.expansion.instances) {
      int task = ops.size();
      boolean runs = step.pruning.runs(task);
      ops.add(
          new ModelOp(
              instance.name(),
              instance.node(),
              scopeOf.getOrDefault(pacedBy(instance), 0),
              step.pruning.keeps(task),
              instance.repeats(),
              runs ? Costs.work(step, task).seconds(CPU) : 0,
              OpaqueOps.isOpaque(instance),
              inputs.getOrDefault(task, List.of())));
    }
    return new ModelOps(ops, scopes);
  }

  /** The start of a loop runs as often as its functions. */
  private static BodyInstance pacedBy(NodeInstance instance) {
    CallSite site = instance.copy().sites.get(instance.node());
    return site != null && instance.isStart() && Loops.isLoop(instance.node())
        ? site.callees().get(site.callees().size() - 1)
        : instance.copy();
  }

  private static Map<Integer, List<Input>> inputs(StepGraph step) {
    Map<Integer, List<Input>> inputs = new HashMap<>();
    for (Dependency edge : step.dependencies) {
      if (edge.port() != Dependencies.CONTROL
          && !edge.isBackward()
          && step.pruning.runs(edge.target())) {
        inputs
            .computeIfAbsent(edge.target(), unused -> new ArrayList<>())
            .add(new Input(edge.source(), edge.port()));
      }
    }
    return inputs;
  }
}
