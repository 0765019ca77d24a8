package dev.settle.report;

import static dev.settle.report.drawing.Drawing.NONE;
import static org.jgrapht.nio.DefaultAttribute.createAttribute;

import dev.settle.dataflow.Analysis;
import dev.settle.facts.FactTable;
import dev.settle.graph.Value;
import dev.settle.io.ByteSizes;
import dev.settle.io.Escapes;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.PlacedCalls;
import dev.settle.placer.Placement;
import dev.settle.placer.check.Check;
import dev.settle.report.calls.BodyBoxes;
import dev.settle.report.calls.PlacementSketch;
import dev.settle.report.drawing.Drawing;
import dev.settle.report.drawing.Drawing.Arrow;
import dev.settle.report.drawing.Drawing.ArrowKind;
import dev.settle.report.drawing.Drawing.Box;
import dev.settle.report.drawing.Drawing.Tensor;
import dev.settle.report.program.ProgramSketch;
import dev.settle.report.sharding.ShardingAttributes;
import dev.settle.sharding.ShardingPrediction;
import dev.settle.tensorflow.Program;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.jgrapht.Graph;
import org.jgrapht.graph.DirectedPseudograph;
import org.jgrapht.nio.Attribute;
import org.jgrapht.nio.AttributeType;
import org.jgrapht.nio.dot.DOTExporter;
import org.jgrapht.nio.graphml.GraphMLExporter;
import org.jgrapht.nio.graphml.GraphMLExporter.AttributeCategory;

/**
 * A graph with its facts or devices, for other tools to draw or query. A vertex is an op or an
 * argument, and an edge is one use. Ids are numbers, and names are attributes that stay text.
 */
public final class GraphExport {
  /** What XML 1.0 cannot hold, besides control characters. */
  private static final Pattern NOT_XML = Pattern.compile("[\\p{Cs}\\x{FFFE}\\x{FFFF}]");

  private static final String BYTES = "bytes";
  private static final String CROSSES = "crosses";
  private static final String COLLECTIVES = "collectives";

  private final Drawing drawing;
  private final Graph<Integer, Integer> graph = new DirectedPseudograph<>(null, null, false);

  /** The text attributes of a vertex that its label shows below its name and op. */
  private final Map<String, IntFunction<String>> facts;

  /** A phrase for each collective on an edge. */
  private final IntFunction<List<String>> collectives;

  /** The name of the graph's file, if it is one of several. */
  private final String file;

  private final String idPrefix;

  private GraphExport(Drawing drawing, Map<String, IntFunction<String>> facts) {
    this(drawing, facts, edge -> List.of(), "", "");
  }

  private GraphExport(
      Drawing drawing,
      Map<String, IntFunction<String>> facts,
      IntFunction<List<String>> collectives,
      String file,
      String idPrefix) {
    this.file = file;
    this.idPrefix = idPrefix;
    this.collectives = collectives;
    this.drawing = drawing;
    this.facts = facts;
    for (int box = 0; box < drawing.boxes.size(); box++) {
      graph.addVertex(box);
    }
    for (int edge = 0; edge < drawing.arrows.size(); edge++) {
      graph.addEdge(drawing.arrows.get(edge).from(), drawing.arrows.get(edge).to(), edge);
    }
  }

  /** Exports a program. Each analysis is an attribute, with a fact for each result of the op. */
  public static GraphExport of(Program program, FactTable table) {
    Drawing drawing = ProgramSketch.of(program);
    List<List<Value>> results = new ArrayList<>();
    drawing.boxes.forEach(box -> results.add(new ArrayList<>(1)));
    drawing.tensors.forEach(tensor -> results.get(tensor.box()).add(tensor.value()));
    Map<String, IntFunction<String>> facts = new LinkedHashMap<>();
    for (Analysis<?> analysis : table.analyses()) {
      Function<Value, String> column = table.column(analysis);
      facts.put(
          analysis.name(),
          box -> String.join("; ", results.get(box).stream().map(column).toList()));
    }
    return new GraphExport(drawing, facts);
  }

  /** Exports some bodies of a placement, each after its caller, with each node's {@code device}. */
  public static GraphExport of(Placement placement, List<PlacedBody> bodies) {
    PlacedCalls calls = PlacedCalls.among(placement, bodies);
    Drawing drawing =
        new PlacementSketch(placement, new BodyBoxes(calls), Check.copiesIn(calls)).drawing();
    IntFunction<String> device = box -> drawing.boxes.get(box).places().get(0).toString();
    return new GraphExport(drawing, Map.of("device", device));
  }

  /** Exports a sharded program, with each op's {@code sharding} and each edge's collectives. */
  public static GraphExport of(ShardingPrediction prediction) {
    ShardingAttributes attributes = new ShardingAttributes(prediction);
    return new GraphExport(
        attributes.drawing(),
        Map.of("sharding", attributes::sharding),
        attributes::collectives,
        "",
        "");
  }

  /**
   * Returns this export as that of one of several files. Each vertex has the attribute {@code
   * file}, and an id that holds the file's number.
   */
  public GraphExport inFile(String name, int number) {
    return new GraphExport(drawing, facts, collectives, name, "f" + number);
  }

