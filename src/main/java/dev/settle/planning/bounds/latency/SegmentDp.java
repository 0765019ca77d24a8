package dev.settle.planning.bounds.latency;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Budget;
import dev.settle.planning.Device;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.bounds.latency.Crossings.Crossing;
import dev.settle.planning.units.WorkLimit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A lower bound on latency, and a plan to go with it, by dynamic programming over a graph's {@link
 * Segments}.
 *
 * <p>Every task of the core comes before or after each cut vertex, and blocks form no cycle. So the
 * blocks of the cut vertices run one after another, a block that holds both ends of a segment holds
 * all of it, and a block without a cut vertex stays inside one segment. The latency is therefore
 * the sum, over the segments, of either the whole run time or the time of one of the {@link
 * Crossings}. The state at a cut vertex is the number of accelerators used and the memory of the
 * open block. Every accelerator counts as the fastest and largest of them.
 *
 * <p>Crossings start as optimistic guesses, and only those on the best route are searched further.
 * Each round gives a valid bound, and the last gives the optimum of the core.
 */
public final class SegmentDp {
  /** The best known way to a cut vertex, with the memory of the block that is open there. */
  private record Label(int used, double bytes, double time, @Nullable Label previous, Move move) {}

  /** How a route passes a segment. */
  private sealed interface Move {}

  /** The open block takes all of it, but for some optional nodes. */
  private record Hold(long nodes) implements Move {}

  private record Cross(Crossings among, Crossing way) implements Move {}

  /** The labels of a cut vertex that is on a CPU, and of one that is on an accelerator. */
  private record Labels(List<Label> onCpu, List<Label> onAccelerator) {
    List<Label> on(boolean accelerator) {
      return accelerator ? onAccelerator : onCpu;
    }
  }

  /** About two seconds. Most networks need a tenth of that. */
  private static final long STEPS = 1_000_000_000;

  /** The most labels of one round, which bounds the memory. */
  private static final int MOST_LABELS = 2_000_000;

  private static final Comparator<Label> SMALLEST_FIRST =
      Comparator.comparingInt(Label::used)
          .thenComparingDouble(Label::bytes)
          .thenComparingDouble(Label::time);

  private final Problem problem;
  private final WorkLimit workLimit;
  private final int accelerators;
  private final Device largest;
  private final List<Segment> segments;
  private final List<List<Crossings>> crossings = new ArrayList<>();
  private double bound;

  /** The best route of the last round, with one label for each segment. */
  private List<Label> route = List.of();

  private SegmentDp(Problem problem, int mostNodes, WorkLimit workLimit) {
    this.problem = problem;
    this.workLimit = workLimit;
    List<Device> devices =
        IntStream.range(0, problem.deviceCount())
            .mapToObj(problem::device)
            .filter(Device::accelerator)
            .toList();
    accelerators = devices.size();
    largest =
        devices.stream().max(Comparator.comparingDouble(Device::memory)).orElse(problem.device(0));
    segments = Segments.of(problem, largest, mostNodes, workLimit);
  }

  /** Runs until the core is solved, or the budget's time or a fixed amount of work runs out. */
  public static SegmentDp solve(Problem problem, Budget budget) {
    return solve(problem, Segment.MOST_NODES, WorkLimit.atMost(budget, STEPS));
  }

  /** Runs with segments of at most {@code mostNodes} nodes, which is at least 2. */
  static SegmentDp solve(Problem problem, int mostNodes, WorkLimit workLimit) {
    SegmentDp dp = new SegmentDp(problem, mostNodes, workLimit);
    dp.listCrossings();
    boolean refined = true;
    while (refined && !workLimit.exhausted()) {
      dp.findRoute();
      refined = dp.refineRoute();
    }
    return dp;
  }

  /** Returns a latency that no feasible plan is below, but for rounding. */
  public double lowerBound() {
    return bound;
  }

  /**
   * Returns the plan of the best route, if that was searched to the end. It may be infeasible,
   * because the route knows only the core.
   */
  public Optional<Plan> plan() {
    if (route.isEmpty() || workLimit.exhausted()) {
      return Optional.empty();
    }
    CorePlan plan = new CorePlan(problem);
    for (int i = 0; i < segments.size(); i++) {
      Move move = route.get(i).move;
      if (move instanceof Cross cross) {
        plan.cross(segments.get(i), cross.among, cross.way);
      } else if (move instanceof Hold hold) {
        plan.hold(segments.get(i), hold.nodes);
      }
    }
    return Optional.of(plan.complete());
  }

