package dev.settle.passes.builtin.tflite;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.algo.EdgeList;
import dev.settle.graph.algo.TopologicalOrder;
import dev.settle.passes.resources.Accesses;
import dev.settle.passes.resources.EffectOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Groups the ops of one block by target, in one scan. An op joins its target's open group unless
 * that would close a cycle of groups, through data or effects. An op with no target stays alone.
 */
final class Partition {
  /** Ops that will run as one, in text order. */
  static final class Group {
    final Optional<Target> target;
    final List<Op> ops = new ArrayList<>();
    private final int first;
    private int last;
    private final Set<Group> successors = new LinkedHashSet<>();

    /** For each target, where its latest group that leads here starts. This group counts too. */
    private final Map<Target, Integer> latestAncestor = new HashMap<>(2);

    private Group(Optional<Target> target, int first) {
      this.target = target;
      this.first = first;
      target.ifPresent(own -> latestAncestor.put(own, first));
    }

    private boolean inherit(Group predecessor) {
      boolean changed = false;
      for (Map.Entry<Target, Integer> entry : predecessor.latestAncestor.entrySet()) {
        if (entry.getValue() > latestAncestor.getOrDefault(entry.getKey(), -1)) {
          latestAncestor.put(entry.getKey(), entry.getValue());
          changed = true;
        }
      }
      return changed;
    }
  }

  private final Map<Op, Group> groupOf = new HashMap<>();
  private final Map<Op, Integer> position = new HashMap<>();
  private final Map<Target, Group> open = new HashMap<>();
  private final List<Group> groups = new ArrayList<>();

  private Partition() {}

  /** Returns the groups in an order that can run, each as near to its last op as it can be. */
  static List<Group> of(Block block, Map<Op, Target> targets, Accesses accesses) {
    Partition partition = new Partition();
    EffectOrder effects = new EffectOrder(accesses);
    for (Op op : block) {
      partition.add(op, Optional.ofNullable(targets.get(op)), effects.add(op));
    }
    return partition.schedule();
  }

  private void add(Op op, Optional<Target> target, List<Op> earlierEffects) {
    List<Op> before = new ArrayList<>(earlierEffects);
    for (Op inner : op.preOrder()) {
      inner.operands().forEach(operand -> operand.definingOp().ifPresent(before::add));
    }
    List<Group> predecessors = before.stream().map(groupOf::get).filter(Objects::nonNull).toList();
    Group group =
        target
            .map(open::get)
            .filter(candidate -> !closesCycle(candidate, predecessors))
            .filter(candidate -> !endsBefore(candidate, earlierEffects))
            .orElseGet(() -> start(target));
    group.last = position.size();
    group.ops.add(op);
    position.put(op, group.last);
    groupOf.put(op, group);
    for (Group predecessor : predecessors) {
      if (!predecessor.equals(group)) {
        connect(predecessor, group);
      }
    }
  }

  private Group start(Optional<Target> target) {
    Group group = new Group(target, position.size());
    groups.add(group);
    target.ifPresent(own -> open.put(own, group));
    return group;
  }

  private static boolean closesCycle(Group group, List<Group> predecessors) {
    Target target = group.target.orElseThrow();
    return predecessors.stream()
        .filter(other -> !other.equals(group))
        .anyMatch(other -> other.latestAncestor.getOrDefault(target, -1) == group.first);
  }

  private boolean endsBefore(Group group, List<Op> ops) {
    return ops.stream().anyMatch(op -> position.getOrDefault(op, -1) > group.last);
  }

  /** An open group may have successors already, and they gain its new ancestors too. */
  private static void connect(Group from, Group to) {
    from.successors.add(to);
    Deque<Group> pending = new ArrayDeque<>(List.of(to));
    while (!pending.isEmpty()) {
      Group next = pending.remove();
      if (next.inherit(from)) {
        pending.addAll(next.successors);
      }
    }
  }

  private List<Group> schedule() {
    groups.sort(Comparator.comparingInt(group -> group.last));
    Map<Group, Integer> numbers = new HashMap<>();
    groups.forEach(group -> numbers.put(group, numbers.size()));
    EdgeList edges = new EdgeList(groups.size());
    for (int from = 0; from < groups.size(); from++) {
      for (Group to : groups.get(from).successors) {
        edges.add(from, Objects.requireNonNull(numbers.get(to)));
      }
    }
    return Arrays.stream(TopologicalOrder.of(edges.toGraph())).mapToObj(groups::get).toList();
  }
}
