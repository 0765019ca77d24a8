package dev.settle.dataflow.explain;

import dev.settle.dataflow.ChainForest;
import dev.settle.dataflow.Step;
import dev.settle.dataflow.engine.Failures;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.lattice.Lattice;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the first chains of all values at once, by one breadth-first search with the flow from all
 * origins. A node takes arrivals by distance, and then in the order of its causes. That is the
 * order in which a search back from that node meets the origins, so both find the same chains.
 *
 * @param <T> the type of a fact
 */
final class ForestSearch<T> implements ChainForest<T> {
  /** Steps at nodes that have no value, latest first. They get the next value on the way. */
  private record Pending<T>(Op op, T fact, @Nullable Pending<T> earlier) {}

  /** The steps of a chain so far. */
  private record Trail<T>(@Nullable Node<T> last, @Nullable Pending<T> pending) {}

  /** An origin at one node. */
  private record Source<T>(int node, Cause.Origin<T> cause) {}

  /**
   * An origin's fact has come to a node.
   *
   * @param part what the steps so far have made of that fact
   * @param isFiltered whether one of them drops some of its input
   */
  private record Arrival<T>(
      int distance, Source<T> origin, T part, boolean isFiltered, Trail<T> trail) {}

  private record Edge<T>(Cause.Input<T> input, int to) {}

  /** What has come to one node. */
  private final class Inbox {
    final OriginQuota<T> quota = new OriginQuota<>(lattice, limits);
    final List<Arrival<T>> arrivals = new ArrayList<>(1);
    final IntArrayList edgesOut = new IntArrayList(1);

    /** The distance from which arrivals are missing, because this or an earlier node was full. */
    int cutAt = Integer.MAX_VALUE;

    boolean isCut() {
      return cutAt != Integer.MAX_VALUE;
    }

    boolean wants(Source<T> origin) {
      return !isCut()
          && quota.wants(origin.cause().fact())
          && arrivals.stream().noneMatch(arrival -> arrival.origin().equals(origin));
    }

    /** Takes an arrival that it {@link #wants}, or is cut by it. */
    void take(Arrival<T> arrival) {
      if (quota.take(arrival.origin().cause().fact())) {
        arrivals.add(arrival);
      } else {
        cutAt = arrival.distance();
      }
    }
  }

  private final CauseGraph<T> graph;
  private final Lattice<T> lattice;
  private final OriginQuota.Limits limits;
  private final Function<Value, IntList> nodesOf;
  private final IntObjectHashMap<Inbox> inboxes = new IntObjectHashMap<>();

  /** The edges into one node are neighbours, in the order of its causes. */
  private final List<Edge<T>> edges = new ArrayList<>();

  ForestSearch(
      CauseGraph<T> graph,
      Lattice<T> lattice,
      OriginQuota.Limits limits,
      List<Value> values,
      Function<Value, IntList> nodesOf) {
    this.graph = graph;
    this.lattice = lattice;
    this.limits = limits;
    this.nodesOf = nodesOf;
    IntList changed = explore(values);
    for (int distance = 0; changed.notEmpty(); distance++) {
      Failures.throwIfInterrupted();
      changed = spread(changed, distance);
    }
  }

  /** Lists the edges that lead to the values, gives each node its own origins, and returns all. */
  private IntList explore(List<Value> values) {
    IntArrayList nodes = new IntArrayList();
    values.forEach(value -> targetsOf(value).forEach(node -> discover(node, nodes)));
    for (int next = 0; next < nodes.size(); next++) {
      Failures.throwIfInterrupted();
      int node = nodes.get(next);
      Inbox inbox = inboxes.get(node);
      for (Cause<T> cause : graph.causesOf(node)) {
        if (cause instanceof Cause.Input<T> input) {
          discover(input.from(), nodes).edgesOut.add(edges.size());
          edges.add(new Edge<>(input, node));
        } else if (cause instanceof Cause.Origin<T> origin
            && inbox.wants(new Source<>(node, origin))) {
          Trail<T> trail = extend(new Trail<>(null, null), origin, node);
          inbox.take(new Arrival<>(0, new Source<>(node, origin), origin.fact(), false, trail));
        }
      }
    }
    return nodes;
  }

  private IntList targetsOf(Value value) {
    return graph.targets(nodesOf.apply(value));
  }

