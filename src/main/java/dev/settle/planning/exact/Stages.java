package dev.settle.planning.exact;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Budget;
import dev.settle.planning.Device;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.units.Hypergraph;
import dev.settle.planning.units.Units;
import dev.settle.planning.units.WorkLimit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The dynamic programme as a decision: can the graph be cut into stages whose loads are all within
 * a target? A state counts the devices used of each kind, and holds the ideals that they can cover.
 *
 * <p>Deciding is much faster than minimising. One way to reach an ideal is enough, an ideal that
 * leaves too much work for the other devices is dropped, and one that fewer devices reach is not
 * extended again.
 */
final class Stages {
  /** Bounds the number of states times the number of ideals. */
  private static final long LARGEST_TABLE = 1L << 26;

  /** The last stage of a way to cover an ideal, and the largest load along that way. */
  record Stage(Ideal end, int kind, double maxLoad, @Nullable Stage previous) {}

  private final Units units;
  private final Hypergraph hypergraph;
  private final List<Ideal> ideals;
  private final boolean capped;
  private final Device[] examples;
  private final int[] available;
  private final int[] stride;
  private final double[] speeds;
  private final double[] workLeft;
  private final double states;

  /** Prepares to cut at {@code ideals}, with memory caps only if {@code capped}. */
  Stages(Units units, Hypergraph hypergraph, List<Ideal> ideals, boolean capped) {
    this.units = units;
    this.hypergraph = hypergraph;
    this.ideals = ideals;
    this.capped = capped;
    Problem problem = units.problem;
    examples = new Device[problem.kindCount()];
    Arrays.setAll(examples, kind -> problem.device(problem.firstOfKind(kind)));
    available = new int[examples.length];
    IntStream.range(0, problem.deviceCount()).forEach(device -> available[problem.kind(device)]++);
    stride = new int[examples.length];
    double product = 1;
    for (int kind = 0; kind < stride.length; kind++) {
      stride[kind] = (int) product;
      product *= available[kind] + 1;
    }
    states = product;
    speeds = units.speeds();
    workLeft = workLeft();
  }

  /** Returns for each ideal the least work outside it, with each device's weighted by its speed. */
  private double[] workLeft() {
    double[] least = new double[units.count];
    Arrays.fill(least, POSITIVE_INFINITY);
    for (int kind = 0; kind < speeds.length; kind++) {
      for (int unit = 0; unit < units.count; unit++) {
        if (units.supported[kind][unit]) {
          least[unit] = Math.min(least[unit], speeds[kind] * units.time[kind][unit]);
        }
      }
    }
    double[] left = new double[ideals.size()];
    for (int i = 0; i < left.length; i++) {
      Ideal ideal = ideals.get(i);
      for (int unit = 0; unit < units.count; unit++) {
        left[i] += ideal.has(unit) ? 0 : least[unit];
      }
    }
    return left;
  }

  /** Returns whether the devices are of few enough kinds. */
  boolean isTractable() {
    return states * ideals.size() <= LARGEST_TABLE;
  }

  /** Returns the last stage of a pipeline within the target, or null if none is found. */
  @Nullable Stage within(double target, WorkLimit workLimit) {
    Stage start = new Stage(ideals.get(0), -1, 0, null);
    if (units.count == 0) {
      return start;
    }
    List<List<Stage>> fresh = new ArrayList<>(List.of(List.of(start)));
    List<BitSet> covered = new ArrayList<>(List.of(BitSet.valueOf(new long[] {1})));
    for (int state = 1; state < states && workLimit.spend(ideals.size()); state++) {
      BitSet reached = new BitSet();
      double capacity = 0;
      for (int kind = 0; kind < stride.length; kind++) {
        capacity += speeds[kind] * (available[kind] - used(state, kind)) * target;
        if (used(state, kind) > 0) {
          reached.or(covered.get(state - stride[kind]));
        }
      }
      List<Stage> found = new ArrayList<>();
      for (int kind = 0; kind < stride.length; kind++) {
        if (used(state, kind) == 0 || fresh.get(state - stride[kind]).isEmpty()) {
          continue;
        }
        Sources sources = new Sources(fresh.get(state - stride[kind]), kind);
        for (int i = 0; i < workLeft.length && !workLimit.exhausted(); i++) {
          boolean wanted = workLeft[i] <= capacity && !reached.get(i);
          Stage stage = wanted ? sources.reach(ideals.get(i), target, workLimit) : null;
          if (stage != null) {
            if (stage.end().count == units.count) {
              return stage;
            }
            reached.set(i);
            found.add(stage);
          }
        }
      }
      fresh.add(found);
      covered.add(reached);
    }
    return null;
  }

  private int used(int state, int kind) {
    return state / stride[kind] % (available[kind] + 1);
  }

  /** Gives each stage the next free device of its kind. */
  Plan plan(Stage last) {
    Deque<Stage> line = new ArrayDeque<>();
    for (Stage stage = last; stage.previous() != null; stage = stage.previous()) {
      line.addFirst(stage);
    }
    int[] devices = new int[units.count];
    Arrays.fill(devices, -1);
    int[] next = new int[stride.length];
    for (Stage stage : line) {
      int kind = stage.kind();
      while (units.problem.kind(next[kind]) != kind) {
        next[kind]++;
      }
      int device = next[kind]++;
      Arrays.setAll(devices, u -> devices[u] < 0 && stage.end().has(u) ? device : devices[u]);
    }
    return units.plan(devices);
  }

  /** The stages after which one more device of a kind may start, by rising work on that kind. */
  private final class Sources {
    private final int kind;
    private final Stage[] stages;
    private final double[] work;

    Sources(List<Stage> ends, int kind) {
      this.kind = kind;
      stages = ends.toArray(Stage[]::new);
      Arrays.sort(stages, Comparator.comparingDouble(stage -> stage.end().work[kind]));
      work = Arrays.stream(stages).mapToDouble(stage -> stage.end().work[kind]).toArray();
    }

    /** Returns a stage that ends at {@code end} and is within the target, if there is one. */
    @Nullable Stage reach(Ideal end, double target, WorkLimit workLimit) {
      double total = end.work[kind];
      int first = firstWithWork(total - target);
      int last = firstWithWork(total * (1 + Budget.TOLERANCE) + Double.MIN_NORMAL) - 1;
      for (int i = last; i >= first; i--) {
        Ideal start = stages[i].end();
        if (end.contains(start) && start.unsupported[kind] == end.unsupported[kind]) {
          boolean fits = !capped || examples[kind].holds(end.size - start.size);
          double load = fits ? end.loadAfter(start, kind, hypergraph) : POSITIVE_INFINITY;
          workLimit.spend(end.footprint());
          if (load <= target) {
            return new Stage(end, kind, Math.max(load, stages[i].maxLoad()), stages[i]);
          }
        }
      }
      workLimit.spend(Math.max(1, last - first));
      return null;
    }

    private int firstWithWork(double least) {
      int low = 0;
      int high = work.length;
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (work[middle] < least) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      return low;
    }
  }
}
