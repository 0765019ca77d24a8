package dev.settle.tensorflow;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.tensorflow.registry.DataTypes;
import dev.settle.tensorflow.shape.TensorShapes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Inferred shapes against those of real runs, as {@code bench/shapes/record.py} writes them. */
class RecordedShapesTest {
  private static final Path FIXTURES = Path.of("test/resources/shapes");
  private static final Pattern SIZE = Pattern.compile("\\d+");

  private record Row(String function, String node, int output, PartialShape shape) {
    static Row parse(String line) {
      String[] cells = line.split("[\t:]", -1);
      long[] sizes =
          SIZE.matcher(cells[3])
              .results()
              .mapToLong(size -> Long.parseLong(size.group()))
              .toArray();
      return new Row(cells[0], cells[1], Integer.parseInt(cells[2]), PartialShape.of(sizes));
    }

    Body body(Model model) {
      return model.function(function).orElse(model.main());
    }

    Value tensor(Model model) {
      return body(model).node(node).orElseThrow().op().result(output);
    }
  }

  /** Of the numeric tensors, how many there are, and how many of each op have no full shape. */
  private record Comparison(int tensors, Map<String, Integer> partial, List<Row> wrong) {
    int full() {
      return tensors - partial.values().stream().mapToInt(count -> count).sum();
    }
  }

  @ParameterizedTest
  @CsvSource({"arrays, 0", "layers, 0", "loops, 5"})
  void theRulesAloneFindAllButTheElementShapesOfLists(String name, int elementShapes)
      throws IOException {
    Comparison found = compare(FIXTURES.resolve(name + ".tsv"), true);
    assertEquals(List.of(), found.wrong());
    assertEquals(elementShapes, found.tensors() - found.full(), found.partial().toString());
    assertTrue(found.tensors() > 200);
  }

  @Test
  @EnabledIfSystemProperty(named = "settle.shapes", matches = ".+")
  void noShapeIsWrongInAFolderOfRecords() throws IOException {
    List<Row> wrong = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of(System.getProperty("settle.shapes")))) {
      for (Path record : files.filter(file -> file.toString().endsWith(".tsv")).sorted().toList()) {
        Comparison saved = compare(record, false);
        Comparison erased = compare(record, true);
        System.out.printf(
            "%s\t%d tensors\t%d full\t%d by rules alone\t%s%n",
            record.getFileName(), saved.tensors(), saved.full(), erased.full(), erased.partial());
        wrong.addAll(saved.wrong());
        wrong.addAll(erased.wrong());
      }
    }
    assertEquals(List.of(), wrong);
  }

  private static Comparison compare(Path record, boolean erasesShapes) throws IOException {
    Model model = Model.readLeniently(Path.of(record.toString().replace(".tsv", ".pb")));
    if (erasesShapes) {
      eraseShapes(model);
    }
    List<Row> rows = Files.readAllLines(record).stream().map(Row::parse).toList();
    Map<Value, PartialShape> inputs = new HashMap<>();
    Map<Body, List<List<Op>>> paths = new HashMap<>(Map.of(model.main(), List.of(List.of())));
    for (Row row : rows) {
      if (row.function().equals("input")) {
        inputs.put(row.tensor(model), row.shape());
      } else if (row.function().equals("main") && row.output() == 0) {
        addPaths(model, Node.of(row.tensor(model).owner()), List.of(), paths);
      }
    }
    TensorShapes shapes = TensorShapes.infer(model.graph(), inputs);
    int tensors = 0;
    Map<String, Integer> partial = new TreeMap<>();
    List<Row> wrong = new ArrayList<>();
    for (Row row : rows) {
      Value tensor = row.tensor(model);
      if (isScratch(tensor)) {
        continue;
      }
      List<PartialShape> inferred =
          paths.getOrDefault(row.body(model), List.of(List.of())).stream()
              .map(calls -> shapes.shape(calls, tensor))
              .toList();
      if (inferred.stream().allMatch(shape -> shape.meet(row.shape()).isNone())) {
        wrong.add(row);
      }
      if (DataTypes.width(tensor.type().element()) > 0) {
        tensors++;
        if (!inferred.stream().allMatch(PartialShape::isFull)) {
          partial.merge(tensor.owner().name(), 1, Integer::sum);
        }
      }
    }
    return new Comparison(tensors, partial, wrong);
  }

  /** These hold nothing on a CPU, where they are scalars although TensorFlow declares otherwise. */
  private static boolean isScratch(Value tensor) {
    if (tensor.owner().is("tf.ZerosLike")) {
      return isScratch(tensor.owner().operand(0));
    }
    return (tensor.owner().is("tf.FusedBatchNormV3") && tensor.index() == 5)
        || (tensor.owner().is("tf.FusedBatchNormGradV3") && tensor.index() >= 3);
  }

  /** Notes each string of calls by which {@code node} leads to a function. */
  private static void addPaths(
      Model model, Node node, List<Op> outer, Map<Body, List<List<Op>>> paths) {
    for (Body callee : model.functionsOf(node)) {
      List<Op> calls = Stream.concat(outer.stream(), Stream.of(node.op())).toList();
      paths.computeIfAbsent(callee, unused -> new ArrayList<>()).add(calls);
      callee.nodes().forEach(inner -> addPaths(model, inner, calls, paths));
    }
  }

  /** Takes away what {@code _output_shapes} declared. */
  static void eraseShapes(Model model) {
    for (Value value : model.graph().values()) {
      if (value.type() instanceof Type.Tensor tensor && !value.owner().is("tf.Const")) {
        value.setType(Type.unranked(tensor.element()));
      }
    }
  }
}
