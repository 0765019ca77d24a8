package dev.settle.report;

import static dev.settle.tensorflow.Models.input;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.cli.Run;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jgrapht.Graph;
import org.jgrapht.alg.util.Pair;
import org.jgrapht.graph.DirectedPseudograph;
import org.jgrapht.nio.Attribute;
import org.jgrapht.nio.dot.DOTImporter;
import org.jgrapht.nio.graphml.SimpleGraphMLImporter;
import org.jgrapht.util.SupplierUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GraphExportTest {
  enum Format {
    DOT,
    GRAPHML
  }

  /** An export, read back by JGraphT's importer. */
  private static final class Imported {
    final Graph<Integer, Integer> graph =
        new DirectedPseudograph<>(
            SupplierUtil.createIntegerSupplier(), SupplierUtil.createIntegerSupplier(), false);
    final Map<Pair<Integer, String>, Attribute> vertices = new HashMap<>();
    final Map<Pair<Integer, String>, Attribute> edges = new HashMap<>();

    Imported(Format format, Object... command) {
      List<Object> arguments = new ArrayList<>(List.of(command));
      arguments.addAll(List.of("--format", format.name().toLowerCase(Locale.ROOT)));
      Run run = Run.settle(arguments.toArray());
      assertEquals(0, run.status(), run.err());
      if (format == Format.DOT) {
        DOTImporter<Integer, Integer> importer = new DOTImporter<>();
        importer.addVertexAttributeConsumer(vertices::put);
        importer.addEdgeAttributeConsumer(edges::put);
        importer.importGraph(graph, new StringReader(run.out()));
      } else {
        SimpleGraphMLImporter<Integer, Integer> importer = new SimpleGraphMLImporter<>();
        importer.setSchemaValidation(false);
        importer.addVertexAttributeConsumer(vertices::put);
        importer.addEdgeAttributeConsumer(edges::put);
        importer.importGraph(graph, new StringReader(run.out()));
      }
    }

    List<String> column(String key) {
      return graph.vertexSet().stream().map(vertex -> get(vertices, vertex, key)).toList();
    }

    List<String> edgesOfKind(String kind) {
      return graph.edgeSet().stream()
          .filter(edge -> get(edges, edge, "kind").equals(kind))
          .map(edge -> name(graph.getEdgeSource(edge)) + " -> " + name(graph.getEdgeTarget(edge)))
          .toList();
    }

    private String name(int vertex) {
      return get(vertices, vertex, "name");
    }

    List<String> crossings() {
      List<String> crossings = new ArrayList<>();
      for (int edge : graph.edgeSet()) {
        if (get(edges, edge, "crosses").equals("true")) {
          String user = get(vertices, graph.getEdgeTarget(edge), "name");
          crossings.add(get(edges, edge, "value") + " " + user + " " + get(edges, edge, "bytes"));
        }
      }
      return crossings;
    }

    private static String get(Map<Pair<Integer, String>, Attribute> table, int id, String key) {
      Attribute attribute = table.get(Pair.of(id, key));
      return attribute == null ? "" : attribute.getValue();
    }
  }

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void shardGivesEachOpItsShardingAndEachEdgeItsCollectives(Format format) {
    Imported export = new Imported(format, "shard", Corpus.fixture("report/sharded.mlir"));
    List<String> shardings = export.column("sharding");
    List<String> ops = export.column("op");
    assertEquals("[data,-]", shardings.get(ops.indexOf("stablehlo.dot_general")));
    assertEquals("[]; [data,-]", shardings.get(ops.indexOf("stablehlo.while")));
    assertEquals(
        "[data,model] in main/0:act, [model,-] in main/1:act",
        shardings.get(ops.indexOf("stablehlo.tanh")));
    assertEquals(List.of("%6 %7 67108864", "%3 %4 67108864"), export.crossings());
    assertEquals(
        List.of(
            "all-reduce over model, 16777216 bytes, 12 trips",
            "all-gather over data, 67108864 bytes"),
        export.graph.edgeSet().stream()
            .map(edge -> Imported.get(export.edges, edge, "collectives"))
            .filter(text -> !text.isEmpty())
            .toList());
  }

  @ParameterizedTest
  @EnumSource
  void analyzeGivesEachOpItsFacts(Format format) {
    Path file = Corpus.example("towers.mlir");
    Imported export = new Imported(format, "analyze", file, "--analysis", "sources,liveness");
    assertEquals(List.of("%x", "%y", "func.return", "%batch"), export.column("name").subList(0, 4));
    assertEquals(List.of("layer", "main"), export.column("function").subList(2, 4));
    assertEquals("/device:CPU:0,/device:GPU:0", export.column("sources").get(4));
    assertTrue(export.crossings().contains("%batch %in1 32"), export.crossings().toString());
  }

  @ParameterizedTest
  @EnumSource
  void placeGivesEachNodeItsDevice(Format format) throws IOException {
    Path model = Samples.write(folder, Samples.ROUND_TRIP);
    Imported export = new Imported(format, "place", model, "--devices", "cpu=1,gpu=1");
    assertEquals("/job:localhost/replica:0/task:0/device:GPU:0", export.column("device").get(4));
    assertEquals(6, export.graph.edgeSet().size());
    assertEquals(
        List.of("data/scaled:0 net/a 1024", "data/scaled:0 net/b 1024", "net/c:0 net/loss 1024"),
        export.crossings());
  }

  @Test
  void placeListsBodiesOnlyIfAsked() throws IOException {
    Path model = Samples.write(folder, Samples.CALLS);
    Imported main = new Imported(Format.DOT, "place", model, "--devices", "cpu=1,gpu=1");
    Imported all = new Imported(Format.DOT, "place", model, "--devices", "cpu=1,gpu=1", "--bodies");
    assertEquals(List.of("x", "first", "second"), main.column("name"));
    assertEquals(List.of("x", "first", "second", "first/y", "second/y"), all.column("name"));
  }

  @Test
  void aCountedLoopIsDrawnWithItsCallAndItsBackEdge() throws IOException {
    String text =
        """
        !I = tensor<i32>
        func.func @main(%n: !I) {
          %r = "tf.For"(%n, %n, %n, %n) {body = @body} : (!I, !I, !I, !I) -> !I
          return
        }
        func.func private @body(%i: !I, %state: !I) -> !I { return %i : !I }
        """;
    Path file = Files.writeString(folder.resolve("for.mlir"), text);
    Imported export = new Imported(Format.DOT, "analyze", file);
    assertEquals(List.of("%r -> %i"), export.edgesOfKind("call"));
    assertEquals(List.of("func.return -> %state"), export.edgesOfKind("flow"));
  }

  @Test
  void namesStayTextInGraphMl() throws IOException {
    Path model = Samples.write(folder, input(Samples.HOSTILE), input("]]>&amp;\\001\\uffff é😀"));
    assertEquals(
        List.of(Samples.HOSTILE, "]]>&amp;\\u0001\uFFFD é😀"),
        new Imported(Format.GRAPHML, "analyze", model).column("name"));
  }

  @Test
  void namesStayTextInDot() throws IOException {
    Path model = Samples.write(folder, input("a\\\\\" ]; x [ \\\\N &lt; \\\\"));
    String dot = Run.settle("analyze", model, "--format", "dot").out();
    assertTrue(dot.contains("label=\"a\\\\\\\" ]; x [ \\\\N &amp;lt; \\\\\\nPlaceholder"), dot);
    assertEquals(3, dot.lines().count());
  }

  @Test
  void whyHasNoGraphFormat() {
    Run run = Run.settle("analyze", Corpus.example("towers.mlir"), "--why", "x", "--format", "dot");
    assertEquals(new Run(2, "", "settle: --why: needs --format text, tsv or json\n"), run);
  }
}