  /** Writes the graph in Graphviz's language. */
  public void writeDot(Writer out) {
    DOTExporter<Integer, Integer> exporter = new DOTExporter<>(box -> idPrefix + "n" + box);
    exporter.setVertexAttributeProvider(this::dotVertex);
    exporter.setEdgeAttributeProvider(this::dotEdge);
    exporter.exportGraph(graph, out);
  }

  /** Writes the graph as GraphML, whose declaration says that {@code out} encodes UTF-8. */
  public void writeGraphMl(Writer out) {
    GraphMLExporter<Integer, Integer> exporter = new GraphMLExporter<>(box -> idPrefix + "n" + box);
    List<String> vertexKeys = new ArrayList<>(List.of("name", "op", "function", "request"));
    vertexKeys.addAll(facts.keySet());
    if (!file.isEmpty()) {
      vertexKeys.add("file");
    }
    for (String key : vertexKeys) {
      exporter.registerAttribute(key, AttributeCategory.NODE, AttributeType.STRING);
    }
    exporter.registerAttribute("kind", AttributeCategory.EDGE, AttributeType.STRING);
    exporter.registerAttribute("value", AttributeCategory.EDGE, AttributeType.STRING);
    exporter.registerAttribute(BYTES, AttributeCategory.EDGE, AttributeType.LONG);
    exporter.registerAttribute(CROSSES, AttributeCategory.EDGE, AttributeType.BOOLEAN);
    if (drawing.isSharded) {
      exporter.registerAttribute(COLLECTIVES, AttributeCategory.EDGE, AttributeType.STRING);
    }
    exporter.setVertexAttributeProvider(box -> vertex(box, GraphExport::xmlText));
    exporter.setEdgeAttributeProvider(edge -> edge(edge, GraphExport::xmlText));
    exporter.exportGraph(graph, out);
  }

  private Map<String, Attribute> vertex(int index, Function<String, Attribute> quote) {
    Box box = drawing.boxes.get(index);
    Map<String, String> texts = new LinkedHashMap<>();
    texts.put("name", box.name());
    texts.put("op", box.type());
    texts.put("function", box.function());
    texts.put("request", box.request().toString());
    facts.forEach((key, column) -> texts.put(key, column.apply(index)));
    texts.put("file", file);
    texts.values().removeIf(String::isEmpty);
    Map<String, Attribute> attributes = new LinkedHashMap<>();
    texts.forEach((key, text) -> attributes.put(key, quote.apply(text)));
    return attributes;
  }

  private Map<String, Attribute> edge(int index, Function<String, Attribute> quote) {
    Arrow arrow = drawing.arrows.get(index);
    Map<String, Attribute> attributes = new LinkedHashMap<>();
    attributes.put("kind", createAttribute(arrow.kind().name().toLowerCase(Locale.ROOT)));
    if (arrow.tensor() != NONE) {
      Tensor tensor = drawing.tensors.get(arrow.tensor());
      attributes.put("value", quote.apply(tensor.value().toString()));
      tensor.bytes().ifPresent(bytes -> attributes.put(BYTES, createAttribute(bytes)));
      List<String> carried = collectives.apply(index);
      attributes.put(CROSSES, createAttribute(arrow.crossing() != NONE || !carried.isEmpty()));
      if (!carried.isEmpty()) {
        attributes.put(COLLECTIVES, quote.apply(String.join("; ", carried)));
      }
    }
    return attributes;
  }

  private Map<String, Attribute> dotVertex(int index) {
    Map<String, Attribute> attributes = vertex(index, DotStrings::attribute);
    Box box = drawing.boxes.get(index);
    List<String> lines = new ArrayList<>(List.of(box.name(), box.type()));
    facts.forEach((key, column) -> lines.add(key + ": " + column.apply(index)));
    attributes.put("label", DotStrings.label(lines));
    attributes.put("shape", createAttribute("box"));
    return attributes;
  }

  private Map<String, Attribute> dotEdge(int index) {
    Map<String, Attribute> attributes = edge(index, DotStrings::attribute);
    Arrow arrow = drawing.arrows.get(index);
    if (arrow.crossing() != NONE) {
      OptionalLong bytes = drawing.tensors.get(arrow.tensor()).bytes();
      String size = bytes.isPresent() ? ByteSizes.describe(bytes.getAsLong()) : "unknown size";
      attributes.put("label", createAttribute(size));
      attributes.put("style", createAttribute("bold"));
    } else if (!collectives.apply(index).isEmpty()) {
      attributes.put("label", DotStrings.label(collectives.apply(index)));
      attributes.put("style", createAttribute("bold"));
    } else if (arrow.kind() != ArrowKind.DATA) {
      attributes.put("style", createAttribute("dashed"));
    }
    return attributes;
  }

  private static Attribute xmlText(String text) {
    return createAttribute(NOT_XML.matcher(Escapes.terminal(text)).replaceAll("\uFFFD"));
  }
}
