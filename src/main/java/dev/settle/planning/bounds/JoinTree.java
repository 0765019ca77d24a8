package dev.settle.planning.bounds;

import static java.util.Comparator.comparingInt;

import dev.settle.planning.units.Hypergraph;
import dev.settle.planning.units.WorkLimit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;

/**
 * The order in which a dynamic programme decides which units a device holds: bucket elimination,
 * least degree first. Each table has a <em>scope</em> of undecided units, and a <em>state</em> has
 * a bit for each of them, which is set if the device holds it.
 *
 * <p>Where a scope would be too wide, a unit is decided in several tables apart (Dechter's
 * mini-buckets). That only adds choices, so every real set keeps its load and its weight. Cheap
 * nets and the last pins of wide ones are left out, which can only lower a set's load.
 */
@SuppressWarnings("ArrayRecordComponent") // Tables are read in inner loops, and never compared.
final class JoinTree {
  static final int MOST_PINS = 6;

  /** A part of the problem. */
  sealed interface Table {
    int[] scope();
  }

  /** The choice of one unit. */
  record Unit(int[] scope) implements Table {}

  /** A net, which costs {@code cost} unless its pins are all held or none is. */
  record Net(int[] scope, double cost) implements Table {}

  /** The table of nothing. */
  record Empty(int[] scope) implements Table {}

  /**
   * The sum of two earlier tables. Its state s has {@code ways} pairs of their states, from index
   * {@code s * ways}: two if the join decides a unit, and otherwise one.
   */
  record Join(int[] scope, int left, int right, int ways, int[] leftState, int[] rightState)
      implements Table {}

  private record Candidate(int degree, int units, int unit) {}

  private static final int EMPTY = 0;
  private static final int NO_UNIT = -1;

  private final List<Table> tables = new ArrayList<>();

  /** By table, how many units it covers, which hints at the length of its fronts. */
  private final List<Integer> covered = new ArrayList<>();

  /** By unit, the tables that have it in scope and are not yet joined. */
  private final List<Set<Integer>> buckets = new ArrayList<>();

  private final int widestScope;

  private JoinTree(int widestScope) {
    this.widestScope = widestScope;
  }

  /** Returns the nets that cost more than {@code negligible} on a kind of device. */
  static List<Net> nets(Hypergraph hypergraph, int kind, double negligible) {
    List<Net> nets = new ArrayList<>();
    for (int net = 0; net < hypergraph.pins.length; net++) {
      int[] pins = hypergraph.pins[net];
      double cost = hypergraph.cost[kind][net];
      if (cost > negligible) {
        nets.add(new Net(Arrays.copyOf(pins, Math.min(pins.length, MOST_PINS)), cost));
      }
    }
    return nets;
  }

  /**
   * Returns the tables of the nets, their pins and the wanted units, each after those that it
   * joins. The last is the whole problem, unless the work limit is exhausted.
   */
  static List<Table> of(
      int units, IntPredicate wanted, List<Net> nets, int widestScope, WorkLimit workLimit) {
    JoinTree tree = new JoinTree(widestScope);
    tree.add(new Empty(new int[0]), 0);
    IntHashSet pins = new IntHashSet();
    nets.forEach(net -> pins.addAll(net.scope()));
    for (int unit = 0; unit < units; unit++) {
      tree.buckets.add(new LinkedHashSet<>());
      if (wanted.test(unit) || pins.contains(unit)) {
        tree.file(tree.add(new Unit(new int[] {unit}), 1));
      }
    }
    nets.forEach(net -> tree.file(tree.add(net, 0)));
    tree.eliminateAll(workLimit);
    return tree.tables;
  }

  /** Returns the units in the order of the leaves, in which neighbours are mostly close. */
  static int[] leaves(List<Table> tables) {
    IntArrayList units = new IntArrayList();
    IntArrayList stack = IntArrayList.newListWith(tables.size() - 1);
    while (stack.notEmpty()) {
      Table table = tables.get(stack.removeAtIndex(stack.size() - 1));
      if (table instanceof Join join) {
        stack.addAll(join.left(), join.right());
      } else if (table instanceof Unit) {
        units.add(table.scope()[0]);
      }
    }
    return units.toArray();
  }

