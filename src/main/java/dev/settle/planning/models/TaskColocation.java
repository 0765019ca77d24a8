package dev.settle.planning.models;

import dev.settle.graph.algo.UnionFind;
import dev.settle.placer.Cluster;
import dev.settle.placer.ColocationGroup;
import dev.settle.placer.Placement;
import dev.settle.placer.RequestGroup;
import dev.settle.placer.kernels.XlaKernels;
import dev.settle.planning.models.Dependencies.Dependency;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.eclipse.collections.api.list.primitive.IntList;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.OpDef.ArgDef;

/** Which tasks must share a device, and which devices can run each, if a plan is to hold. */
final class TaskColocation {
  private final UnionFind groups;

  /** For each task, the indexes of the devices that can run its colocation group. */
  private final List<List<Integer>> feasible;

  private final Map<Node, Integer> firstCopy = new HashMap<>();

  /** Finds the ties of each body and each call, and those that lowering made in {@code lowered}. */
  TaskColocation(Expansion expansion, List<Dependency> dependencies, List<Placement> lowered) {
    groups = new UnionFind(expansion.instances.size());
    feasible = new ArrayList<>(Collections.nCopies(expansion.instances.size(), List.of()));
    for (BodyInstance copy : expansion.copies) {
      addGroups(copy);
      if (!copy.placed.followsCaller()) {
        addCopy(copy);
      }
      if (copy.placed.isCompiled()) {
        copy.nodes().forEach(node -> keepCompilable(copy.task(node), node, expansion.cluster));
      }
      if (copy.caller != null) {
        addCall(copy, copy.caller.owner().task(copy.caller.node()));
      }
    }
    dependencies.stream()
        .filter(Dependency::binds)
        .forEach(dependency -> groups.union(dependency.source(), dependency.target()));
    lowered.forEach(placement -> placement.requestGroups().forEach(this::addRequests));
    BodyInstance main = expansion.copies.get(0);
    main.nodes().forEach(node -> addUnlowered(main, node));
  }

  /** Ties tasks that ran as one kernel. */
  void keepTogether(IntList tasks) {
    tasks.forEach(task -> groups.union(tasks.getFirst(), task));
  }

  private void addRequests(RequestGroup group) {
    List<Integer> tasks =
        group.askers().stream().map(firstCopy::get).filter(Objects::nonNull).toList();
    for (int task : tasks) {
      groups.union(tasks.get(0), task);
      restrict(task, group.feasible());
    }
  }

  /**
   * Lowering drops some of a node's constraints, and a session may turn it off. The node's own
   * colocations then count, and so does a variant that a loop or branch takes, which may be one
   * that cannot leave the host.
   */
  private void addUnlowered(BodyInstance main, Node node) {
    int task = main.task(node);
    for (String label : node.colocations()) {
      node.body().node(label).ifPresent(other -> groups.union(task, main.task(other)));
    }
    if (!main.sites.containsKey(node)) {
      return;
    }
    for (int input = 0; input < node.inputCount(); input++) {
      if (node.inputType(input) == DataType.DT_VARIANT) {
        node.source(input).ifPresent(source -> restrict(task, feasible.get(main.task(source))));
      }
    }
  }

  /** XLA has some ops for one type of device only. One that it has for none may be folded away. */
  private void keepCompilable(int task, Node node, Cluster cluster) {
    Map<String, Boolean> compiles = new HashMap<>();
    List<Integer> able = new ArrayList<>();
    for (int device : feasible.get(task)) {
      if (compiles.computeIfAbsent(
          cluster.device(device).type(),
          type -> !XlaKernels.covers(type) || XlaKernels.compiles(node, type))) {
        able.add(device);
      }
    }
    if (!able.isEmpty()) {
      restrict(task, able);
    }
  }

  private void restrict(int task, List<Integer> devices) {
    feasible.set(task, common(feasible.get(task), devices));
  }

  /** Returns whether each group has a device that can run all of it. */
  boolean canHold() {
    return feasibleOfGroups(task -> true).values().stream().noneMatch(List::isEmpty);
  }

  /**
   * Returns, for each group with some of the given tasks, the devices that can run all of those.
   */
  private Map<Integer, List<Integer>> feasibleOfGroups(IntPredicate tasks) {
    Map<Integer, List<Integer>> ofGroup = new HashMap<>();
    for (int task = 0; task < feasible.size(); task++) {
      if (tasks.test(task)) {
        ofGroup.merge(group(task), feasible.get(task), TaskColocation::common);
      }
    }
    return ofGroup;
  }

  private static List<Integer> common(List<Integer> one, List<Integer> other) {
    return one.equals(other) ? one : one.stream().filter(Set.copyOf(other)::contains).toList();
  }

  private void addGroups(BodyInstance copy) {
    for (ColocationGroup group : copy.placed.groups()) {
      for (Node node : group.nodes()) {
        groups.union(copy.task(group.nodes().get(0)), copy.task(node));
        feasible.set(copy.task(node), group.feasible());
        BodyInstance.CallSite site = copy.sites.get(node);
        if (site != null && site.start() != BodyInstance.NONE) {
          site.callees().forEach(callee -> feasible.set(callee.gate, group.feasible()));
        }
      }
    }
  }

  /** A function has one request for each node, however many calls it has. */
  private void addCopy(BodyInstance copy) {
    for (Node node : copy.nodes()) {
      groups.union(firstCopy.computeIfAbsent(node, unused -> copy.task(node)), copy.task(node));
    }
  }

  private void addCall(BodyInstance copy, int call) {
    Set<String> arguments =
        copy.placed.body().definition().orElseThrow().getInputArgList().stream()
            .filter(argument -> argument.getType() != DataType.DT_RESOURCE)
            .map(ArgDef::getName)
            .collect(Collectors.toSet());
    for (Node node : copy.nodes()) {
      int task = copy.task(node);
      // TensorFlow hands a function its tensors on the device of the call.
      if (copy.placed.followsCaller()
          || node.colocations().stream().anyMatch(arguments::contains)) {
        groups.union(call, task);
      }
    }
  }

  /** Returns a number that exactly the tasks of one group share. */
  int group(int task) {
    return groups.find(task);
  }

  /**
   * Returns the problem's tasks that the cluster's device of that index cannot run, or that are
   * tied to an op outside the step which it cannot run.
   */
  BitSet unsupportedOn(int device, StepGraph step) {
    Map<Integer, List<Integer>> outside = feasibleOutside(step);
    BitSet unsupported = new BitSet();
    Integer wanted = device;
    for (int index = 0; index < step.tasks.length; index++) {
      int task = step.tasks[index];
      List<Integer> own = feasible.get(task);
      unsupported.set(
          index, !own.contains(wanted) || !outside.getOrDefault(group(task), own).contains(wanted));
    }
    return unsupported;
  }

  /** Returns the devices that can run each group that has ops outside the step. */
  Map<Integer, List<Integer>> feasibleOutside(StepGraph step) {
    return feasibleOfGroups(task -> !step.pruning.keeps(task));
  }
}
