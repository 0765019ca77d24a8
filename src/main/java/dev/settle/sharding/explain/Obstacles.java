package dev.settle.sharding.explain;

import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRule;
import dev.settle.graph.sharding.ShardingRules;
import dev.settle.lattice.sharding.Axes;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.explain.Blocker.Kind;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.propagation.Shardings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Gives every whole dimension of a program its nearest obstacles. One breadth-first search starts
 * from all obstacles at once, and goes where the axes that they stopped would have gone.
 */
final class Obstacles {
  private final Program program;
  private final Shardings shardings;
  private final Provenance provenance;
  private final Refusals refusals;
  private final List<List<OpInstance>> ops = new ArrayList<>();
  private final Map<Dimension, List<Obstacle>> nearest = new HashMap<>();

  Obstacles(Shardings shardings, Provenance provenance) {
    this.program = shardings.program();
    this.shardings = shardings;
    this.provenance = provenance;
    this.refusals = new Refusals(shardings, provenance);
    findOps();
    // An axis that was turned away explains more than a wall that no axis came to.
    spread(this::refused);
    spread(this::splitConstant);
    spread(this::walls);
  }

  /** Returns at least one obstacle for a dimension that has no axes. */
  List<Obstacle> of(Dimension dimension) {
    Obstacle none = new Obstacle(Kind.NO_ANNOTATION, dimension, null, null, null);
    return nearest.getOrDefault(dimension, List.of(none));
  }

  private void spread(Function<Dimension, List<Obstacle>> finder) {
    Deque<Dimension> queue = new ArrayDeque<>();
    for (int value = 0; value < program.valueCount(); value++) {
      for (int index = 0; index < shardings.of(value).rank(); index++) {
        Dimension dimension = new Dimension(value, index);
        List<Obstacle> found = isUnexplained(dimension) ? finder.apply(dimension) : List.of();
        if (!found.isEmpty()) {
          nearest.put(dimension, found);
          queue.add(dimension);
        }
      }
    }
    while (!queue.isEmpty()) {
      Dimension from = queue.remove();
      List<Obstacle> cause = of(from).subList(0, 1);
      for (Dimension next : neighbours(from)) {
        if (isUnexplained(next) && isOpen(next)) {
          nearest.put(next, cause);
          queue.add(next);
        }
      }
    }
  }

  /** Returns the first obstacle of each kind that keeps a neighbour's axis from a dimension. */
  private List<Obstacle> refused(Dimension target) {
    Optional<Axes> cut = provenance.beforeTrim(target.value()).map(s -> s.axes(target.index()));
    if (cut.isPresent() && !cut.get().isEmpty()) {
      Link link = provenance.find(target.value(), target.index(), cut.get().get(0)).orElseThrow();
      return List.of(new Obstacle(Kind.CUT_AT_END, target, null, link, null));
    }
    List<Obstacle> found = new ArrayList<>();
    for (OpInstance op : opsAt(target.value())) {
      for (int tensor = 0; tensor < op.tensorCount(); tensor++) {
        if (op.tensor(tensor) == target.value()) {
          refusals
              .at(op, tensor, target.index())
              .filter(next -> found.stream().noneMatch(known -> known.kind() == next.kind()))
              .ifPresent(found::add);
        }
      }
    }
    if (!found.isEmpty() && !isOpen(target) && found.stream().allMatch(Obstacles::ignoresClosed)) {
      found.add(0, new Obstacle(Kind.CLOSED, target, null, null, null));
    }
    return found;
  }

  private static boolean ignoresClosed(Obstacle obstacle) {
    return obstacle.kind() != Kind.CLOSED && obstacle.kind() != Kind.MANUAL_AXIS;
  }

  private List<Obstacle> splitConstant(Dimension target) {
    if (!program.isConstantCopy(target.value()) || !isOpen(target)) {
      return List.of();
    }
    for (int copy : program.row(target.value()).values().toArray()) {
      Sharding theirs = shardings.of(copy);
      if (program.type(copy).equals(program.type(target.value()))
          && !theirs.axes(target.index()).isEmpty()) {
        Link link =
            provenance.find(copy, target.index(), theirs.axes(target.index()).get(0)).orElseThrow();
        return List.of(new Obstacle(Kind.SPLIT_CONSTANT, target, null, link, null));
      }
    }
    return List.of();
  }

  private List<Obstacle> walls(Dimension target) {
    if (!isOpen(target)) {
      return List.of(new Obstacle(Kind.CLOSED, target, null, null, null));
    }
    return program.definer(target.value()).stream()
        .filter(op -> op.rule().isEmpty() && op.operandCount() > 0)
        .filter(op -> ShardingRules.role(op.op()) != ShardingRole.CONSTANT)
        .map(op -> new Obstacle(Kind.NO_RULE, target, op, null, null))
        .toList();
  }

  /** Returns the dimensions that an axis could pass to in one step. */
  private List<Dimension> neighbours(Dimension from) {
    List<Dimension> found = new ArrayList<>();
    program.group(from.value()).forEach(member -> found.add(new Dimension(member, from.index())));
    for (OpInstance op : opsAt(from.value())) {
      for (int tensor = 0; op.rule().isPresent() && tensor < op.tensorCount(); tensor++) {
        if (op.tensor(tensor) == from.value()) {
          addSharers(op, op.rule().get().factorsOf(tensor, from.index()), found);
        }
      }
    }
    return found;
  }

  private static void addSharers(OpInstance op, int[] factors, List<Dimension> to) {
    ShardingRule rule = op.rule().orElseThrow();
    for (int factor : factors) {
      for (int tensor = 0; !rule.factor(factor).blocked() && tensor < op.tensorCount(); tensor++) {
        int index = rule.dimensionOf(tensor, factor);
        if (index >= 0 && Refusals.allows(op, tensor)) {
          to.add(new Dimension(op.tensor(tensor), index));
        }
      }
    }
  }

  private List<OpInstance> opsAt(int value) {
    return ops.get(value);
  }

  /** Lists the live ops at each value, in text order. */
  private void findOps() {
    for (int value = 0; value < program.valueCount(); value++) {
      ops.add(new ArrayList<>(2));
    }
    for (OpInstance op : program.ops()) {
      for (int tensor = 0; !shardings.isDead(op) && tensor < op.tensorCount(); tensor++) {
        List<OpInstance> known = ops.get(op.tensor(tensor));
        if (known.isEmpty() || known.get(known.size() - 1) != op) {
          known.add(op);
        }
      }
    }
  }

  private boolean isUnexplained(Dimension dimension) {
    return shardings.of(dimension.value()).axes(dimension.index()).isEmpty()
        && !nearest.containsKey(dimension);
  }

  private boolean isOpen(Dimension dimension) {
    return shardings.of(dimension.value()).dimensions().get(dimension.index()).open();
  }
}
