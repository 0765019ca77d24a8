package dev.settle.dataflow.incremental;

import dev.settle.dataflow.engine.EquationSystem;
import dev.settle.dataflow.engine.Equations;
import dev.settle.dataflow.engine.Fixpoint;
import dev.settle.dataflow.engine.Options;
import dev.settle.dataflow.engine.Repairable;
import dev.settle.dataflow.engine.Subsystem;
import dev.settle.graph.algo.IntGraph;
import dev.settle.lattice.ChangeResult;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;
import org.eclipse.collections.api.IntIterable;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;

/**
 * Takes over from a solved {@link Fixpoint} once its variables may come to read other variables. It
 * repairs facts by the same rules, in a {@link DynamicOrder}. A cycle that must be solved again is
 * handed to the engine as a system of its own.
 */
final class DynamicFixpoint implements Repairable {
  /** Says how a fresh solve would number the variables, which decides where it widens a cycle. */
  interface Numbering {
    /** Returns a number that sorts a node among those of its analysis. */
    int rank(int node);

    /** Hears of each node in a cycle that is solved again. */
    void reliedOn(int node);
  }

  private final EquationSystem system;
  private final Options options;
  private final Numbering numbering;
  private final boolean widens;
  private final DynamicOrder order;

  /** The order of the first round of visits within each cycle. */
  private final long[] places;

  /** The members of cycles whose facts are final after that round. */
  private final boolean[] finalAtOnce;

  /** The variables whose inputs or cycle changed since the last repair. */
  private final IntArrayList rewired = new IntArrayList();

  /** For the members of the cycle being solved, their numbers within it. */
  private final int[] numbersInCycle;

  private long visits;

  /**
   * Continues from a fixpoint whose analyses have since gained spare nodes.
   *
   * @param widens whether facts may depend on the order of visits
   */
  DynamicFixpoint(Fixpoint solved, Options options, Numbering numbering, boolean widens) {
    EquationSystem old = solved.system();
    this.system = new EquationSystem(old.analyses());
    this.options = options;
    this.numbering = numbering;
    this.widens = widens;
    int[] numbers = new int[old.size()];
    Arrays.setAll(numbers, it -> system.variable(old.analysis(it), old.node(it)));
    order = new DynamicOrder(renumber(solved.inputs(), numbers, system.size()));
    finalAtOnce = new boolean[system.size()];
    places = new long[system.size()];
    numbersInCycle = new int[system.size()];
    int[] cycleStarts = solved.cycleStarts();
    IntObjectHashMap<IntArrayList> cycles = new IntObjectHashMap<>();
    for (int variable = 0; variable < numbers.length; variable++) {
      int start = cycleStarts[variable];
      if (start < 0) {
        order.place(numbers[variable], solved.position(variable), null);
      } else {
        order.place(numbers[variable], start, cycles.getIfAbsentPut(start, IntArrayList::new));
      }
    }
    noteFirstRound(solved, cycleStarts, numbers);
  }

  private static IntGraph renumber(IntGraph graph, int[] numbers, int size) {
    IntGraph.Builder builder = new IntGraph.Builder(size);
    for (int node = 0; node < numbers.length; node++) {
      builder.reserve(numbers[node], graph.end(node) - graph.start(node));
    }
    builder.open();
    for (int node = 0; node < numbers.length; node++) {
      for (int edge = graph.start(node); edge < graph.end(node); edge++) {
        builder.add(numbers[node], numbers[graph.neighbour(edge)]);
      }
    }
    return builder.build();
  }

  /** Records how a fixpoint went, given the variable here for each of its own. */
  private void noteFirstRound(Fixpoint solved, int[] cycleStarts, int[] variables) {
    for (int own = 0; own < variables.length; own++) {
      places[variables[own]] = (solved.position(own) + 1) * DynamicOrder.SPACING;
      finalAtOnce[variables[own]] = solved.wasVisitedOnce(own);
    }
    // Had an input changed after that round, its readers in the cycle would have been woken.
    IntGraph inputs = solved.inputs();
    for (int own = 0; own < variables.length; own++) {
      if (cycleStarts[own] >= 0 && solved.wasVisitedOnce(own)) {
        for (int edge = inputs.start(own); edge < inputs.end(own); edge++) {
          int input = inputs.neighbour(edge);
          finalAtOnce[variables[input]] |= cycleStarts[input] == cycleStarts[own];
        }
      }
    }
  }

  @Override
  public EquationSystem system() {
    return system;
  }

  long visits() {
    return visits;
  }

  @Override
  public void addReaders(int variable, IntArrayList to) {
    order.readers().forEachNeighbour(variable, to::add);
  }

