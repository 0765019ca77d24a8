package dev.settle.placer;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.diagnostics.Naming;
import dev.settle.placer.groups.PlacedGraph;
import dev.settle.placer.lowering.Session;
import dev.settle.placer.workgraph.Scope;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.usage.Usage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Where the {@link Placer} put a model's nodes, and what it found wrong. */
public final class Placement {
  private final Model model;
  private final CallPlacer calls;
  private final Cluster cluster;
  private final PlacerOptions options;
  private final List<Diagnostic> diagnostics;
  private final List<PlacedGraph> graphs = new ArrayList<>();
  private final List<PlacedBody> distinctBodies = new ArrayList<>();

  Placement(
      Model model,
      Cluster cluster,
      PlacerOptions options,
      CallPlacer calls,
      List<Diagnostic> diagnostics) {
    this.model = model;
    this.calls = calls;
    this.cluster = cluster;
    this.options = options;
    this.diagnostics = diagnostics;
    calls
        .paths()
        .forEach(
            (invocation, path) -> {
              PlacedGraph graph = calls.graph(invocation);
              graphs.add(graph);
              for (Scope scope : graph.graph().top.withInlined()) {
                distinctBodies.add(new PlacedBody(calls, graph, scope, new Naming(path), null));
              }
            });
  }

  /** Returns the model that was placed. */
  public Model model() {
    return model;
  }

  /** Returns the cluster, whose indexes stand for devices here. */
  public Cluster cluster() {
    return cluster;
  }

  /** Returns what the model's nodes are run for. */
  public Usage usage() {
    return calls.usage();
  }

  /** Returns the settings of the session. */
  public PlacerOptions options() {
    return options;
  }

  /** Returns the errors and then the warnings. The first error is the one that TensorFlow gives. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  /** Returns this placement with its findings reworded. The errors must stay first. */
  public Placement withDiagnostics(List<Diagnostic> reworded) {
    return new Placement(model, cluster, options, calls, List.copyOf(reworded));
  }

  /** Returns whether any finding is an error. */
  public boolean hasErrors() {
    return !diagnostics.isEmpty() && diagnostics.get(0).isError();
  }

  /** Returns the placement of the main graph, from which {@link PlacedBody#calls} leads on. */
  public PlacedBody main() {
    return distinctBodies.get(0);
  }

  /** Returns the device of a node of the main graph, unless an error leaves it without one. */
  public Optional<DeviceName> device(Node node) {
    return main().device(node);
  }

  /** Returns the colocation groups of the main graph. */
  public List<ColocationGroup> groups() {
    return main().groups();
  }

  /** Returns the nodes whose requests must agree, in the main graph and in every function. */
  public List<RequestGroup> requestGroups() {
    return graphs.stream().flatMap(graph -> RequestGroup.of(graph).stream()).toList();
  }

  /** Returns what decided the device of a node of the main graph. */
  public List<Step> why(Node node) {
    return main().why(node);
  }

  /**
   * Returns the main graph and then each different placement of a function, under the first path
   * that leads to it. Calls that hand a function the same devices share one.
   */
  public List<PlacedBody> distinctBodies() {
    return Collections.unmodifiableList(distinctBodies);
  }

  /**
   * Returns the main graph and then the body of every call, each before those that it calls.
   *
   * @throws dev.settle.graph.InputException if they have too many nodes in all
   */
  public List<PlacedBody> bodies() {
    List<PlacedBody> bodies = new ArrayList<>(List.of(main()));
    long nodes = 0;
    for (int next = 0; next < bodies.size(); next++) {
      for (PlacedBody callee : bodies.get(next).calls()) {
        nodes += callee.body().nodes().size() + callee.path().length();
        Session.requireFewCopies(model, nodes);
        bodies.add(callee);
      }
    }
    return bodies;
  }

  /** Returns the node with that name: its own in the main graph, or {@code call/node} in a body. */
  public Optional<PlacedNode> find(String name) {
    Deque<PlacedBody> candidates = new ArrayDeque<>(List.of(main()));
    while (!candidates.isEmpty()) {
      PlacedBody body = candidates.remove();
      Optional<Node> node = body.body().node(name.substring(body.path().length()));
      if (node.isPresent()) {
        return Optional.of(new PlacedNode(body, node.get()));
      }
      body.calls().stream()
          .filter(callee -> name.startsWith(callee.path()))
          .forEach(candidates::add);
    }
    return Optional.empty();
  }
}
