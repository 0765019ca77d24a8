package dev.settle.graph.flow;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import dev.settle.graph.algo.DepthFirst;
import dev.settle.graph.algo.IntGraph;
import dev.settle.graph.algo.TopologicalOrder;
import dev.settle.graph.flow.FlowEdge.Jump;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;

/**
 * The order of the ops of a block that {@linkplain Edges#runsOnArrival runs on arrival}, such as a
 * dataflow graph. Only data and control edges order such ops: their positions mean nothing. Ops are
 * numbered by their place in {@link #ops}.
 */
public final class ExecutionOrder {
  private final List<Op> ops = new ArrayList<>();
  private final ObjectIntHashMap<Op> places = new ObjectIntHashMap<>();
  private final IntGraph awaited;
  private final BitSet conditional = new BitSet();
  private final BitSet repeating = new BitSet();
  private final int neededCount;

  /** The edges between a block's ops, which are numbered by position. */
  private static final class Dependencies {
    final List<Op> ops;
    final ObjectIntHashMap<Op> positions = new ObjectIntHashMap<>();

    /** From each op to those that it may get an input from, less the back edges of loops. */
    final IntGraph inputs;

    final BitSet switches = new BitSet();
    final BitSet merges = new BitSet();
    final BitSet loopHeads = new BitSet();

    Dependencies(Block block, FlowGraph flows) {
      ops = block.ops();
      ops.forEach(op -> positions.put(op, positions.size()));
      inputs = IntGraph.of(ops.size(), 2 * ops.size(), this::addInputs);
      for (int position = 0; position < ops.size(); position++) {
        Op op = ops.get(position);
        Optional<Flow.Declared> flow = flows.declaredBy(op);
        switches.set(position, op.has(Trait.SWITCH));
        merges.set(position, flow.flatMap(Flow.Declared::sufficientInputs).isPresent());
        for (Jump jump : flow.map(Flow::jumps).orElse(List.of())) {
          if (jump.source() != op && positions.containsKey(jump.source())) {
            loopHeads.set(position);
          }
        }
      }
    }

    private void addInputs(int position, IntArrayList row) {
      for (Op inner : ops.get(position).preOrder()) {
        for (Value operand : inner.operands()) {
          int source = positions.getIfAbsent(operand.owner(), position);
          if (source != position) {
            row.add(source);
          }
        }
      }
    }
  }

  private ExecutionOrder(Block block, FlowGraph flows) {
    Dependencies edges = new Dependencies(block, flows);
    int last = edges.ops.size() - 1;
    int[] roots = IntStream.range(0, last).toArray();
    DepthFirst needed = new DepthFirst(edges.inputs, last);
    IntArrayList sorted = new IntArrayList(new DepthFirst(edges.inputs, roots).postorder());
    sorted.remove(last);
    IntArrayList order = sorted.select(needed::reaches);
    neededCount = order.size();
    order.withAll(sorted.reject(needed::reaches)).add(last);
    order.forEach(position -> places.put(edges.ops.get(position), places.size()));
    order.forEach(position -> ops.add(edges.ops.get(position)));
    int[] placeOf = TopologicalOrder.positions(order.toArray());
    awaited =
        IntGraph.of(
            ops.size(),
            2 * ops.size(),
            (place, row) -> {
              int position = order.get(place);
              for (int input : edges.inputs.neighbours(position)) {
                if (placeOf[input] < place && !edges.merges.get(position)) {
                  row.add(placeOf[input]);
                }
              }
            });
    for (int place = 0; place <= last; place++) {
      int position = order.get(place);
      repeating.set(place, edges.loopHeads.get(position));
      for (int input : edges.inputs.neighbours(position)) {
        if (edges.switches.get(input) || conditional.get(placeOf[input])) {
          conditional.set(place);
        }
        // An input that comes later closes a cycle, as in the loops of a GraphDef.
        if (placeOf[input] > place) {
          repeating.set(place);
        }
      }
    }
    spreadRepetition(edges, order);
  }

  /** Whatever a cycle feeds may run once for each iteration, so every member marks its readers. */
  private void spreadRepetition(Dependencies edges, IntArrayList order) {
    int[] members = repeating.stream().map(order::get).toArray();
    DepthFirst fed = new DepthFirst(edges.inputs.reversed(position -> position), members);
    for (int place = 0; place < ops.size() - 1; place++) {
      repeating.set(place, fed.reaches(order.get(place)));
    }
    repeating.clear(ops.size() - 1);
    conditional.clear(ops.size() - 1);
  }

  /** Returns the order of a block that has at least its terminator. */
  public static ExecutionOrder of(Block block) {
    return new ExecutionOrder(block, FlowGraph.of(block.graph()));
  }

  /**
   * Returns one order in which the ops may run: each after its inputs, and otherwise by position,
   * except that those which the terminator needs come before the rest. The terminator is last.
   */
  public List<Op> ops() {
    return Collections.unmodifiableList(ops);
  }

  /** Returns the number of an op of the block. */
  public int placeOf(Op op) {
    return places.getOrThrow(op);
  }

  /**
   * Returns the earlier ops that must have finished before an op starts. An op that needs only one
   * of its inputs waits for none of them for certain.
   */
  public int[] awaitedBy(int place) {
    return awaited.neighbours(place);
  }

  /** Returns whether the block may end without waiting for the op, which may then never run. */
  public boolean isOptional(int place) {
    return place >= neededCount && place < ops.size() - 1;
  }

  /** Returns whether the op comes after a switch, which may send its value the other way. */
  public boolean isConditional(int place) {
    return conditional.get(place);
  }

  /** Returns whether the op is in a loop or after one, and so is taken to run many times. */
  public boolean mayRepeat(int place) {
    return repeating.get(place);
  }
}
