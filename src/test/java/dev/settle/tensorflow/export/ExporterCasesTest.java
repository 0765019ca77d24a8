package dev.settle.tensorflow.export;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.graph.InputException;
import dev.settle.tensorflow.ModelAttributes;
import dev.settle.tensorflow.Program;
import dev.settle.tensorflow.registry.OpRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.FunctionDef;
import org.tensorflow.proto.GraphDef;
import org.tensorflow.proto.NodeDef;
import org.tensorflow.proto.OpDef;

/** The expected graphs come from TensorFlow 2.19.1's exporter. */
class ExporterCasesTest {
  static List<String> cases() throws IOException {
    try (Stream<Path> files = Files.list(Corpus.fixture("export"))) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(".mlir") && !name.startsWith("error_"))
          .map(name -> name.replace(".mlir", ""))
          .sorted()
          .toList();
    }
  }

  private static ExportedGraph export(String name) {
    return GraphDefExporter.export(Program.read(Corpus.fixture("export/" + name + ".mlir")));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void agreesWithTensorFlow(String name) throws IOException {
    String expected = Files.readString(Corpus.fixture("export/" + name + ".pbtxt"));
    ExportedGraph exported = export(name);
    assertEquals(
        comparable(Graphs.parse(expected.replaceAll("_-?\\d{6,}_", "_"))),
        comparable(exported.graphDef()));
    assertEquals(List.of(), exported.warnings());
  }

  @ParameterizedTest
  @CsvSource({
    "error_island_of_two, an island must wrap one op",
    "error_missing_type_attribute, needs the attribute 'T'",
    "error_no_graph, must hold one tf_executor.graph",
    "error_no_main, no function 'main'",
    "error_output_count, 'names 2 outputs, but there are 1'",
    "error_unknown_op, has no op 'Imaginary'"
  })
  void refusesWhatTensorFlowDoes(String name, String reason) {
    String message = assertThrows(InputException.class, () -> export(name)).getMessage();
    assertTrue(message.contains(reason), message);
  }

  @Test
  void aLibraryFunctionKeepsTheDevicesThatTensorFlowDrops(@TempDir Path folder) {
    Path file = folder.resolve("graph.pb");
    export("function_devices").write(file);
    var function = Program.read(file).graph().function("f").orElseThrow();
    assertEquals("/gpu:0", function.argumentAttributes(0).text("tf.device").orElseThrow());
    assertEquals("/gpu:2", function.resultAttributes(0).text("tf.device").orElseThrow());
    assertEquals(
        export("function_devices").graphDef(),
        GraphDefExporter.export(Program.read(file)).graphDef());
  }

  /** Leaves out what the expected files do, and the devices that TensorFlow drops. */
  private static GraphDef comparable(GraphDef graph) {
    GraphDef.Builder result = Graphs.normalized(graph).toBuilder();
    Graphs.forEachNode(result, ExporterCasesTest::removeDefaultsAndControlOrder);
    for (FunctionDef.Builder function : result.getLibraryBuilder().getFunctionBuilderList()) {
      function.removeAttr(ModelAttributes.RESULT_DEVICES);
      for (int index : List.copyOf(function.getArgAttrMap().keySet())) {
        function.putArgAttr(
            index,
            function.getArgAttrOrThrow(index).toBuilder()
                .removeAttr(ModelAttributes.ARGUMENT_DEVICE)
                .build());
      }
    }
    List<FunctionDef> functions =
        result.getLibrary().getFunctionList().stream()
            .sorted(Comparator.comparing(function -> function.getSignature().getName()))
            .toList();
    result.getLibraryBuilder().clearFunction().addAllFunction(functions);
    return result.build();
  }

  private static void removeDefaultsAndControlOrder(NodeDef.Builder node) {
    OpDef definition = OpRegistry.standard().find(node.getOp()).orElse(OpDef.getDefaultInstance());
    for (OpDef.AttrDef declared : definition.getAttrList()) {
      AttrValue value = node.getAttrMap().get(declared.getName());
      if (declared.getDefaultValue().equals(value)) {
        node.removeAttr(declared.getName());
      }
    }
    List<String> inputs = List.copyOf(node.getInputList());
    node.clearInput();
    inputs.stream().filter(input -> !input.startsWith("^")).forEach(node::addInput);
    inputs.stream().filter(input -> input.startsWith("^")).sorted().forEach(node::addInput);
  }
}
