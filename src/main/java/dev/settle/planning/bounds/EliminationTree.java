package dev.settle.planning.bounds;

import dev.settle.planning.units.Hypergraph;
import dev.settle.planning.units.WorkLimit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;

/**
 * The order in which a dynamic programme decides, for each unit, whether one device holds it:
 * Dechter's mini-bucket elimination, taking the unit with the fewest neighbours first.
 *
 * <p>Each node stands for a table over the units of its <em>scope</em>. Bit i of a <em>state</em>
 * says whether the device holds unit i of the scope. Where a scope would be too wide, parts of the
 * graph decide a unit each for itself, and a net keeps only some pins. Both can only lower a load.
 */
final class EliminationTree {
  private static final int WIDEST_SCOPE = 8;
  private static final int MOST_PINS = 6;

  /** A table. Nodes name their children by their places in {@link #nodes}. */
  sealed interface Node {
    int[] scope();
  }

  /** The time and the prize of the one unit in its scope. */
  @SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
  record Unit(int[] scope) implements Node {}

  /** The cost of a net, which is due if the device holds some of the scope but not all. */
  @SuppressWarnings("ArrayRecordComponent")
  record Net(int[] scope, int net) implements Node {}

  /** The sum of two tables, with the state of each for every state of this one. */
  @SuppressWarnings("ArrayRecordComponent")
  record Join(int[] scope, int left, int[] leftState, int right, int[] rightState)
      implements Node {}

  /** The better choice for the unit at {@code bit} of the child's scope. */
  @SuppressWarnings("ArrayRecordComponent")
  record Choice(int[] scope, int child, int bit) implements Node {
    int childState(int state, int held) {
      int low = state & ((1 << bit) - 1);
      return (state - low) << 1 | held << bit | low;
    }
  }

  /** Every node, after its children. The last is the root, whose scope is empty. */
  final List<Node> nodes = new ArrayList<>();

  /** For each unit, the nodes that have it in scope and no parent yet. */
  private final IntArrayList[] buckets;

  private EliminationTree(int units) {
    buckets = new IntArrayList[units];
    Arrays.setAll(buckets, unit -> new IntArrayList());
  }

  /**
   * Returns the tree of the chosen nets, their pins and the chosen units, or nothing if the work
   * runs out or nothing is chosen.
   */
  static Optional<EliminationTree> of(
      Hypergraph hypergraph, IntPredicate units, IntPredicate nets, WorkLimit workLimit) {
    EliminationTree tree = new EliminationTree(hypergraph.ofUnit.length);
    for (int net = 0; net < hypergraph.pins.length; net++) {
      if (nets.test(net)) {
        int[] pins = hypergraph.pins[net];
        tree.open(tree.add(new Net(Arrays.copyOf(pins, Math.min(pins.length, MOST_PINS)), net)));
      }
    }
    for (int unit = 0; unit < tree.buckets.length; unit++) {
      if (units.test(unit) || tree.buckets[unit].notEmpty()) {
        tree.open(tree.add(new Unit(new int[] {unit})));
      }
    }
    boolean whole = !tree.nodes.isEmpty() && tree.eliminateAll(workLimit);
    return whole ? Optional.of(tree) : Optional.empty();
  }

  /** Returns the units in the order of the leaves, in which neighbours are mostly close. */
  int[] units() {
    IntArrayList units = new IntArrayList();
    IntArrayList stack = IntArrayList.newListWith(nodes.size() - 1);
    while (stack.notEmpty()) {
      Node node = nodes.get(stack.removeAtIndex(stack.size() - 1));
      if (node instanceof Join join) {
        stack.addAll(join.left(), join.right());
      } else if (node instanceof Choice choice) {
        stack.add(choice.child());
      } else if (node instanceof Unit) {
        units.add(node.scope()[0]);
      }
    }
    return units.toArray();
  }

  private boolean eliminateAll(WorkLimit workLimit) {
    int[] degree = new int[buckets.length];
    TreeSet<Integer> queue =
        new TreeSet<>(Comparator.<Integer>comparingInt(u -> degree[u]).thenComparingInt(u -> u));
    for (int unit = 0; unit < degree.length; unit++) {
      if (buckets[unit].notEmpty()) {
        degree[unit] = neighbours(unit).length;
        queue.add(unit);
      }
    }
    IntArrayList finished = new IntArrayList();
    while (!queue.isEmpty() && !workLimit.exhausted()) {
      int unit = queue.first();
      int[] neighbours = neighbours(unit);
      eliminate(unit, finished);
      for (int neighbour : neighbours) {
        queue.remove(neighbour);
        if (neighbour != unit) {
          degree[neighbour] = neighbours(neighbour).length;
          queue.add(neighbour);
        }
        workLimit.spend(200 + 20L * buckets[neighbour].size());
      }
    }
    for (int part = 1; part < finished.size(); part++) {
      finished.set(part, join(finished.get(part - 1), finished.get(part)));
    }
    return queue.isEmpty();
  }

  /** Returns the units that share a table with a unit, which is one of them. */
  private int[] neighbours(int unit) {
    IntHashSet neighbours = new IntHashSet();
    buckets[unit].forEach(node -> neighbours.addAll(scope(node)));
    return neighbours.toSortedArray();
  }

  /** Joins a unit's tables, the narrowest first, into as few as the width allows. */
  private void eliminate(int unit, IntArrayList finished) {
    IntArrayList bucket = IntArrayList.newList(buckets[unit]);
    bucket.sortThisBy(node -> scope(node).length);
    IntArrayList parts = new IntArrayList();
    for (int node : bucket.toArray()) {
      Arrays.stream(scope(node)).forEach(other -> buckets[other].remove(node));
      int part = 0;
      while (part < parts.size() && union(parts.get(part), node).length > WIDEST_SCOPE) {
        part++;
      }
      if (part == parts.size()) {
        parts.add(node);
      } else {
        parts.set(part, join(parts.get(part), node));
      }
    }
    for (int part : parts.toArray()) {
      int[] rest = Arrays.stream(scope(part)).filter(other -> other != unit).toArray();
      int choice = add(new Choice(rest, part, Arrays.binarySearch(scope(part), unit)));
      open(choice);
      if (rest.length == 0) {
        finished.add(choice);
      }
    }
  }

  private int join(int left, int right) {
    int[] scope = union(left, right);
    return add(
        new Join(scope, left, project(scope, scope(left)), right, project(scope, scope(right))));
  }

  private int[] union(int left, int right) {
    IntHashSet union = IntHashSet.newSetWith(scope(left));
    union.addAll(scope(right));
    return union.toSortedArray();
  }

  /** Returns, for each state of a scope, the state of a part of it. */
  private static int[] project(int[] scope, int[] part) {
    int[] states = new int[1 << scope.length];
    for (int bit = 0; bit < scope.length; bit++) {
      int place = Arrays.binarySearch(part, scope[bit]);
      for (int lower = 0; lower < 1 << bit; lower++) {
        states[1 << bit | lower] = states[lower] | (place < 0 ? 0 : 1 << place);
      }
    }
    return states;
  }

  private int[] scope(int node) {
    return nodes.get(node).scope();
  }

  private int add(Node node) {
    nodes.add(node);
    return nodes.size() - 1;
  }

  private void open(int node) {
    IntStream.of(scope(node)).forEach(unit -> buckets[unit].add(node));
  }
}
