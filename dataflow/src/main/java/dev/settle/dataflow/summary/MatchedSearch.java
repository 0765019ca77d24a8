package dev.settle.dataflow.summary;

import dev.settle.dataflow.engine.Failures;
import dev.settle.dataflow.summary.ExplodedGraph.Cause;
import dev.settle.dataflow.summary.ExplodedGraph.Vertex;
import dev.settle.dataflow.summary.Supergraph.Port;
import dev.settle.dataflow.summary.Supergraph.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.collections.api.list.primitive.IntList;
import org.jspecify.annotations.Nullable;

/**
 * Searches against the flow for the shortest paths whose returns match their calls. Such a path
 * first returns from the procedure of its origin and then calls down to its target, and on the way
 * it may pass through whole calls. The inside of a procedure is searched once for each atom at each
 * exit, however many calls there are.
 */
final class MatchedSearch<T> {
  static final int NO_TERM = -1;

  /** A path from a vertex to a target, or to an exit if it is the inside of a call. */
  static final class Path<T> {
    final Vertex<T> start;

    /** Calls within calls can make it too great for a long. */
    final double length;

    // What leads to the next vertex: a term, a path through a call, or neither.
    final int term;
    final @Nullable Path<T> inside;
    final @Nullable Path<T> next;

    Path(Vertex<T> start, int term, @Nullable Path<T> inside, @Nullable Path<T> next) {
      this.start = start;
      this.term = term;
      this.inside = inside;
      this.next = next;
      this.length = (term == NO_TERM ? 0 : 1) + lengthOf(inside) + lengthOf(next);
    }

    private static double lengthOf(@Nullable Path<?> path) {
      return path == null ? 0 : path.length;
    }
  }

  /** An origin, and the path from there. */
  record Found<T>(ExplodedGraph.Origin<T> origin, Path<T> path) {}

  /** One part of the search, with the vertices that it has reached. */
  private final class Goal {
    final Set<Vertex<T>> reached = new HashSet<>();

    // For the inside of a procedure: the returns that ask for it, and its paths from an entry.
    final List<Lead> askers = new ArrayList<>();
    final List<Path<T>> fromEntries = new ArrayList<>();
  }

  private final class Lead {
    final Goal goal;
    final Path<T> path;
    final long number = leadCount++;

    Lead(Goal goal, Path<T> path) {
      this.goal = goal;
      this.path = path;
    }
  }

  private final ExplodedGraph<T> graph;

  /** No return lies ahead, so the search may go up to any caller. */
  private final Goal ascending = new Goal();

  /** The search went down through a return, and looks for origins in the callee. */
  private final Goal descending = new Goal();

  private final Map<Vertex<T>, Goal> insides = new HashMap<>();
  private final Queue<Lead> leads =
      new PriorityQueue<>(
          Comparator.<Lead>comparingDouble(lead -> lead.path.length)
              .thenComparingLong(lead -> lead.number));
  private final Map<Integer, Found<T>> origins = new LinkedHashMap<>();
  private long leadCount;

  MatchedSearch(ExplodedGraph<T> graph) {
    this.graph = graph;
  }

  /** Returns the origins of the wanted atoms at some nodes, the nearest first. */
  List<Found<T>> origins(IntList targets, Predicate<T> wanted) {
    for (int target : targets.toArray()) {
      for (T atom : graph.atomsAt(target)) {
        if (wanted.test(atom)) {
          follow(ascending, new Path<>(new Vertex<>(target, atom), NO_TERM, null, null));
        }
      }
    }
    while (!leads.isEmpty()) {
      Failures.throwIfInterrupted();
      Lead lead = leads.remove();
      if (lead.goal.reached.add(lead.path.start)) {
        examine(lead);
      }
    }
    return List.copyOf(origins.values());
  }

  private void follow(Goal goal, Path<T> path) {
    if (!goal.reached.contains(path.start)) {
      leads.add(new Lead(goal, path));
    }
  }

  private boolean isInside(Goal goal) {
    return goal != ascending && goal != descending;
  }

  private void examine(Lead lead) {
    Path<T> path = lead.path;
    Port port = graph.supergraph().port(path.start.node());
    if (port != null && port.role() != Role.PASSED) {
      examineReturn(lead, port);
      return;
    }
    for (Cause<T> cause : graph.causesOf(path.start)) {
      if (cause instanceof ExplodedGraph.Input<T> input) {
        follow(lead.goal, new Path<>(input.from(), input.term(), null, path));
      } else if (cause instanceof ExplodedGraph.Call<T> call && lead.goal == ascending) {
        follow(ascending, new Path<>(call.from(), NO_TERM, null, path));
      } else if (cause instanceof ExplodedGraph.Origin<T> origin && !isInside(lead.goal)) {
        origins.putIfAbsent(origin.term(), new Found<>(origin, path));
      }
    }
    if (isInside(lead.goal) && graph.supergraph().portsInto(path.start.node()).notEmpty()) {
      lead.goal.fromEntries.add(path);
      lead.goal.askers.forEach(asker -> passThrough(asker, path));
    }
  }

  private void examineReturn(Lead lead, Port port) {
    Vertex<T> exit = new Vertex<>(port.other(), lead.path.start.atom());
    boolean isMatched = port.role() == Role.RETURNED;
    if (!isInside(lead.goal)) {
      follow(isMatched ? descending : ascending, new Path<>(exit, NO_TERM, null, lead.path));
    }
    if (isMatched) {
      Goal inside = insides.computeIfAbsent(exit, unused -> new Goal());
      follow(inside, new Path<>(exit, NO_TERM, null, null));
      inside.askers.add(lead);
      inside.fromEntries.forEach(fromEntry -> passThrough(lead, fromEntry));
    }
  }

  /** Goes on before the call that a return belongs to, if that call passes what the path needs. */
  private void passThrough(Lead atReturn, Path<T> inside) {
    Supergraph calls = graph.supergraph();
    Port returned = Objects.requireNonNull(calls.port(atReturn.path.start.node()));
    int passed = calls.passedPort(returned.site(), inside.start.node());
    T atom = inside.start.atom();
    if (passed >= 0 && graph.atomsAt(passed).contains(atom)) {
      follow(atReturn.goal, new Path<>(new Vertex<>(passed, atom), NO_TERM, inside, atReturn.path));
    }
  }
}