  private void listCrossings() {
    for (int i = 0; i < segments.size() && workLimit.spend(2_000); i++) {
      List<Crossings> kinds = new ArrayList<>();
      for (boolean from : List.of(false, true)) {
        for (boolean to : List.of(false, true)) {
          kinds.add(new Crossings(segments.get(i), from, to, largest, workLimit));
        }
      }
      crossings.add(kinds);
    }
  }

  private void findRoute() {
    Labels labels = new Labels(List.of(new Label(0, 0, 0, null, new Hold(0))), List.of());
    route = new ArrayList<>();
    long kept = 0;
    for (int i = 0; i < segments.size(); i++) {
      labels = advance(labels, segments.get(i), crossings.get(i));
      kept += labels.onCpu.size() + labels.onAccelerator.size();
      if (workLimit.exhausted() || kept > MOST_LABELS) {
        return;
      }
    }
    List<Label> ends = new ArrayList<>(labels.onCpu);
    ends.addAll(labels.onAccelerator);
    Label last = ends.stream().min(Comparator.comparingDouble(Label::time)).orElse(null);
    bound = Math.max(bound, last == null ? POSITIVE_INFINITY : last.time);
    for (Label label = last; label != null && label.previous != null; label = label.previous) {
      route.add(label);
    }
    Collections.reverse(route);
  }

  private Labels advance(Labels labels, Segment segment, List<Crossings> kinds) {
    Labels next = new Labels(new ArrayList<>(), new ArrayList<>());
    // Optional nodes are numbered from 1, so the even numbers up to their mask are their subsets.
    for (long absent = 0; absent <= segment.optional; absent += 2) {
      hold(labels.onAccelerator, segment, segment.all & ~absent, next.onAccelerator);
    }
    for (Crossings kind : kinds) {
      for (Crossing way : kind.ways()) {
        cross(labels.on(kind.fromAccelerator), new Cross(kind, way), next.on(kind.toAccelerator));
      }
    }
    return new Labels(undominated(next.onCpu), undominated(next.onAccelerator));
  }

  private void hold(List<Label> labels, Segment segment, long nodes, List<Label> next) {
    double time = segment.load(nodes);
    double bytes = Segment.sum(segment.size, nodes);
    Move move = new Hold(nodes);
    for (Label label : labels) {
      if (Double.isFinite(time) && largest.holds(label.bytes + bytes)) {
        next.add(new Label(label.used, label.bytes + bytes, label.time + time, label, move));
      }
    }
  }

  /** Extends, for each number of accelerators, the fastest label that has room for the head. */
  private void cross(List<Label> labels, Cross move, List<Label> next) {
    Crossing way = move.way;
    int opened = way.blocks().size() + (move.among.toAccelerator ? 1 : 0);
    int extended = -1;
    workLimit.spend(labels.size());
    for (int i = labels.size() - 1; i >= 0; i--) {
      Label label = labels.get(i);
      int used = label.used + opened;
      if (used != extended
          && used <= accelerators
          && largest.holds(label.bytes + way.head().bytes())) {
        next.add(new Label(used, way.tail().bytes(), label.time + way.time(), label, move));
        extended = used;
      }
    }
  }

  /** Keeps the labels that are faster than all with the same accelerators and no more memory. */
  private List<Label> undominated(List<Label> labels) {
    workLimit.spend(40L * labels.size());
    labels.sort(SMALLEST_FIRST);
    List<Label> kept = new ArrayList<>();
    Label last = null;
    for (Label label : labels) {
      if (last == null || label.used != last.used || label.time < last.time) {
        kept.add(label);
        last = label;
      }
    }
    return kept;
  }

  /** Searches further wherever the route is a guess, and returns whether it was anywhere. */
  private boolean refineRoute() {
    boolean refined = false;
    for (Label label : route) {
      if (label.move instanceof Cross cross && !workLimit.exhausted()) {
        refined |= cross.among.refine(cross.way);
      }
    }
    return refined;
  }
}