  private Inbox discover(int node, IntArrayList nodes) {
    if (!inboxes.containsKey(node)) {
      inboxes.put(node, new Inbox());
      nodes.add(node);
    }
    return inboxes.get(node);
  }

  /** Passes on what came to some nodes at a distance, and returns the nodes that it changed. */
  private IntList spread(IntList nodes, int distance) {
    IntArrayList active = new IntArrayList();
    nodes.forEach(node -> active.addAll(inboxes.get(node).edgesOut));
    IntArrayList changed = new IntArrayList();
    for (int number : active.sortThis().toArray()) {
      Edge<T> edge = edges.get(number);
      if (cross(edge, distance) && (changed.isEmpty() || changed.getLast() != edge.to())) {
        changed.add(edge.to());
      }
    }
    return changed;
  }

  private boolean cross(Edge<T> edge, int distance) {
    Inbox from = inboxes.get(edge.input().from());
    Inbox to = inboxes.get(edge.to());
    if (to.isCut()) {
      return false;
    }
    int before = to.arrivals.size();
    // The list grows meanwhile if the edge is a loop.
    for (int i = 0; i < from.arrivals.size(); i++) {
      Arrival<T> arrival = from.arrivals.get(i);
      if (arrival.distance() == distance && to.wants(arrival.origin())) {
        pass(arrival, edge, to);
      }
    }
    if (from.cutAt == distance) {
      to.cutAt = distance + 1;
    }
    return to.isCut() || to.arrivals.size() > before;
  }

  /** If a step on the way drops part of its input, the origin's own part must be seen to pass. */
  private void pass(Arrival<T> arrival, Edge<T> edge, Inbox to) {
    T part = isBottom(arrival.part()) ? arrival.part() : edge.input().pass().apply(arrival.part());
    boolean isFiltered = arrival.isFiltered() || edge.input().filters();
    if (!isFiltered || !isBottom(part)) {
      Trail<T> trail = extend(arrival.trail(), edge.input(), edge.to());
      to.take(new Arrival<>(arrival.distance() + 1, arrival.origin(), part, isFiltered, trail));
    }
  }

  private Trail<T> extend(Trail<T> trail, Cause<T> cause, int node) {
    Op op = cause.op();
    Pending<T> pending =
        op == null ? trail.pending() : new Pending<>(op, cause.fact(), trail.pending());
    Value value = graph.valueOf(node);
    if (value == null) {
      return new Trail<>(trail.last(), pending);
    }
    Deque<Step<T>> steps = new ArrayDeque<>(1);
    for (Pending<T> step = pending; step != null; step = step.earlier()) {
      steps.push(new Step<>(step.op(), value, step.fact()));
    }
    Node<T> last = trail.last();
    for (Step<T> step : steps) {
      last = new Node<>(last, step);
    }
    return new Trail<>(last, null);
  }

  private boolean isBottom(T fact) {
    return lattice.leq(fact, lattice.bottom());
  }

  @Override
  public Chains<T> of(Value value) {
    List<Inbox> contexts = targetsOf(value).collect(inboxes::get, new ArrayList<>());
    Inbox inbox = contexts.size() == 1 ? contexts.get(0) : merged(contexts);
    List<Node<T>> ends =
        inbox.quota.listed(inbox.arrivals, inbox.isCut()).stream()
            .map(arrival -> arrival.trail().last())
            .filter(Objects::nonNull)
            .toList();
    return new Chains<>(ends, inbox.isCut());
  }

  private Inbox merged(List<Inbox> contexts) {
    List<Arrival<T>> arrivals = new ArrayList<>();
    int cutAt = Integer.MAX_VALUE;
    for (Inbox context : contexts) {
      // What a later context has at the distance of a cut comes after what is missing.
      int end = cutAt;
      context.arrivals.stream().filter(it -> it.distance() < end).forEach(arrivals::add);
      cutAt = Math.min(cutAt, context.cutAt);
    }
    arrivals.sort(Comparator.comparingInt(Arrival::distance));
    Inbox merged = new Inbox();
    for (Arrival<T> arrival : arrivals) {
      if (arrival.distance() <= cutAt && merged.wants(arrival.origin())) {
        merged.take(arrival);
      }
    }
    merged.cutAt = Math.min(merged.cutAt, cutAt);
    return merged;
  }
}
