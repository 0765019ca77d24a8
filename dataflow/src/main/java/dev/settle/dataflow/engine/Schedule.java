package dev.settle.dataflow.engine;

import dev.settle.graph.algo.DepthFirst;
import dev.settle.graph.algo.IntGraph;
import dev.settle.graph.algo.StrongComponents;
import java.util.BitSet;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The order in which to visit variables: strongly connected components in topological order, and
 * the members of each in reverse postorder. A variable's place in that order is its
 * <em>position</em>.
 */
public final class Schedule {
  private final IntGraph inputs;
  private final int[] order;
  private final BitSet cyclic;
  private final BitSet cycleStarts;
  private final BitSet heads = new BitSet();

  /** The positions that read a later one, or a join node of their own cycle. */
  private final BitSet lookingBack = new BitSet();

  // A solve of an acyclic graph needs neither of these.
  private volatile int @Nullable [] positions;
  private volatile @Nullable IntGraph readers;

  private Schedule(IntGraph inputs, int[] order, BitSet cyclic, BitSet cycleStarts) {
    this.inputs = inputs;
    this.order = order;
    this.cyclic = cyclic;
    this.cycleStarts = cycleStarts;
  }

  /** Returns the position of each variable. It is not a copy. */
  private int[] positions() {
    int[] known = positions;
    if (known == null) {
      known = new int[order.length];
      for (int position = 0; position < order.length; position++) {
        known[order[position]] = position;
      }
      positions = known;
    }
    return known;
  }

  /** Orders the variables of a system, given a graph that lists what each one reads. */
  static Schedule of(IntGraph inputs, EquationSystem system) {
    StrongComponents found = new StrongComponents(inputs, system::inFlowOrder);
    Schedule schedule = new Schedule(inputs, found.order(), found.cyclic(), found.cycleStarts());
    if (!found.cyclic().isEmpty()) {
      schedule.sortCycles(system);
    }
    return schedule;
  }

  private void sortCycles(EquationSystem system) {
    IntGraph next = inputs.reversed(variable -> variable);
    int start = nextCycle(0);
    while (start < size()) {
      int end = cycleEnd(start);
      sortCycle(next, start, end, system::inFlowOrder);
      findHeads(start, end, system);
      start = nextCycle(end);
    }
  }

  /** Returns a schedule that treats the whole graph as one component, in a random order. */
  Schedule shuffled(long seed, EquationSystem system) {
    IntArrayList variables = new IntArrayList(order.clone());
    variables.shuffleThis(new Random(seed));
    Schedule shuffled = new Schedule(inputs, variables.toArray(), new BitSet(), new BitSet());
    if (size() > 0) {
      shuffled.cyclic.set(0, size());
      shuffled.cycleStarts.set(0);
      shuffled.findHeads(0, size(), system);
    }
    return shuffled;
  }

  /** Searches from the member that comes first in the flow, so a loop is cut at its header. */
  private void sortCycle(IntGraph next, int start, int end, IntUnaryOperator rank) {
    int[] positions = positions();
    int unseen = -1;
    int root = order[start];
    for (int position = start; position < end; position++) {
      if (rank.applyAsInt(order[position]) < rank.applyAsInt(root)) {
        root = order[position];
      }
      positions[order[position]] = unseen;
    }
    IntArrayList path = IntArrayList.newListWith(root);
    IntArrayList edges = IntArrayList.newListWith(next.start(root));
    positions[root] = start;
    int free = end;
    while (path.notEmpty()) {
      int top = path.size() - 1;
      int variable = path.get(top);
      int edge = edges.get(top);
      if (edge == next.end(variable)) {
        path.removeAtIndex(top);
        edges.removeAtIndex(top);
        order[--free] = variable;
        positions[variable] = free;
      } else {
        edges.set(top, edge + 1);
        int reader = next.neighbour(edge);
        if (positions[reader] == unseen) {
          positions[reader] = start;
          path.add(reader);
          edges.add(next.start(reader));
        }
      }
    }
  }

