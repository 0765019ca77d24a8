package dev.settle.placer;

import dev.settle.graph.algo.EdgeList;
import dev.settle.graph.algo.IntGraph;
import dev.settle.graph.algo.StrongComponents;
import dev.settle.graph.algo.TopologicalOrder;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Node;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Placed bodies and the calls between them. A body is known by its index, and the main graph is 0.
 * There is no cycle: where functions are recursive, the call that would close one is left out.
 */
public final class PlacedCalls {
  /**
   * A node of the body {@code caller} runs the body {@code callee}.
   *
   * @param path what the call adds to its caller's path, such as {@code loop/body/}
   */
  public record Call(int caller, Node node, int callee, String path) {}

  /** Identifies a {@link PlacedBody}, of which each request makes a new object. */
  private record Key(String path, Body body) {}

  /** A call whose callee may have no index yet. */
  private record Site(int caller, Node node, PlacedBody callee) {}

  private final Function<PlacedBody, String> pathOf;
  private final List<PlacedBody> bodies = new ArrayList<>();
  private final Map<Key, Integer> indexes = new HashMap<>();
  private final List<List<Call>> callsTo = new ArrayList<>();
  private final int[] callersFirst;
  private final BigInteger[] pathCounts;

  private PlacedCalls(
      PlacedBody main, Function<PlacedBody, String> pathOf, Predicate<PlacedBody> isWanted) {
    this.pathOf = pathOf;
    add(main);
    followCalls(isWanted);
    breakCycles();
    callersFirst = TopologicalOrder.of(successors());
    pathCounts = new BigInteger[bodies.size()];
    for (int body : callersFirst) {
      pathCounts[body] = body == 0 ? BigInteger.ONE : BigInteger.ZERO;
      for (Call call : callsTo(body)) {
        pathCounts[body] = pathCounts[body].add(pathCounts[call.caller]);
      }
    }
  }

  /**
   * Returns the main graph and each different placement of a function that it leads to. Calls that
   * share a placement share a body, so the size does not grow with the number of call paths.
   */
  public static PlacedCalls of(Placement placement) {
    return new PlacedCalls(placement.main(), PlacedBody::firstPath, body -> true);
  }

  /** Returns the main graph and some of {@link Placement#bodies}, each of which has one call. */
  public static PlacedCalls among(Placement placement, List<PlacedBody> bodies) {
    Set<String> paths = bodies.stream().map(PlacedBody::path).collect(Collectors.toSet());
    return new PlacedCalls(placement.main(), PlacedBody::path, body -> paths.contains(body.path()));
  }

  /** Returns the bodies. Each is named by its first call, and comes after that call's body. */
  public List<PlacedBody> bodies() {
    return Collections.unmodifiableList(bodies);
  }

  /** Returns the index of a body that is in this graph. */
  public int indexOf(PlacedBody body) {
    return Objects.requireNonNull(indexes.get(keyOf(body)));
  }

  /** Returns the calls of a body, starting with the one that names it. */
  public List<Call> callsTo(int body) {
    return Collections.unmodifiableList(callsTo.get(body));
  }

  /** Returns the indexes of the bodies, each after those of all its callers. */
  public IntStream callersFirst() {
    return Arrays.stream(callersFirst);
  }

  /** Returns how many paths of calls lead from the main graph to a body. */
  public BigInteger pathCount(int body) {
    return pathCounts[body];
  }

  private Key keyOf(PlacedBody body) {
    return new Key(pathOf.apply(body), body.body());
  }

  private void add(PlacedBody body) {
    indexes.put(keyOf(body), bodies.size());
    bodies.add(body);
    callsTo.add(new ArrayList<>(1));
  }

  /** A body gets the path that findings use for it, so the other calls of it wait. */
  private void followCalls(Predicate<PlacedBody> isWanted) {
    Deque<Site> waiting = new ArrayDeque<>();
    int next = 0;
    while (next < bodies.size() || !waiting.isEmpty()) {
      if (next == bodies.size()) {
        link(waiting.remove());
        continue;
      }
      PlacedBody caller = bodies.get(next);
      for (Node node : caller.callers()) {
        for (PlacedBody callee : caller.calls(node).stream().filter(isWanted).toList()) {
          Site site = new Site(next, node, callee);
          if (callee.path().equals(pathOf.apply(callee))) {
            link(site);
          } else {
            waiting.add(site);
          }
        }
      }
      next++;
    }
  }

  private void link(Site site) {
    if (!indexes.containsKey(keyOf(site.callee))) {
      add(site.callee);
    }
    int callee = indexOf(site.callee);
    String path = site.callee.path().substring(bodies.get(site.caller).path().length());
    callsTo.get(callee).add(new Call(site.caller, site.node, callee, path));
  }

  /** Every cycle has a call of an earlier body, and no body's first call is one. */
  private void breakCycles() {
    int[] components = new StrongComponents(successors(), IntUnaryOperator.identity()).labels();
    for (List<Call> calls : callsTo) {
      calls.removeIf(
          call -> call.callee <= call.caller && components[call.callee] == components[call.caller]);
    }
  }

  private IntGraph successors() {
    EdgeList edges = new EdgeList(bodies.size());
    callsTo.forEach(calls -> calls.forEach(call -> edges.add(call.caller, call.callee)));
    return edges.toGraph();
  }
}