  private void eliminateAll(WorkLimit workLimit) {
    Candidate[] candidates = new Candidate[buckets.size()];
    Arrays.setAll(candidates, unit -> candidate(unit, workLimit));
    TreeSet<Candidate> queue =
        new TreeSet<>(
            comparingInt(Candidate::degree)
                .thenComparingInt(Candidate::units)
                .thenComparingInt(Candidate::unit));
    queue.addAll(Arrays.asList(candidates));
    int whole = EMPTY;
    while (!queue.isEmpty() && !workLimit.exhausted()) {
      int unit = queue.first().unit();
      queue.remove(candidates[unit]);
      for (List<Integer> miniBucket : takeMiniBuckets(unit)) {
        int table = eliminate(unit, miniBucket);
        file(table);
        if (scope(table).length == 0) {
          whole = join(whole, table, NO_UNIT);
        }
        for (int neighbour : scope(table)) {
          queue.remove(candidates[neighbour]);
          candidates[neighbour] = candidate(neighbour, workLimit);
          queue.add(candidates[neighbour]);
        }
      }
    }
  }

  private Candidate candidate(int unit, WorkLimit workLimit) {
    IntHashSet neighbours = new IntHashSet();
    int units = 0;
    for (int table : buckets.get(unit)) {
      neighbours.addAll(scope(table));
      units += covered.get(table);
      workLimit.spend(50);
    }
    return new Candidate(neighbours.size(), units, unit);
  }

  /** Takes a unit's tables out of all buckets, and packs them first-fit into narrow groups. */
  private List<List<Integer>> takeMiniBuckets(int unit) {
    List<List<Integer>> groups = new ArrayList<>();
    List<int[]> scopes = new ArrayList<>();
    for (int table : List.copyOf(buckets.get(unit))) {
      Arrays.stream(scope(table)).forEach(member -> buckets.get(member).remove(table));
      int group = 0;
      while (group < groups.size() && union(scopes.get(group), scope(table)).length > widestScope) {
        group++;
      }
      if (group == groups.size()) {
        groups.add(new ArrayList<>());
        scopes.add(scope(table));
      }
      groups.get(group).add(table);
      scopes.set(group, union(scopes.get(group), scope(table)));
    }
    return groups;
  }

  /** Joins the largest table last, so that its long fronts are copied once. */
  private int eliminate(int unit, List<Integer> group) {
    group.sort(comparingInt(covered::get));
    int last = group.size() - 1;
    int sum = last == 0 ? EMPTY : group.get(0);
    for (int i = 1; i < last; i++) {
      sum = join(sum, group.get(i), NO_UNIT);
    }
    return join(sum, group.get(last), unit);
  }

  private int join(int left, int right, int decided) {
    int[] both = union(scope(left), scope(right));
    int[] scope = Arrays.stream(both).filter(unit -> unit != decided).toArray();
    int[] bits =
        decided == NO_UNIT
            ? scope
            : IntStream.concat(IntStream.of(decided), Arrays.stream(scope)).toArray();
    int ways = decided == NO_UNIT ? 1 : 2;
    Join join =
        new Join(scope, left, right, ways, project(bits, scope(left)), project(bits, scope(right)));
    return add(join, covered.get(left) + covered.get(right));
  }

  /** Returns, for each state of a scope, the state of a part of it. */
  private static int[] project(int[] scope, int[] part) {
    int[] states = new int[1 << scope.length];
    for (int bit = 0; bit < scope.length; bit++) {
      int position = Arrays.binarySearch(part, scope[bit]);
      for (int lower = 0; lower < 1 << bit; lower++) {
        states[(1 << bit) + lower] = states[lower] + (position < 0 ? 0 : 1 << position);
      }
    }
    return states;
  }

  private static int[] union(int[] first, int[] second) {
    IntHashSet union = IntHashSet.newSetWith(first);
    union.addAll(second);
    return union.toSortedArray();
  }

  private int add(Table table, int units) {
    tables.add(table);
    covered.add(units);
    return tables.size() - 1;
  }

  private void file(int table) {
    for (int unit : scope(table)) {
      buckets.get(unit).add(table);
    }
  }

  private int[] scope(int table) {
    return tables.get(table).scope();
  }
}
