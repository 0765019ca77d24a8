package dev.settle.planning.programs;

import dev.settle.graph.Op;
import dev.settle.graph.algo.UnionFind;
import dev.settle.graph.sharding.FactorKind;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRules;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps each weight with the ops that read it, in both passes, and so with its update. An argument
 * that the forward pass reads at several depths, as it does a tied embedding or a mask, would pull
 * all between them into one stage. It stays with its first readers, and is sent to the others.
 */
final class Colocation {
  /** A longer chain of cheap ops on an argument is the model's own work, and not a cast. */
  private static final int LONGEST_CAST = 3;

  private final UnionFind groups;

  /** How many products lie on the longest path to each node. */
  private final Map<Node, Integer> depths = new HashMap<>();

  Colocation(List<Node> nodes, int taskCount, ShardingRules rules) {
    groups = new UnionFind(taskCount);
    for (Node node : nodes) {
      int depth = 0;
      for (Buffer input : node.inputs()) {
        Node before = input.producer;
        depth = Math.max(depth, depth(before) + (isProduct(before, rules) ? 1 : 0));
      }
      depths.put(node, depth);
    }
    for (Node node : nodes) {
      if (node.kind == Node.Kind.PARAMETER) {
        holdWithReaders(node);
      } else if (node.successor != null) {
        tie(node, node.successor);
      } else if (node.isLayerLoop() && node.isBackward) {
        holdWithForwardLoop(node);
      }
    }
  }

  int group(int task) {
    return groups.find(task);
  }

  private int depth(Node node) {
    return depths.getOrDefault(node, 0);
  }

  private static boolean isProduct(Node node, ShardingRules rules) {
    Op op = node.op;
    if (op == null) {
      return node.kind == Node.Kind.COMPOUND;
    }
    return node.inputs().size() > 1
        && rules.of(op).stream()
            .flatMap(rule -> rule.factors().stream())
            .anyMatch(factor -> factor.kind() == FactorKind.REDUCTION);
  }

  private void holdWithReaders(Node parameter) {
    List<Node> forms = List.of(parameter);
    List<Node> readers = new ArrayList<>();
    for (int length = 0; !forms.isEmpty(); length++) {
      List<Node> casts = new ArrayList<>();
      for (Node form : forms) {
        tie(parameter, form);
        for (Node reader : form.outputs.get(0).readers) {
          (length < LONGEST_CAST && isCast(reader) ? casts : readers).add(reader);
        }
      }
      forms = casts;
    }
    // A reduction of the weight alone, as in weight decay, says nothing of where it is used.
    List<Node> forward =
        readers.stream().filter(node -> !node.isBackward && node.inputs().size() > 1).toList();
    if (forward.isEmpty() || parameter.outputs.get(0).isScalar()) {
      readers.stream().limit(1).forEach(reader -> tie(parameter, reader));
      return;
    }
    int first = forward.stream().mapToInt(this::depth).min().orElseThrow();
    boolean isShared =
        forward.stream().anyMatch(node -> depth(node) != first || node.parts != parameter.parts);
    for (Node reader : readers) {
      if (!isShared || (!reader.isBackward && depth(reader) <= first)) {
        tie(parameter, reader);
      }
    }
  }

  /** A gradient's loop may see the weights only in what the forward loop has stacked for it. */
  private void holdWithForwardLoop(Node loop) {
    loop.inputs().stream()
        .filter(in -> in.isStacked && in.producer.isLayerLoop() && !in.producer.isBackward)
        .max(Comparator.comparingDouble(stack -> stack.bytes))
        .ifPresent(stack -> tie(stack.producer, loop));
  }

  /** Returns whether a node only puts one tensor into another form. */
  private static boolean isCast(Node node) {
    ShardingRole role = node.role();
    return node.inputs().size() == 1
        && node.outputs.size() == 1
        && (role.isElementwise() || role == ShardingRole.TRANSPOSE || node.kind == Node.Kind.STATE);
  }

  /** Ties two nodes layer by layer, or a whole one to the first layer of the other. */
  private void tie(Node holder, Node reader) {
    if (holder.parts == reader.parts) {
      for (int part = 0; part < holder.parts; part++) {
        groups.union(holder.firstTask + part, reader.firstTask + part);
      }
    } else if (holder.parts == 1 && !reader.isBackward) {
      groups.union(holder.firstTask, reader.firstTask);
    }
  }
}