  /** Gives some variables new lists of inputs. The next {@link #repair} visits them. */
  void setInputs(Map<Integer, IntList> inputs) {
    // Edges are removed first, since an old one and a new one might seem to make a cycle.
    inputs.forEach(
        (variable, now) -> {
          IntHashSet kept = new IntHashSet(now);
          for (int old : order.inputs().neighbours(variable).reject(kept::contains).toArray()) {
            order.removeEdge(old, variable);
          }
        });
    IntArrayList newcomers = new IntArrayList();
    DynamicOrder.Listener listener =
        (variable, wasOnCycle) -> {
          finalAtOnce[variable] = false;
          (wasOnCycle ? rewired : newcomers).add(variable);
        };
    inputs.forEach(
        (variable, now) -> {
          IntHashSet known = new IntHashSet(order.inputs().neighbours(variable));
          now.select(known::add).forEach(input -> order.addEdge(input, variable, listener));
          rewired.add(variable);
        });
    rewired.addAll(newcomers);
    // A member that read one of them from outside may now read it too early.
    newcomers.forEach(variable -> addReaders(variable, rewired));
    if (widens) {
      // Any change to a cycle may move the heads at which it is widened.
      rewired.forEach(variable -> finalAtOnce[variable] = false);
    } else {
      newcomers.forEach(this::placeInCycle);
    }
  }

  /**
   * Puts a new member between its inputs and its readers. {@link #isSteady} checks that it fits.
   */
  private void placeInCycle(int variable) {
    long after = placesAround(variable, order.inputs()).max().orElse(0);
    long before = placesAround(variable, order.readers()).min().orElse(Long.MAX_VALUE);
    places[variable] = after + Math.min(before - after, DynamicOrder.SPACING) / 2;
    finalAtOnce[variable] = true;
  }

  private LongStream placesAround(int variable, EditableGraph edges) {
    return edges
        .neighbours(variable)
        .primitiveStream()
        .filter(other -> order.inOneCycle(variable, other) && finalAtOnce[other])
        .mapToLong(other -> places[other]);
  }

  private record Stale(int variable, long level, long place) {}

  @Override
  public IntArrayList repair(IntIterable dirty) {
    PriorityQueue<Stale> queue =
        new PriorityQueue<>(Comparator.comparingLong(Stale::level).thenComparingLong(Stale::place));
    IntHashSet queued = new IntHashSet();
    IntConsumer wake =
        variable -> {
          if (queued.add(variable)) {
            queue.add(new Stale(variable, order.level(variable), places[variable]));
          }
        };
    dirty.forEach(wake::accept);
    rewired.forEach(wake::accept);
    rewired.clear();
    IntHashSet solvedCycles = new IntHashSet();
    IntArrayList changed = new IntArrayList();
    while (!queue.isEmpty()) {
      int variable = queue.remove().variable();
      int known = changed.size();
      if (solvedCycles.contains(order.leader(variable))) {
        continue;
      } else if (order.isOnCycle(variable) && !isSteady(variable)) {
        solvedCycles.add(order.leader(variable));
        changed.addAll(solveCycle(order.members(variable)));
      } else {
        visits++;
        if (system.recompute(variable) == ChangeResult.CHANGE) {
          changed.add(variable);
        }
      }
      for (int i = known; i < changed.size(); i++) {
        order.readers().forEachNeighbour(changed.get(i), wake);
      }
    }
    return changed;
  }

  /**
   * Returns whether a member of a cycle can be repaired as if it were on none. That is so if its
   * inputs come earlier in the first round and are final by then. A reader that comes earlier fails
   * this test, so a change that reaches one has the whole cycle solved again.
   */
  private boolean isSteady(int variable) {
    return finalAtOnce[variable]
        && order
            .inputs()
            .neighbours(variable)
            .select(input -> order.inOneCycle(variable, input))
            .allSatisfy(input -> finalAtOnce[input] && places[input] < places[variable]);
  }

  /** Solves a component from bottom, and returns the members whose facts changed. */
  private IntList solveCycle(IntList unsorted) {
    int[] members = inFreshOrder(unsorted);
    for (int number = 0; number < members.length; number++) {
      numbersInCycle[members[number]] = number;
      numbering.reliedOn(system.node(members[number]));
    }
    IntGraph inputs =
        IntGraph.of(
            members.length,
            2 * members.length,
            (number, row) -> addInputsInCycle(members[number], row));
    Subsystem cycle = new Subsystem(system, members, inputs);
    Fixpoint fixpoint = new Fixpoint(cycle, cycle.schedule(), options);
    IntList changed = fixpoint.solveAgain();
    visits += fixpoint.visits();
    noteFirstRound(fixpoint, fixpoint.cycleStarts(), members);
    return changed.collectInt(number -> members[number], new IntArrayList());
  }

  private void addInputsInCycle(int member, IntArrayList row) {
    order
        .inputs()
        .forEachNeighbour(
            member,
            input -> {
              if (order.inOneCycle(member, input)) {
                row.add(numbersInCycle[input]);
              }
            });
  }

  /** Sorts variables analysis by analysis, and then by rank. */
  private int[] inFreshOrder(IntList variables) {
    long[] byRank = new long[variables.size()];
    for (int i = 0; i < byRank.length; i++) {
      int variable = variables.get(i);
      byRank[i] = (long) numbering.rank(system.node(variable)) << Integer.SIZE | variable;
    }
    Arrays.sort(byRank);
    IntArrayList sorted = new IntArrayList(byRank.length);
    for (Equations<?> analysis : system.analyses()) {
      for (long ranked : byRank) {
        if (system.analysis((int) ranked) == analysis) {
          sorted.add((int) ranked);
        }
      }
    }
    return sorted.toArray();
  }
}
