package dev.settle.planning.programs;

import dev.settle.graph.Type;
import dev.settle.graph.algo.BreadthFirst;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Tells the backward pass of a training step, with the update that follows it, from the rest. */
final class BackwardPass {
  /** A gradient takes about twice the work of its function, so the loss is well under this. */
  private static final double MOST_FORWARD_SHARE = 0.6;

  private static final double LEAST_FORWARD_SHARE = 0.15;

  private BackwardPass() {}

  /** Marks the nodes, and returns what the user should know about how that was done. */
  static Optional<String> mark(List<Node> nodes, List<Buffer> results) {
    if (nodes.stream().anyMatch(node -> node.isBackward)) {
      for (Node node : nodes) {
        node.isBackward |= node.inputs().stream().anyMatch(input -> input.producer.isBackward);
      }
      nodes.stream().filter(BackwardPass::sumsGradients).forEach(state -> state.isBackward = true);
      return Optional.empty();
    }
    boolean hasNames =
        nodes.stream().anyMatch(node -> !node.work.isEmpty() && node.source.name().isPresent());
    if (hasNames || !returnsLikeItsWeights(nodes, results)) {
      return Optional.empty();
    }
    Set<Node> forward = leadingToLoss(nodes, results);
    if (forward.isEmpty()) {
      return Optional.of(
          "The text has no locations, so all counts as a forward pass. For a training step, print"
              + " it with as_text(debug_info=True).");
    }
    nodes.forEach(
        node -> node.isBackward = node.kind != Node.Kind.PARAMETER && !forward.contains(node));
    return Optional.of(
        "The text has no locations, so the forward pass is taken to be what the returned loss"
            + " needs. Print it with as_text(debug_info=True) for Python names and lines.");
  }

  /** Returns whether a loop carries a value for the backward pass alone, as over microbatches. */
  private static boolean sumsGradients(Node node) {
    return node.kind == Node.Kind.STATE
        && node.outputs.get(0).readers.stream().allMatch(reader -> reader.isBackward)
        && node.successor != null
        && node.successor.isBackward;
  }

  /** Marks the elementwise ops on arguments alone that only the backward pass waits for. */
  static void markEarlyUpdates(List<Node> nodes) {
    Set<Node> onArguments = new HashSet<>();
    for (Node node : nodes) {
      if (node.kind == Node.Kind.PARAMETER
          || (node.role().isElementwise()
              && node.inputs().stream().allMatch(in -> onArguments.contains(in.producer)))) {
        onArguments.add(node);
      }
    }
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Node node = nodes.get(i);
      if (node.kind == Node.Kind.OP && !node.isBackward && onArguments.contains(node)) {
        List<Node> readers = node.outputs.stream().flatMap(out -> out.readers.stream()).toList();
        node.isEarlyUpdate =
            !readers.isEmpty() && readers.stream().allMatch(r -> r.isBackward || r.isEarlyUpdate);
      }
    }
  }

  /** A training step returns new weights or their gradients. */
  private static boolean returnsLikeItsWeights(List<Node> nodes, List<Buffer> results) {
    Set<Type> weights = new HashSet<>();
    for (Node node : nodes) {
      if (node.kind == Node.Kind.PARAMETER && !node.outputs.get(0).isScalar()) {
        weights.add(node.outputs.get(0).type);
      }
    }
    return results.stream().anyMatch(result -> weights.contains(result.type));
  }

  /** Returns the nodes that the scalar results need, but for those that need the gradients. */
  private static Set<Node> leadingToLoss(List<Node> nodes, List<Buffer> results) {
    double all = nodes.stream().mapToDouble(Node::operations).sum();
    Set<Node> forward = new HashSet<>();
    for (Buffer result : results) {
      if (result.isScalar()) {
        Set<Node> needed = ancestors(result.producer);
        if (operations(nodes, needed) <= MOST_FORWARD_SHARE * all) {
          forward.addAll(needed);
        }
      }
    }
    return operations(nodes, forward) > LEAST_FORWARD_SHARE * all ? forward : Set.of();
  }

  private static double operations(List<Node> nodes, Set<Node> chosen) {
    return nodes.stream().filter(chosen::contains).mapToDouble(Node::operations).sum();
  }

  private static Set<Node> ancestors(Node last) {
    return BreadthFirst.reachable(
        List.of(last),
        node ->
            Stream.concat(
                    node.inputs().stream().map(in -> in.producer),
                    Stream.ofNullable(node.successor))
                .toList());
  }
}
