package dev.settle.dataflow;

import java.util.Arrays;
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
  private final Digraph inputs;
  private final IntPredicate junctions;
  private final int[] order;
  private final BitSet cyclic;
  private final BitSet cycleStarts;
  private final BitSet heads = new BitSet();

  /** A solve of an acyclic graph never needs these. */
  private volatile @Nullable Readers readers;

  /** Who reads each node, and where each node stands. */
  record Readers(Digraph of, IntArrayList positions) {}

  private Schedule(
      Digraph inputs, IntPredicate junctions, int[] order, BitSet cyclic, BitSet cycleStarts) {
    this.inputs = inputs;
    this.junctions = junctions;
    this.order = order;
    this.cyclic = cyclic;
    this.cycleStarts = cycleStarts;
  }

  /**
   * Orders the nodes of a graph that lists what each node reads.
   *
   * @param junctions the nodes that only pass on word of a change; see {@link Terms}
   */
  static Schedule of(Digraph inputs, Direction direction, IntPredicate junctions) {
    Components found = new Components(inputs, direction);
    Schedule schedule =
        new Schedule(inputs, junctions, found.order, found.cyclic, found.cycleStarts);
    int start = schedule.nextCycle(0);
    while (start < schedule.size()) {
      int end = schedule.cycleEnd(start);
      schedule.sortCycle(start, end, direction);
      schedule.findHeads(start, end);
      start = schedule.nextCycle(end);
    }
    return schedule;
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
  private void sortCycle(int start, int end, Direction direction) {
    Digraph next = readers().of();
    IntArrayList positions = readers().positions();
    int[] members = Arrays.copyOfRange(order, start, end);
    Arrays.sort(members);
    int root = members[direction == Direction.FORWARD ? 0 : members.length - 1];
    int unseen = -1;
    for (int member : members) {
      positions.set(member, unseen);
    }
    IntArrayList path = IntArrayList.newListWith(root);
    IntArrayList edges = IntArrayList.newListWith(next.start(root));
    positions.set(root, start);
    int free = end;
    while (path.notEmpty()) {
      int top = path.size() - 1;
      int node = path.get(top);
      int edge = edges.get(top);
      if (edge == next.end(node)) {
        path.removeAtIndex(top);
        edges.removeAtIndex(top);
        order[--free] = node;
        positions.set(node, free);
      } else {
        edges.set(top, edge + 1);
        int reader = next.neighbour(edge);
        if (positions.get(reader) == unseen) {
          positions.set(reader, start);
          path.add(reader);
          edges.add(next.start(reader));
        }
      }
    }
  }

  /** Every cycle has an edge that runs against the order. A head is the target of one. */
  private void findHeads(int start, int end) {
    IntArrayList positions = readers().positions();
    for (int position = start; position < end; position++) {
      int node = order[position];
      for (int edge = inputs.start(node); edge < inputs.end(node); edge++) {
        int input = inputs.neighbour(edge);
        // A junction cannot be widened, so the nodes that read it stand in for it.
        if (positions.get(input) >= (junctions.test(input) ? start : position)) {
          heads.set(position, !junctions.test(node));
        }
      }
    }
  }

  Readers readers() {
    Readers known = readers;
    if (known == null) {
      int[] positions = new int[size()];
      for (int position = 0; position < positions.length; position++) {
        positions[order[position]] = position;
      }
      known = new Readers(inputs.reversed(), new IntArrayList(positions));
      readers = known;
    }
    return known;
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
