package dev.settle.dataflow;

import dev.settle.graph.algo.IntGraph;
import dev.settle.graph.algo.StrongComponents;
import java.util.BitSet;
import java.util.Random;
import java.util.function.IntPredicate;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The order in which to visit nodes: strongly connected components in topological order, and the
 * members of each in reverse postorder. A node's place in that order is its <em>position</em>.
 */
final class Schedule {
  private final IntGraph inputs;
  private final IntPredicate junctions;
  private final int[] order;
  private final BitSet cyclic;
  private final BitSet cycleStarts;
  private final BitSet heads = new BitSet();

  /** The heads, and the junctions that read a later node. */
  private final BitSet lookingBack = new BitSet();

  private final int[] positions;

  /** A solve of an acyclic graph never needs this. */
  private volatile @Nullable IntGraph readers;

  private Schedule(
      IntGraph inputs, IntPredicate junctions, int[] order, BitSet cyclic, BitSet cycleStarts) {
    this.inputs = inputs;
    this.junctions = junctions;
    this.order = order;
    this.cyclic = cyclic;
    this.cycleStarts = cycleStarts;
    this.positions = new int[order.length];
    for (int position = 0; position < order.length; position++) {
      positions[order[position]] = position;
    }
  }

  /**
   * Orders the nodes of a graph that lists what each node reads.
   *
   * @param junctions the nodes that only pass on word of a change; see {@link Terms}
   */
  static Schedule of(IntGraph inputs, Direction direction, IntPredicate junctions) {
    int last = inputs.size() - 1;
    StrongComponents found =
        new StrongComponents(inputs, i -> direction == Direction.FORWARD ? i : last - i);
    Schedule schedule =
        new Schedule(inputs, junctions, found.order(), found.cyclic(), found.cycleStarts());
    if (!found.cyclic().isEmpty()) {
      schedule.sortCycles(direction);
    }
    return schedule;
  }

  private void sortCycles(Direction direction) {
    IntGraph next = inputs.reversed(node -> node);
    int start = nextCycle(0);
    while (start < size()) {
      int end = cycleEnd(start);
      sortCycle(next, start, end, direction);
      findHeads(start, end);
      start = nextCycle(end);
    }
  }

  /** Returns a schedule that treats the whole graph as one component, in a random order. */
  Schedule shuffled(long seed) {
    IntArrayList nodes = new IntArrayList(order.clone());
    nodes.shuffleThis(new Random(seed));
    Schedule shuffled =
        new Schedule(inputs, junctions, nodes.toArray(), new BitSet(), new BitSet());
    if (size() > 0) {
      shuffled.cyclic.set(0, size());
      shuffled.cycleStarts.set(0);
      shuffled.findHeads(0, size());
    }
    return shuffled;
  }

  /** Searches from the member that comes first in the text, so a loop is cut at its header. */
  private void sortCycle(IntGraph next, int start, int end, Direction direction) {
    int unseen = -1;
    int first = order[start];
    int last = first;
    for (int position = start; position < end; position++) {
      first = Math.min(first, order[position]);
      last = Math.max(last, order[position]);
      positions[order[position]] = unseen;
    }
    int root = direction == Direction.FORWARD ? first : last;
    IntArrayList path = IntArrayList.newListWith(root);
    IntArrayList edges = IntArrayList.newListWith(next.start(root));
    positions[root] = start;
    int free = end;
    while (path.notEmpty()) {
      int top = path.size() - 1;
      int node = path.get(top);
      int edge = edges.get(top);
      if (edge == next.end(node)) {
        path.removeAtIndex(top);
        edges.removeAtIndex(top);
        order[--free] = node;
        positions[node] = free;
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

  /** Every cycle has an edge that runs against the order. A head is the target of one. */
  private void findHeads(int start, int end) {
    for (int position = start; position < end; position++) {
      int node = order[position];
      for (int edge = inputs.start(node); edge < inputs.end(node); edge++) {
        int input = inputs.neighbour(edge);
        // A junction cannot be widened, so the nodes that read it stand in for it.
        if (positions[input] >= (junctions.test(input) ? start : position)) {
          heads.set(position, !junctions.test(node));
          lookingBack.set(position);
        }
      }
    }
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

  int position(int node) {
    return positions[node];
  }

  /** Returns the first position from this one on that may read a later one, or the size. */
  int nextLookingBack(int position) {
    int next = lookingBack.nextSetBit(position);
    return next < 0 ? size() : next;
  }

  int size() {
    return order.length;
  }

  int node(int position) {
    return order[position];
  }

  boolean isJunction(int node) {
    return junctions.test(node);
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