  /** Every cycle has an edge that runs against the order. One end of each such edge is a head. */
  private void findHeads(int start, int end, EquationSystem system) {
    int[] positions = positions();
    for (int position = start; position < end; position++) {
      int variable = order[position];
      for (int edge = inputs.start(variable); edge < inputs.end(variable); edge++) {
        int input = inputs.neighbour(edge);
        // A join node cannot be widened, so the variables that read it stand in for it.
        if (positions[input] >= (system.isJoinNode(input) ? start : position)) {
          lookingBack.set(position);
          if (!system.isJoinNode(variable)) {
            heads.set(positions[betterHead(input, variable, system)]);
          }
        }
      }
    }
    if (IntStream.range(start, end).anyMatch(position -> system.isSigma(order[position]))) {
      moveHeadsToMerges(start, end, system);
    }
  }

  /**
   * Widening a sigma node, or what is computed from one, would undo its guard. So each head where
   * no paths merge is replaced by its inputs, which cut the same cycles, back to where they do
   * merge.
   */
  private void moveHeadsToMerges(int start, int end, EquationSystem system) {
    IntGraph unmerged =
        IntGraph.of(
            end - start,
            end - start,
            (member, row) -> {
              int variable = order[start + member];
              if (!system.mergesPaths(variable) || system.isJoinNode(variable)) {
                IntStream.of(inputs.neighbours(variable))
                    .map(input -> position(input) - start)
                    .filter(input -> input >= 0)
                    .forEach(row::add);
              }
            });
    // A cycle on which no paths merge is widened all round, since nothing else would cut it.
    StrongComponents components = new StrongComponents(unmerged, member -> member);
    BitSet kept = new BitSet();
    components.cyclic().stream().forEach(position -> kept.set(components.order()[position]));
    int[] oldHeads = heads.get(start, end).stream().toArray();
    for (int member : new DepthFirst(unmerged, oldHeads).preorder()) {
      int variable = order[start + member];
      boolean canWiden = !system.isSigma(variable) && !system.isJoinNode(variable);
      heads.set(start + member, canWiden && (system.mergesPaths(variable) || kept.get(member)));
    }
  }

  private static int betterHead(int input, int reader, EquationSystem system) {
    return system.mergesPaths(reader) || system.isJoinNode(input) ? reader : input;
  }

  /** Returns, for each position, the positions that read it. */
  IntGraph readers() {
    IntGraph known = readers;
    if (known == null) {
      known = inputs.reversed(this::position);
      readers = known;
    }
    return known;
  }

  IntGraph inputs() {
    return inputs;
  }

  int position(int variable) {
    return positions()[variable];
  }

  /** Returns the first position from this one on that may read a later one, or the size. */
  int nextLookingBack(int position) {
    int next = lookingBack.nextSetBit(position);
    return next < 0 ? size() : next;
  }

  int size() {
    return order.length;
  }

  /** Returns the variable at each position. It is not a copy. */
  int[] order() {
    return order;
  }

  int variable(int position) {
    return order[position];
  }

  boolean isHead(int position) {
    return heads.get(position);
  }

  boolean isCyclic(int position) {
    return cyclic.get(position);
  }

  /** Returns the first position at or after {@code position} that starts a cycle, or the size. */
  int nextCycle(int position) {
    int start = cycleStarts.nextSetBit(position);
    return start < 0 ? size() : start;
  }

  /** Returns the first position of the component that holds a cyclic position. */
  int cycleStart(int position) {
    return cycleStarts.previousSetBit(position);
  }

  /** Returns the position after the last of the component that starts at {@code start}. */
  int cycleEnd(int start) {
    int next = nextCycle(start + 1);
    return cyclic.get(next - 1) ? next : cyclic.nextClearBit(start);
  }
}
