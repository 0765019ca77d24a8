package dev.settle.tensorflow.export;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import dev.settle.Corpus;
import dev.settle.graph.InputException;
import dev.settle.graph.mlir.MlirPrinter;
import dev.settle.passes.builtin.BuiltinPasses;
import dev.settle.tensorflow.AsRead;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.GraphDef;
import org.tensorflow.proto.NodeDef;
import org.tensorflow.proto.TensorProto;

class RoundTripTest {
  private static final Path AWKWARD = Corpus.fixture("export/awkward_model.pbtxt");
  private static final String TWO_NODES =
      """
      node { name: "a/x" op: "Placeholder" device: "/gpu:0" attr { key: "dtype" value { type: DT_FLOAT } } }
      node { name: "a/y" op: "Neg" input: "a/x" device: "/gpu:1" attr { key: "T" value { type: DT_FLOAT } } }
      """;

  @TempDir Path folder;

  private Model model(GraphDef graph) throws IOException {
    return Model.read(Files.write(folder.resolve("in.pb"), graph.toByteArray()));
  }

  private static void assertSurvives(GraphDef original, Model model) {
    GraphDef expected = Graphs.normalized(original);
    assertEquals(expected, Graphs.normalized(GraphDefExporter.export(model.graph()).graphDef()));
    assertEquals(expected, Graphs.normalized(Graphs.exportThroughText(model.graph()).graphDef()));
  }

  @Test
  void whatMlirHasNoPlaceForSurvives() throws IOException {
    assertSurvives(Graphs.parse(Files.readString(AWKWARD)), Model.read(AWKWARD));
  }

  @ParameterizedTest
  @ValueSource(strings = {"out.pb", "out.pbtxt"})
  void aWrittenFileReadsBackTheSame(String name) {
    ExportedGraph exported = GraphDefExporter.export(Program.read(AWKWARD));
    exported.write(folder.resolve(name));
    Model again = Model.read(folder.resolve(name));
    assertEquals(name.endsWith("txt"), again.isText());
    assertEquals(exported, GraphDefExporter.export(again.graph()));
  }

