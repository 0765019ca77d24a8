package dev.settle.planning.programs;

import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.sharding.source.Source;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Inlines one loop. A loop over layers, as {@code lax.scan} makes of stacked weights, becomes one
 * node with a part for each trip, so that a stage can end between two layers. Any other keeps one
 * copy of its body, whose times and transfers are multiplied by the trips.
 */
final class LoopInliner {
  private static final int MOST_LAYERS = 1024;

  private final Inliner inliner;
  private final Op loop;
  private final Frame outer;
  private final long trips;
  private final boolean isCounted;
  private final int start;

  /** The loop's values as a trip starts. One that no trip changes is the operand itself. */
  private final List<@Nullable Buffer> state = new ArrayList<>();

  private final BitSet changes = new BitSet();

  LoopInliner(Inliner inliner, Op loop, Frame outer) {
    this.inliner = inliner;
    this.loop = loop;
    this.outer = outer;
    OptionalLong known = inliner.loopTrips.of(loop);
    isCounted = known.isPresent();
    trips = known.orElse(Guesses.ASSUMED_TRIPS);
    start = inliner.nodes.size();
  }

  void inline() {
    if (!isCounted) {
      inliner.guesses.unboundedLoops.add(loop);
    }
    Source source = inliner.source(loop, outer);
    Frame frame = outer.region(Inliner.name(loop, outer), source, (double) trips, 1);
    Region body = loop.region(loop.regions().size() - 1);
    for (Value argument : body.entry().arguments()) {
      Buffer initial = outer.get(loop.operand(argument.index()));
      if (body.exits().stream().allMatch(exit -> exit.operand(argument.index()).equals(argument))) {
        state.add(initial);
      } else {
        Node node = inliner.add(Node.Kind.STATE, frame.prefix() + argument, source, frame);
        node.operands.add(initial);
        state.add(new Buffer(node, argument.type(), frame.copies()));
        changes.set(argument.index());
      }
    }
    List<@Nullable Buffer> next = List.of();
    for (Region region : loop.regions()) {
      frame.bind(region.entry().arguments(), state);
      next = inliner.run(region, frame);
    }
    if (!collapseIfOverLayers(next)) {
      keepBody(next);
    }
  }

  private void keepBody(List<@Nullable Buffer> next) {
    outer.bind(loop.results(), next);
    for (int i : changes.stream().toArray()) {
      Buffer before = state.get(i);
      Buffer after = next.get(i);
      if (before != null && after != null && !before.isScalar()) {
        before.producer.successor = after.producer;
      }
    }
  }

  /** A loop is over layers if it works through stacks that outweigh all else that it reads. */
  private boolean collapseIfOverLayers(List<@Nullable Buffer> next) {
    if (!isCounted || trips < 2 || trips > MOST_LAYERS) {
      return false;
    }
    Set<Node> members = new HashSet<>(inliner.since(start));
    Map<Buffer, Boolean> isOnlySliced = new LinkedHashMap<>();
    for (Node node : inliner.since(start)) {
      for (int i = 0; node.kind != Node.Kind.STATE && i < node.operands.size(); i++) {
        Buffer read = node.operands.get(i);
        if (read != null && (!members.contains(read.producer) || state.contains(read))) {
          isOnlySliced.merge(read, i == 0 && touchesOneRow(node, read), Boolean::logicalAnd);
        }
      }
    }
    Set<Buffer> stacks = new LinkedHashSet<>();
    double balance = 0;
    for (Map.Entry<Buffer, Boolean> read : isOnlySliced.entrySet()) {
      if (read.getValue()) {
        stacks.add(read.getKey());
        balance += read.getKey().bytes;
      } else if (!members.contains(read.getKey().producer)) {
        balance -= read.getKey().bytes;
      }
    }
    if (balance <= 0) {
      return false;
    }
    Node node = inliner.collapse(start, loop, outer, next, inliner.workSince(start));
    node.parts = (int) trips;
    stacks.forEach(stack -> stack.isStacked = true);
    outer.bind(loop.results(), state);
    for (int i : changes.stream().toArray()) {
      Buffer initial = outer.get(loop.operand(i));
      if (initial != null && !isOnlySliced.containsKey(initial)) {
        node.initial.add(initial);
      }
      Buffer result = new Buffer(node, loop.result(i).type(), outer.copies());
      result.isStacked = stacks.contains(state.get(i));
      outer.bind(loop.result(i), result);
    }
    return true;
  }

  private boolean touchesOneRow(Node node, Buffer stack) {
    Op op = node.op;
    if (op == null || node.role() != ShardingRole.DYNAMIC_SLICE) {
      return false;
    }
    boolean writes = op.result(0).type().equals(op.operand(0).type());
    Type row = writes ? op.operand(1).type() : op.result(0).type();
    return Buffer.rows(stack.type) == trips
        && Buffer.rows(op.operand(0).type()) == trips
        && Buffer.rows(row) == 1;
  }
}
