package dev.settle.properties.reference;

import dev.settle.dataflow.EdgeRole;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jgrapht.Graph;

/** A JGraphT graph with a copy of each vertex for each string of calls that may lead to it. */
final class CallStringCopies<V, E> {
  record Copy<V>(List<Object> calls, V vertex) {}

  record Arc<V, E>(Copy<V> source, E edge, Copy<V> target) {}

  final Set<Copy<V>> copies = new LinkedHashSet<>();
  final Set<Arc<V, E>> arcs = new LinkedHashSet<>();

  /** Keeps the last {@code depth} calls. Deeper ones are merged or, if {@code isCut}, left out. */
  CallStringCopies(Graph<V, E> graph, Function<E, EdgeRole> roles, int depth, boolean isCut) {
    graph.vertexSet().forEach(vertex -> copies.add(new Copy<>(List.of(), vertex)));
    int known;
    do {
      known = copies.size();
      for (Copy<V> copy : List.copyOf(copies)) {
        for (E edge : graph.edgesOf(copy.vertex())) {
          EdgeRole role = roles.apply(edge);
          Copy<V> source = new Copy<>(copy.calls(), graph.getEdgeSource(edge));
          Copy<V> target = new Copy<>(copy.calls(), graph.getEdgeTarget(edge));
          boolean mayCall = !isCut || copy.calls().size() < depth;
          if (role instanceof EdgeRole.Local) {
            add(source, edge, target);
          } else if (mayCall && role instanceof EdgeRole.Call call && copy.equals(source)) {
            add(source, edge, inCallee(target, call.site(), depth));
          } else if (mayCall && role instanceof EdgeRole.Return back && copy.equals(target)) {
            add(inCallee(source, back.site(), depth), edge, target);
          }
        }
      }
      addOtherEndsOfCalls(graph, roles);
    } while (copies.size() > known);
  }

  /** Where a site calls from and where it returns to are in one procedure, even with no edge. */
  private void addOtherEndsOfCalls(Graph<V, E> graph, Function<E, EdgeRole> roles) {
    Map<Object, Set<V>> ends = new LinkedHashMap<>();
    for (E edge : graph.edgeSet()) {
      if (roles.apply(edge) instanceof EdgeRole.Call call) {
        ends.computeIfAbsent(call.site(), site -> new LinkedHashSet<>())
            .add(graph.getEdgeSource(edge));
      } else if (roles.apply(edge) instanceof EdgeRole.Return back) {
        ends.computeIfAbsent(back.site(), site -> new LinkedHashSet<>())
            .add(graph.getEdgeTarget(edge));
      }
    }
    for (Copy<V> copy : List.copyOf(copies)) {
      ends.values().stream()
          .filter(together -> together.contains(copy.vertex()))
          .flatMap(Set::stream)
          .forEach(vertex -> copies.add(new Copy<>(copy.calls(), vertex)));
    }
  }

  private void add(Copy<V> source, E edge, Copy<V> target) {
    copies.add(source);
    copies.add(target);
    arcs.add(new Arc<>(source, edge, target));
  }

  private Copy<V> inCallee(Copy<V> copy, Object site, int depth) {
    List<Object> calls = new ArrayList<>(copy.calls());
    calls.add(site);
    return new Copy<>(
        calls.subList(Math.max(0, calls.size() - depth), calls.size()), copy.vertex());
  }
}