  @Test
  void theTextShowsBoundAttributesFunctionAttributesAndNewTypes() {
    String text = MlirPrinter.print(Model.read(AWKWARD).graph());
    for (String part :
        List.of(
            "f.T = f32",
            "f._inner.N = 2",
            "_many.1.T = i32",
            "tf._noinline = true",
            "tf.signature.is_stateful",
            "-> tensor<*xf8E4M3FNUZ>",
            "i2, ui2")) {
      assertTrue(text.contains(part), part);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "DT_INT8, 1",
    "DT_UINT8, 1",
    "DT_INT16, 2",
    "DT_UINT16, 2",
    "DT_INT32, 4",
    "DT_UINT32, 4",
    "DT_INT64, 8",
    "DT_UINT64, 8",
    "DT_HALF, 2",
    "DT_BFLOAT16, 2",
    "DT_FLOAT, 4",
    "DT_DOUBLE, 8",
    "DT_COMPLEX64, 8",
    "DT_COMPLEX128, 16",
    "DT_FLOAT8_E5M2, 1",
    "DT_FLOAT8_E4M3FN, 1",
    "DT_INT4, 1",
    "DT_UINT4, 1",
    "DT_BOOL, 1",
    "DT_QINT16, 2"
  })
  void constantsKeepEveryBit(DataType type, int width) throws IOException {
    Random random = new Random(type.getNumber());
    GraphDef.Builder graph = GraphDef.newBuilder();
    for (int count : new int[] {0, 1, 1, 1, 1, 3, 100, 101}) {
      byte[] content = new byte[count * width];
      random.nextBytes(content);
      for (int i = 0; type == DataType.DT_BOOL && i < count; i++) {
        content[i] = (byte) (content[i] & 1);
      }
      TensorProto.Builder tensor =
          TensorProto.newBuilder().setDtype(type).setTensorContent(ByteString.copyFrom(content));
      tensor.getTensorShapeBuilder().addDimBuilder().setSize(count);
      graph
          .addNodeBuilder()
          .setName("c" + graph.getNodeCount())
          .setOp("Const")
          .putAttr("dtype", AttrValue.newBuilder().setType(type).build())
          .putAttr("value", AttrValue.newBuilder().setTensor(tensor).build());
    }
    assertSurvives(graph.build(), model(graph.build()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[1.0, -448.0, 0.0146]  | 3xf8E4M3FN | [0x38, 0xFE, 0x07]",
        "[1.125, 1.375, 1.0e+9] | 3xf8E5M2   | [0x3C, 0x3E, 0x7C]",
        "\"0x05\"               | 3xi1       | [true, false, true]",
        "\"0xFF\"               | 20xi1      | true",
        "\"0x01000000\"         | 5xi32      | 1"
      })
  void readsLiteralsThatOnlyOtherToolsPrint(String literal, String shape, String expected) {
    String type = "tensor<" + shape + ">";
    GraphDef graph =
        Graphs.export(
                """
                func.func @main() {
                  tf_executor.graph {
                    %%c:2 = tf_executor.island wraps "tf.Const"() {value = dense<%s> : %s} : () -> %s
                    tf_executor.fetch
                  }
                  return
                }
                """
                    .formatted(literal, type, type))
            .graphDef();
    assertEquals(
        "dense<" + expected + "> : " + type,
        AsRead.tensor(graph.getNode(0).getAttrOrThrow("value").getTensor()));
  }

  @Test
  void anEditShowsInTheGraphDef() throws IOException {
    Model model = model(Graphs.parse(TWO_NODES));
    model.main().node("a/y").orElseThrow().setDevice("/cpu:0");
    assertSurvives(Graphs.parse(TWO_NODES.replace("/gpu:1", "/cpu:0")), model);
  }

  @Test
  void launchesAreUnwrapped() throws IOException {
    Model model = model(Graphs.parse(TWO_NODES));
    assertFalse(
        BuiltinPasses.registry()
            .parse("tf-device-attribute-to-launch")
            .run(model.graph())
            .failed());
    assertTrue(MlirPrinter.print(model.graph()).contains("tf_device.launch"));
    assertSurvives(Graphs.parse(TWO_NODES), model);
  }

  @Test
  void lostNamesAreReported() throws IOException {
    ExportedGraph exported =
        Graphs.export(MlirPrinter.print(model(Graphs.parse(TWO_NODES)).graph()));
    assertEquals(
        List.of(
            "an op has no name in its location, so it is named after its kind: tf.Placeholder, and 1 more"),
        exported.warnings());
    assertEquals("tf.Placeholder", exported.graphDef().getNode(1).getInput(0));
  }

  @Test
  void fieldsOfALaterTensorFlowStayInBinaryAndAreRefusedInText() throws IOException {
    GraphDef.Builder graph = Graphs.parse(TWO_NODES).toBuilder();
    NodeDef.Builder node = graph.getNodeBuilder(0);
    node.setUnknownFields(UnknownFieldSet.newBuilder().mergeVarintField(99, 1).build());
    Model model = model(graph.build());
    assertSurvives(graph.build(), model);
    Path text = folder.resolve("out.pbtxt");
    assertThrows(InputException.class, () -> GraphDefExporter.export(model.graph()).write(text));
    assertFalse(Files.exists(text));
  }

  @ParameterizedTest
  @ValueSource(strings = {"placer/cases", "public-models", "reports", "faults"})
  void everyModelOfTheCorpusSurvives(String name) throws IOException {
    int read = 0;
    try (Stream<Path> files = Files.walk(Corpus.path(name))) {
      for (Path file :
          files.filter(path -> path.toString().matches(".*\\.(pb|pbtxt|meta)")).toList()) {
        Model model;
        try {
          model = Model.read(file);
        } catch (InputException noModel) {
          continue;
        }
        GraphDef expected = Graphs.normalized(AsRead.graphDef(model));
        GraphDef direct = GraphDefExporter.export(model.graph()).graphDef();
        assertTrue(expected.equals(Graphs.normalized(direct)), file + ", directly");
        GraphDef printed = Graphs.exportThroughText(model.graph()).graphDef();
        assertTrue(expected.equals(Graphs.normalized(printed)), file + ", through text");
        read++;
      }
    }
    assertTrue(read > 0);
  }
}
