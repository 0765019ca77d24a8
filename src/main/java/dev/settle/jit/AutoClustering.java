package dev.settle.jit;

import dev.settle.jit.graph.JitGraph;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.Placement;
import dev.settle.placer.lowering.Session;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.usage.Purpose;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The clusters that TensorFlow's {@code MarkForCompilationPass} makes of a placed model.
 *
 * <p>The pass sees one graph at a time: the main graph, and each function that runs as a graph of
 * its own. A function is clustered when it is first asked for, so an instance is not thread-safe.
 */
public final class AutoClustering {
  /** What a prediction leaves out, for whoever shows one. */
  public static final String CAVEAT =
      "This is one pass, on the graph as written. Grappler before it and declustering after it can"
          + " change the final clusters.";

  /** Calls that hand a function the same devices share its placement, and so its clusters. */
  private record Placed(String firstPath, Body body) {
    Placed(PlacedBody placed) {
      this(placed.firstPath(), placed.body());
    }
  }

  private final Placement placement;
  private final JitOptions options;
  private final Map<Placed, ClusteringPass> passes = new HashMap<>();
  private final ModelAnalyses analyses;
  private final ClusteredBody main;

  private AutoClustering(Placement placement, JitOptions options) {
    this.placement = placement;
    this.options = options;
    analyses = new ModelAnalyses(placement.model());
    main = outsideClusters(placement.main());
  }

  /**
   * Clusters a placed model. If the placement has errors, TensorFlow never gets as far as the pass,
   * and nothing is clustered.
   */
  public static AutoClustering predict(Placement placement, JitOptions options) {
    return new AutoClustering(placement, options);
  }

  /** Returns the placement that was clustered. */
  public Placement placement() {
    return placement;
  }

  /** Returns the settings of the pass. */
  public JitOptions options() {
    return options;
  }

  /** Returns the main graph, from which {@link ClusteredBody#calls} leads on. */
  public ClusteredBody main() {
    return main;
  }

  /** Returns the clustering of a body, for the calls of it that no cluster takes along. */
  public ClusteredBody outsideClusters(PlacedBody placed) {
    return ClusteredBody.outsideClusters(this, placed);
  }

  /**
   * Returns the main graph and the functions that a request runs, with each different placement of
   * a function once. It leaves out what is compiled as part of its caller.
   */
  public List<ClusteredBody> graphs() {
    List<ClusteredBody> found = new ArrayList<>(List.of(main));
    Set<Placed> seen = new HashSet<>();
    for (int next = 0; next < found.size(); next++) {
      ClusteredBody caller = found.get(next);
      for (Node node : caller.placed().callers()) {
        if (caller.placed().purpose(node) != Purpose.REQUEST || caller.cluster(node).isPresent()) {
          continue;
        }
        for (PlacedBody callee : caller.placed().calls(node)) {
          if (!caller.placed().isCompiled() && seen.add(new Placed(callee))) {
            found.add(caller.call(node, callee));
          }
        }
      }
    }
    return found;
  }

  /**
   * Returns the main graph and then the body of every call, in the order of {@link
   * Placement#bodies}.
   *
   * @throws dev.settle.graph.InputException if they have too many nodes in all
   */
  public List<ClusteredBody> bodies() {
    List<ClusteredBody> bodies = new ArrayList<>(List.of(main));
    long nodes = 0;
    for (int next = 0; next < bodies.size(); next++) {
      for (ClusteredBody callee : bodies.get(next).calls()) {
        nodes += callee.placed().body().nodes().size() + callee.placed().path().length();
        Session.requireFewCopies(placement.model(), nodes);
        bodies.add(callee);
      }
    }
    return bodies;
  }

  /** Returns the pass's errors in some bodies, and then all findings of the placement. */
  public List<Diagnostic> diagnostics(List<ClusteredBody> bodies) {
    Stream<Diagnostic> own = bodies.stream().flatMap(body -> body.error().stream());
    return Stream.concat(own, placement.diagnostics().stream()).toList();
  }

  /** Returns whether TensorFlow fails to place the model, or to cluster one of these bodies. */
  public boolean hasErrors(List<ClusteredBody> bodies) {
    return diagnostics(bodies).stream().anyMatch(Diagnostic::isError);
  }

  /** Returns the node with that name: its own in the main graph, or {@code call/node} in a body. */
  public Optional<ClusteredNode> find(String name) {
    Deque<ClusteredBody> pending = new ArrayDeque<>(List.of(main));
    while (!pending.isEmpty()) {
      ClusteredBody body = pending.remove();
      PlacedBody placed = body.placed();
      Optional<Node> node = placed.body().node(name.substring(placed.path().length()));
      if (node.isPresent()) {
        return Optional.of(new ClusteredNode(body, node.get()));
      }
      for (Node caller : placed.callers()) {
        placed.calls(caller).stream()
            .filter(callee -> name.startsWith(callee.path()))
            .forEach(callee -> pending.add(body.call(caller, callee)));
      }
    }
    return Optional.empty();
  }

  ClusteringPass passOn(PlacedBody placed) {
    return passes.computeIfAbsent(
        new Placed(placed),
        unused -> ClusteringPass.run(JitGraph.of(placement, placed), options, analyses));
  }
}
