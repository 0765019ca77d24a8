package dev.settle.placer.check;

import dev.settle.dataflow.EdgeRole;
import dev.settle.dataflow.GraphAnalysis;
import dev.settle.dataflow.GraphSolution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.Subset;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.PlacedNode;
import dev.settle.tensorflow.CallKind;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.registry.OpRegistry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.graph.DirectedPseudograph;

/**
 * How resource handles pass through the placed functions of a model, and which nodes make them. The
 * solver matches each return with its call, so calls that share a placement stay apart at any
 * depth.
 */
final class HandleFlow {
  /** A value in one placement, whichever calls lead there. */
  private record Place(String path, Value value) {}

  /** A call in one placement. */
  private record Site(String path, Op call) {}

  private record Edge(Place from, Place to, EdgeRole role) {}

  private final Graph<Place, Edge> graph = new DirectedPseudograph<>(null, null, false);
  private final Set<String> paths = new HashSet<>();
  private final Deque<PlacedBody> waiting = new ArrayDeque<>();

  /** A fact is a set of positions in this list. */
  private final List<PlacedNode> makers = new ArrayList<>();

  private final Map<Place, Subset<Integer>> made = new HashMap<>();
  private final GraphSolution<Place, Subset<Integer>> solution;

  HandleFlow(List<CallFrame> frames) {
    frames.forEach(frame -> include(frame.body()));
    while (!waiting.isEmpty()) {
      PlacedBody body = waiting.remove();
      String path = body.firstPath();
      body.body().nodes().forEach(node -> add(body, path, node));
    }
    GraphAnalysis<Place, Edge, Subset<Integer>> analysis =
        GraphAnalysis.<Place, Edge, Subset<Integer>>forward(
                "handles", Lattices.powerset(), (place, passed) -> made.getOrDefault(place, passed))
            .matchingCalls(Edge::role)
            .distributive();
    solution = new Solver().withAllContexts().solve(graph, analysis);
  }

  /** Returns the nodes that may make a handle, those of callers first. */
  List<PlacedNode> makersOf(PlacedBody body, Value handle) {
    Place place = new Place(body.firstPath(), handle);
    return graph.containsVertex(place)
        ? solution.after(place).elements().toSortedList().collect(makers::get)
        : List.of();
  }

  private void include(PlacedBody body) {
    if (paths.add(body.firstPath())) {
      waiting.add(body);
    }
  }

  private void add(PlacedBody body, String path, Node node) {
    boolean givesHandle = false;
    for (Value result : node.op().results()) {
      if (result.isResource()) {
        addSources(body, new Place(path, result), node);
        givesHandle = true;
      }
    }
    if (givesHandle || node.op().operands().stream().anyMatch(Value::isResource)) {
      for (PlacedBody callee : body.calls(node)) {
        // What XLA compiles matters only for the handles that it gives back.
        if (givesHandle || !callee.isCompiled()) {
          include(callee);
          addCall(path, node, callee);
        }
      }
    }
  }

  private void addSources(PlacedBody body, Place result, Node node) {
    int output = result.value().index();
    if ((isLoop(node) || node.op().has(Trait.IDENTITY)) && output < node.inputCount()) {
      connect(new Place(result.path(), node.op().operand(output)), result, EdgeRole.LOCAL);
    } else if (OpRegistry.standard().has(node.type(), OpRegistry.Category.CONTROL_FLOW)) {
      for (Value operand : node.op().operands()) {
        connect(new Place(result.path(), operand), result, EdgeRole.LOCAL);
      }
    } else if (node.inputCount() == 0 && makesResource(node)) {
      graph.addVertex(result);
      made.put(result, Subset.of(makers.size()));
      makers.add(new PlacedNode(body, node));
    }
  }

  private void addCall(String path, Node call, PlacedBody callee) {
    Site site = new Site(path, call.op());
    String inside = callee.firstPath();
    // A node's last inputs are the last arguments.
    List<Value> arguments = callee.body().function().arguments();
    int skipped = call.inputCount() - arguments.size();
    for (int input = Math.max(0, skipped); input < call.inputCount(); input++) {
      Place argument = new Place(inside, arguments.get(input - skipped));
      connect(new Place(path, call.op().operand(input)), argument, new EdgeRole.Call(site));
      // A later round of a loop gets what an earlier one gave.
      if (isLoop(call) && input < call.outputCount()) {
        connect(new Place(path, call.op().result(input)), argument, new EdgeRole.Call(site));
      }
    }
    List<Value> results = callee.body().results();
    for (int output = 0; output < Math.min(results.size(), call.outputCount()); output++) {
      connect(
          new Place(inside, results.get(output)),
          new Place(path, call.op().result(output)),
          new EdgeRole.Return(site));
    }
  }

  private void connect(Place from, Place to, EdgeRole role) {
    if (from.value().isResource() && to.value().isResource()) {
      Graphs.addAllVertices(graph, List.of(from, to));
      graph.addEdge(from, to, new Edge(from, to, role));
    }
  }

  private static boolean isLoop(Node node) {
    return CallKind.of(node) == CallKind.WHILE;
  }

  /** A handle that is fed in may point to any device. */
  private static boolean makesResource(Node node) {
    return CallKind.of(node) == CallKind.NONE && !node.type().startsWith("Placeholder");
  }
}
