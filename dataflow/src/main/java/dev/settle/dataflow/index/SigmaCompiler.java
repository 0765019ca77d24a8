package dev.settle.dataflow.index;

import dev.settle.dataflow.index.GuardedBlocks.Scope;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.flow.FlowEdge.Jump;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.fold.Condition;
import dev.settle.graph.fold.Copies;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Gives a value a node of its own wherever a guard may narrow it: a <em>sigma node</em>, as in
 * static single information form. There is one only if something reads it, so a guard adds at most
 * one for each source of its condition, and one for each value that its jump carries.
 */
final class SigmaCompiler {
  /**
   * Under a guard, in one context. {@code point} is open when the guard holds, and is the point of
   * no other place.
   */
  private record Place(CallContext context, Op branch, Condition condition, int point) {}

  private record Sigma(Place place, Value value, int node) {}

  private final Index index;

  /** Null if no analysis refines. */
  private final @Nullable GuardedBlocks guarded;

  /** The nodes of each place by its point, and then by their values. */
  private final Map<Integer, Map<Value, Integer>> nodes = new HashMap<>();

  private final Deque<Sigma> withoutTerms = new ArrayDeque<>();

  SigmaCompiler(Index index, @Nullable GuardedBlocks guarded) {
    this.index = index;
    this.guarded = guarded;
  }

  /** Lets the ops of a block read their operands as the guards around them leave those. */
  void refineOperands(CallContext context, Block block) {
    OpInstances instances = index.instances();
    for (Op op : block) {
      for (int i = 0; i < op.operandCount(); i++) {
        if (guarded != null && guarded.narrows(op.operand(i))) {
          int port = instances.operandPort(context.instance(op), i);
          instances.setReadNode(port, nodeAt(context, op.operand(i), op));
        }
      }
    }
  }

  /** Returns the node that stands for a value at an op. */
  int nodeAt(CallContext context, Value value, Op op) {
    Optional<Scope> found =
        guarded == null ? Optional.empty() : guarded.innermost(value, op.block());
    if (found.isEmpty()) {
      return context.node(value);
    }
    Scope scope = found.get();
    int point = context.point(scope.entry());
    return node(new Place(context, scope.jump().source(), scope.condition(), point), value);
  }

  /** Returns the node that stands for each value as a jump carries it. */
  ToIntFunction<Value> nodesAlong(CallContext sender, Jump jump, int point) {
    if (guarded == null || jump.carries().isEmpty() || !GuardedBlocks.testsAtStart(jump)) {
      return value -> nodeAt(sender, value, jump.source());
    }
    Condition condition = Condition.of((Guard.Test) jump.guard());
    Place place = new Place(sender, jump.source(), condition, point);
    return value ->
        condition.narrows(Copies.origin(value))
            ? node(place, value)
            : nodeAt(sender, value, jump.source());
  }

  private int node(Place place, Value value) {
    Map<Value, Integer> ofPlace = nodes.computeIfAbsent(place.point(), unused -> new HashMap<>());
    Integer node = ofPlace.get(value);
    if (node == null) {
      node = index.addNode(value, place.context());
      ofPlace.put(value, node);
      withoutTerms.add(new Sigma(place, value, node));
    }
    return node;
  }

  /** Adds the term of each sigma node. That may call for more of them, under guards further out. */
  void addTerms() {
    Map<Integer, IntArrayList> sourceNodes = new HashMap<>();
    while (!withoutTerms.isEmpty()) {
      Sigma sigma = withoutTerms.removeFirst();
      Place place = sigma.place();
      index.add(
          new EdgeTerm.Sigma(
              place.branch(),
              sigma.value(),
              place.condition(),
              sourceNodes.computeIfAbsent(place.point(), unused -> sourceNodes(place)),
              nodeAt(place.context(), sigma.value(), place.branch()),
              sigma.node(),
              place.point()));
    }
  }

  private IntArrayList sourceNodes(Place place) {
    IntArrayList sources = new IntArrayList();
    for (Value source : place.condition().sources()) {
      sources.add(nodeAt(place.context(), source, place.branch()));
    }
    return sources;
  }
}
