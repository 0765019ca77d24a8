package dev.settle.planning.bounds.latency;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.settle.planning.Device;
import dev.settle.planning.Edge;
import dev.settle.planning.Problem;
import dev.settle.planning.units.Units;
import dev.settle.planning.units.WorkLimit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Divides the <em>core</em> of a graph, which is what lies between the two ends of its critical
 * path, into segments at its cut vertices. Where a segment is too large to search, its longest
 * shortcuts are left out until it falls apart. Leaving out tasks and edges never raises the latency
 * of a plan, so a bound for the segments is one for the graph.
 */
final class Segments {
  static final int MOST_IDEALS = 30_000;

  private static final int MOST_IDEALS_IN_ALL = 600_000;
  private static final int MOST_SEGMENTS = 20_000;

  /** Each optional node doubles the heads and the tails of its segment. */
  private static final int MOST_OPTIONALS = 2;

  private static final int STEPS_FOR_A_SEGMENT = 1_000;

  /** The step before the path. */
  private static final int START = -1;

  private final Units units;
  private final Problem problem;
  private final Device largest;
  private final int mostNodes;
  private final WorkLimit workLimit;
  private final CriticalPath criticalPath;
  private final int[] path;
  private final int[] order;
  private final Set<Edge> dropped = new HashSet<>();

  private Segments(Problem problem, Device largest, int mostNodes, WorkLimit workLimit) {
    this.largest = largest;
    this.mostNodes = mostNodes;
    this.workLimit = workLimit;
    this.problem = problem;
    units = Units.of(problem);
    criticalPath = new CriticalPath(problem);
    path = criticalPath.path;
    order = problem.topologicalOrder();
  }

  /** Returns the segments in order, or none if there are too many or the work runs out. */
  static List<Segment> of(Problem problem, Device largest, int mostNodes, WorkLimit workLimit) {
    if (problem.taskCount() == 0) {
      return List.of();
    }
    Segments graph = new Segments(problem, largest, mostNodes, workLimit);
    while (workLimit.spend(400L * (problem.taskCount() + problem.edges().size()))) {
      int droppedBefore = graph.dropped.size();
      List<Segment> segments = graph.divide();
      if (graph.dropped.size() == droppedBefore && !workLimit.exhausted()) {
        return graph.fitInMemory(segments) ? segments : List.of();
      }
    }
    return List.of();
  }

  private boolean fitInMemory(List<Segment> segments) {
    return segments.size() <= MOST_SEGMENTS
        && segments.stream().mapToLong(segment -> segment.ideals(MOST_IDEALS).length).sum()
            <= MOST_IDEALS_IN_ALL;
  }

  /** Returns the segments that are small enough, and drops edges from the others. */
  private List<Segment> divide() {
    BitSet core = core();
    List<Edge> edges =
        problem.edges().stream()
            .filter(e -> core.get(e.source()) && core.get(e.target()) && !dropped.contains(e))
            .toList();
    int[] entryOf = entries(edges);
    CoreCosts costs = new CoreCosts(units, largest, criticalPath, core, edges);
    IntUnaryOperator entryBefore =
        task -> task == path[0] ? START : entryOf[criticalPath.before[task] - 1];
    Map<Integer, List<Edge>> edgesFrom =
        edges.stream().collect(groupingBy(edge -> entryBefore.applyAsInt(edge.target())));
    Map<Integer, List<Edge>> sideInputsFrom =
        costs.sideInputs(core).stream()
            .collect(groupingBy(edge -> entryBefore.applyAsInt(edge.target())));
    Map<Integer, List<Integer>> tasksFrom =
        Arrays.stream(order)
            .filter(core::get)
            .boxed()
            .collect(groupingBy(entryBefore::applyAsInt, TreeMap::new, toList()));

    List<Segment> segments = new ArrayList<>();
    for (Map.Entry<Integer, List<Integer>> following : tasksFrom.entrySet()) {
      int step = following.getKey();
      IntArrayList tasks = IntArrayList.newListWith(step == START ? Segment.NO_TASK : path[step]);
      following.getValue().forEach(tasks::add);
      List<Edge> inside = edgesFrom.getOrDefault(step, List.of());
      List<Edge> sideInputs = sideInputsFrom.getOrDefault(step, List.of());
      if (!workLimit.spend(STEPS_FOR_A_SEGMENT)) {
        break;
      }
      searchable(costs, tasks.toArray(), inside, sideInputs)
          .ifPresentOrElse(segments::add, () -> dropLongest(inside));
    }
    return segments;
  }

  /** Returns a segment with as many optional nodes as it has room for, unless it is too large. */
  private Optional<Segment> searchable(
      CoreCosts costs, int[] tasks, List<Edge> edges, List<Edge> sideInputs) {
    if (tasks.length > mostNodes) {
      return Optional.empty();
    }
    Segment plain = new Segment(costs, tasks, edges, sideInputs, 0);
    int ideals = plain.ideals(MOST_IDEALS).length;
    workLimit.spend((long) ideals * tasks.length);
    if (ideals > MOST_IDEALS) {
      return Optional.empty();
    }
    int room = Math.min(MOST_OPTIONALS, mostNodes - tasks.length);
    int optionals = Math.min(room, sideInputs.size());
    while (ideals << optionals > MOST_IDEALS) {
      optionals--;
    }
    return Optional.of(
        optionals == 0 ? plain : new Segment(costs, tasks, edges, sideInputs, optionals));
  }

  /** Returns the tasks that the remaining edges put between the ends of the path. */
  private BitSet core() {
    BitSet reached = new BitSet();
    reached.set(path[0]);
    for (int task : order) {
      if (problem.inputs(task).stream()
          .anyMatch(edge -> reached.get(edge.source()) && !dropped.contains(edge))) {
        reached.set(task);
      }
    }
    BitSet core = new BitSet();
    core.set(path[path.length - 1]);
    for (int rank = order.length - 1; rank >= 0; rank--) {
      if (problem.outputs(order[rank]).stream()
          .anyMatch(edge -> core.get(edge.target()) && !dropped.contains(edge))) {
        core.set(order[rank]);
      }
    }
    core.and(reached);
    return core;
  }

  /** Returns, for each step of the path, the last step up to it that no edge bypasses. */
  private int[] entries(List<Edge> edges) {
    int[] farthest = new int[path.length];
    for (Edge edge : edges) {
      int from = criticalPath.after[edge.source()];
      farthest[from] = Math.max(farthest[from], criticalPath.before[edge.target()]);
    }
    int[] entryOf = new int[path.length];
    int reach = 0;
    for (int step = 0; step < path.length; step++) {
      entryOf[step] = reach <= step ? step : entryOf[step - 1];
      reach = Math.max(reach, farthest[step]);
    }
    return entryOf;
  }

  private void dropLongest(List<Edge> edges) {
    int longest = edges.stream().mapToInt(this::span).max().orElse(0);
    edges.stream().filter(edge -> span(edge) > longest / 2 && !onPath(edge)).forEach(dropped::add);
  }

  private int span(Edge edge) {
    return criticalPath.before[edge.target()] - criticalPath.after[edge.source()];
  }

  private boolean onPath(Edge edge) {
    int step = criticalPath.after[edge.source()];
    return edge.source() == path[step] && edge.target() == path[step + 1];
  }
}
