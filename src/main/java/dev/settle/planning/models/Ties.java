package dev.settle.planning.models;

import dev.settle.placer.ColocationGroup;
import dev.settle.planning.models.Wiring.Wire;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.OpDef.ArgDef;

/** Which tasks must share a device, and which devices can run each, if a plan is to hold. */
final class Ties {
  /** A union-find over the tasks. */
  private final int[] parent;

  /** For each task, the indexes of the devices that can run its colocation group. */
  private final List<List<Integer>> feasible;

  private final Map<Node, Integer> firstCopy = new HashMap<>();

  Ties(Expansion expansion, List<Wire> wires) {
    parent = IntStream.range(0, expansion.steps.size()).toArray();
    feasible = new ArrayList<>(Collections.nCopies(parent.length, List.of()));
    for (Copy copy : expansion.copies) {
      addGroups(copy);
      if (copy.caller != null) {
        addCall(copy, copy.caller.owner().task(copy.caller.node()));
      }
    }
    wires.stream().filter(Wire::binds).forEach(wire -> join(wire.source(), wire.target()));
  }

  private void addGroups(Copy copy) {
    for (ColocationGroup group : copy.placed.groups()) {
      for (Node node : group.nodes()) {
        join(copy.task(group.nodes().get(0)), copy.task(node));
        feasible.set(copy.task(node), group.feasible());
        Copy.Site site = copy.sites.get(node);
        if (site != null && site.start() != Copy.NONE) {
          feasible.set(site.start(), group.feasible());
        }
      }
    }
  }

  private void addCall(Copy copy, int call) {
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
        join(call, task);
      }
      // A function has one request for each node, however many calls it has.
      if (!copy.placed.followsCaller()) {
        join(firstCopy.computeIfAbsent(node, unused -> task), task);
      }
    }
  }

  /** Returns a number that exactly the tasks of one group share. */
  int group(int task) {
    int at = task;
    while (parent[at] != at) {
      parent[at] = parent[parent[at]];
      at = parent[at];
    }
    return at;
  }

  /** Returns the tasks that the cluster's device of that index cannot run. */
  BitSet unsupportedOn(int device) {
    BitSet unsupported = new BitSet();
    Integer wanted = device;
    for (int task = 0; task < parent.length; task++) {
      unsupported.set(task, !feasible.get(task).contains(wanted));
    }
    return unsupported;
  }

  private void join(int one, int other) {
    parent[group(other)] = group(one);
  }
}
