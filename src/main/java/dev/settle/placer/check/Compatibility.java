package dev.settle.placer.check;

import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Diagnostic.Fix;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.Placement;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.GraphVersions;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.registry.OpRegistry;
import dev.settle.tensorflow.usage.Usage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tensorflow.proto.OpDef;

/** Finds the versions and the removed ops for which TensorFlow refuses a graph on any cluster. */
final class Compatibility {
  private static final String RELEASE = "TensorFlow " + OpRegistry.TENSORFLOW_VERSION;

  private Compatibility() {}

  static List<Diagnostic> find(Placement placement) {
    GraphVersions versions = placement.model().versions();
    List<Diagnostic> findings = new ArrayList<>();
    ofVersions(versions).ifPresent(findings::add);
    removedOps(placement.model(), versions.producer())
        .forEach((op, nodes) -> findings.add(ofRemoved(op, nodes, versions, placement.usage())));
    return findings;
  }

  private static Optional<Diagnostic> ofVersions(GraphVersions versions) {
    int own = OpRegistry.GRAPH_DEF_VERSION;
    if (versions.producer() < 0) {
      return refusal(
          "The graph has the producer version %d, and %s reads none below 0."
              .formatted(versions.producer(), RELEASE),
          "Export the model again.");
    }
    if (versions.minConsumer() > own) {
      return refusal(
          "The graph's min_consumer is %d, but %s has the GraphDef version %d."
              .formatted(versions.minConsumer(), RELEASE, own),
          "Run it with a newer TensorFlow, or export it with an older one.");
    }
    if (versions.badConsumers().contains(own)) {
      return refusal(
          "The graph's bad_consumers has %d, the GraphDef version of %s.".formatted(own, RELEASE),
          "Run it with another release of TensorFlow.");
    }
    return Optional.empty();
  }

  private static Optional<Diagnostic> refusal(String message, String advice) {
    return Optional.of(
        new Diagnostic(
            Severity.ERROR, Code.GRAPH_VERSION, message, List.of(), List.of(), Fix.advice(advice)));
  }

  /** A graph that was written before an op was removed may still use it. */
  private static Map<String, List<Node>> removedOps(Model model, int producer) {
    Map<String, List<Node>> users = new LinkedHashMap<>();
    for (Body body : model.bodies()) {
      for (Node node : body.nodes()) {
        Optional<OpDef> op = node.signature().definition().filter(OpDef::hasDeprecation);
        if (op.isPresent() && op.get().getDeprecation().getVersion() <= producer) {
          users.computeIfAbsent(node.type(), unused -> new ArrayList<>()).add(node);
        }
      }
    }
    return users;
  }

  /** The import refuses one in the main graph. One in a function fails only if it runs. */
  private static Diagnostic ofRemoved(
      String op, List<Node> users, GraphVersions versions, Usage usage) {
    List<Node> nodes = users.stream().sorted(Comparator.comparing(usage::purpose)).toList();
    boolean fails = nodes.stream().anyMatch(node -> node.body().isMain() || usage.isRun(node));
    Node first = nodes.get(0);
    int removal = first.signature().definition().orElseThrow().getDeprecation().getVersion();
    String name = Messages.qualified(first);
    Step step =
        Messages.step(
            name,
            "has the op %s, which is refused from GraphDef version %d on, and the graph's producer is %d."
                .formatted(op, removal, versions.producer()));
    return new Diagnostic(
        fails ? Severity.ERROR : Severity.WARNING,
        Code.REMOVED_OP,
        "%s has the op %s, which TensorFlow has removed.".formatted(Messages.quote(name), op),
        nodes.stream().map(Messages::qualified).toList(),
        List.of(step),
        Fix.advice("Export the model again with the op that has replaced " + op + "."),
        usage.purpose(first));
  }
}
