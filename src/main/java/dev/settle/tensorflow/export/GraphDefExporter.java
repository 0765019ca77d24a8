package dev.settle.tensorflow.export;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Func;
import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.dialect.tensorflow.TfDialect;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.ModelAttributes;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.Program;
import dev.settle.tensorflow.registry.OpRegistry;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.tensorflow.proto.GraphDef;
import org.tensorflow.proto.VersionDef;

/**
 * Converts a {@code tf_executor} module to a GraphDef. The function {@code main} becomes the graph,
 * and the others its library.
 *
 * <p>A module in TensorFlow's own MLIR gives what TensorFlow's exporter does, except that a library
 * function keeps the devices of its arguments and results. A module that Settle read from a model
 * gives that model's GraphDef again, with whatever has been changed since.
 */
public final class GraphDefExporter {
  private static final String VERSIONS = "tf.versions";

  private GraphDefExporter() {}

  /**
   * Converts a module, which is not changed.
   *
   * @throws InputException if it is not in executor form, or has an op, type or attribute that a
   *     GraphDef cannot hold. The message names the op.
   */
  public static ExportedGraph export(OpGraph module) {
    return export(new Program(module, Optional.empty()));
  }

  /** Is {@link #export(OpGraph)}, and also warns of a model's nodes that passes have removed. */
  public static ExportedGraph export(Program program) {
    OpGraph module = program.graph();
    Optional<Func> modelGraph = ModelAttributes.mainGraph(module);
    Func main =
        modelGraph
            .or(() -> module.function("main"))
            .orElseThrow(() -> Unwritable.refusal(module.module(), "it has no function 'main'"));
    BodyConverter converter = new BodyConverter(modelGraph.isPresent());
    GraphDef remainder =
        BodyConverter.remainder(main, ModelAttributes.GRAPH_REMAINDER, GraphDef.parser())
            .orElse(GraphDef.getDefaultInstance());
    GraphDef.Builder graph = remainder.toBuilder().clearNode();
    graph.addAllNode(
        Unwritable.at(
            main.op(), () -> new MainGraph(main, converter).nodes(remainder.getNodeList())));
    List<Func> library = otherFunctions(module, main);
    if (!library.isEmpty()) {
      Library.addTo(graph.getLibraryBuilder(), library, converter);
    }
    setVersions(graph, module.module().attributes());
    if (main.op().attributes().has(ModelAttributes.FROM_META_GRAPH)) {
      converter.warnings.add(
          "a GraphDef holds only the graph. These stay with the original model",
          "the values of variables, assets, signatures, the saver and collections");
    }
    GraphDef built = graph.build();
    program.model().ifPresent(model -> warnOfRemovedNodes(model, built, converter.warnings));
    return new ExportedGraph(built, converter.warnings.lines());
  }

  private static List<Func> otherFunctions(OpGraph module, Func main) {
    List<Func> others = new ArrayList<>();
    for (Op op : module.body()) {
      Func function =
          Func.of(op).orElseThrow(() -> Unwritable.refusal(op, "a module may hold only functions"));
      if (!function.equals(main)) {
        others.add(function);
      }
    }
    return others;
  }

  private static void setVersions(GraphDef.Builder graph, Attributes module) {
    Attributes given = module.get(VERSIONS, Attributes.class).orElse(null);
    if (given == null) {
      int producer = (int) module.integer(TfDialect.PRODUCER).orElse(OpRegistry.GRAPH_DEF_VERSION);
      if (producer != graph.getVersions().getProducer()) {
        graph.getVersionsBuilder().setProducer(producer);
      }
      return;
    }
    VersionDef.Builder versions = graph.getVersionsBuilder().clear();
    versions.setProducer((int) given.integer("producer").orElse(0));
    versions.setMinConsumer((int) given.integer("min_consumer").orElse(0));
    for (Attribute consumer : given.elements("bad_consumers")) {
      if (consumer instanceof Attribute.Int number) {
        versions.addBadConsumers(number.value().intValue());
      }
    }
  }

  /** A session feeds and fetches by name, so it may miss any node of the main graph. */
  private static void warnOfRemovedNodes(Model model, GraphDef graph, Warnings warnings) {
    Set<String> written = new HashSet<>();
    graph.getNodeList().forEach(node -> written.add(node.getName()));
    for (Node node : model.main().nodes()) {
      if (!written.contains(node.name())) {
        warnings.add("a pass removed a node, which can no longer be fed or fetched", node.name());
      }
    }
  }
}
