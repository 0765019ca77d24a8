package dev.settle.tensorflow;

import static dev.settle.cli.Run.settle;
import static dev.settle.tensorflow.Models.input;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.TextFormat;
import dev.settle.graph.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tensorflow.proto.SavedModel;

class MetaGraphTest {
  private static final String TEXT =
      """
      meta_graphs { meta_info_def { tags: 'train' } graph_def { %s }
        collection_def { key: 'saved_model_main_op' value { node_list { value: 'main' } } } }
      meta_graphs { meta_info_def { tags: ['serve', 'gpu'] } graph_def { %s } }
      meta_graphs { meta_info_def { tags: 'serve' }
        graph_def { %s versions { producer: 9 min_consumer: 5 bad_consumers: 7 } }
        saver_def { filename_tensor_name: 'file:0' save_tensor_name: 'save:1' restore_op_name: 'load' }
        signature_def { key: '__saved_model_init_op' value {
          outputs { key: '__saved_model_init_op' value { name: 'init' } } } }
        signature_def { key: 'predict' value {
          inputs { key: 'image' value {
            name: 'served:0' dtype: DT_FLOAT tensor_shape { dim { size: -1 } dim { size: 3 } } } }
          outputs { key: 'rows' value { composite_tensor {
            components { name: 'served:0' } components { name: 'served' } } } } } } }
      """
          .formatted(input("trained"), input("accelerated"), input("served"));

  @TempDir Path folder;
  private Path file;

  @BeforeEach
  void save() throws IOException {
    file = Files.writeString(folder.resolve("model.pbtxt"), TEXT);
    Files.write(folder.resolve("model.pb"), TextFormat.parse(TEXT, SavedModel.class).toByteArray());
  }

  private static Node first(Model model) {
    return model.main().nodes().get(0);
  }

  @Test
  void readsServeUnlessTagsPickAnother() {
    assertEquals("served", first(Model.read(file)).name());
    assertEquals(5, first(Model.read(file)).op().location().position().orElseThrow().line());
    assertEquals("trained", first(Model.read(file, Set.of("train"))).name());
    assertTrue(
        settle("analyze", file, "--tags", "gpu,serve", "--format", "tsv")
            .out()
            .contains("accelerated"));
  }

  @Test
  void listsTheTagsIfNoneMatches() {
    InputException refusal =
        assertThrows(InputException.class, () -> Model.read(file, Set.of("gpu")));

    assertTrue(refusal.getMessage().endsWith("it has 'train', 'serve,gpu', 'serve'"));
  }

  @Test
  void tellsHowAGraphIsLoadedAndRun() {
    Model model = Model.read(file);
    MetaGraph served = model.metaGraph().orElseThrow();
    SignatureDef predict = served.signatures().get("predict");

    assertEquals(Set.of("predict"), served.signatures().keySet());
    assertEquals("tensor<?x3xf32>", predict.inputs().get("image").get(0).type().toString());
    assertEquals("[served:0, served:0]", predict.fetches().toString());
    assertEquals("init", served.initOp().orElseThrow().node());
    assertEquals("main", model.metaGraphs().get(0).initOp().orElseThrow().node());
    assertEquals(new TensorName("save", 1), served.saver().orElseThrow().save());
    assertEquals(new GraphVersions(9, 5, List.of(7)), model.versions());
  }

  @Test
  void thePartsOfASparseOutputAreResultsEvenIfANodeReadsThem() {
    Model model =
        Models.of(
            "graph_def {",
            input("values"),
            Models.floats("negated", "Neg", "values"),
            "}",
            "signature_def { key: 's' value { outputs { key: 'o' value {",
            "coo_sparse { values_tensor_name: 'values:0' } } } } }");

    assertTrue(model.main().results().contains(first(model).op().result(0)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"model.pb", "model.pbtxt"})
  void writesTheEditsToEachGraph(String name) {
    List<Model> graphs = Model.read(folder.resolve(name)).readEveryGraph();
    first(graphs.get(0)).setDevice("/cpu:0");
    first(graphs.get(2)).setDevice("/cpu:2");
    Path copy = folder.resolve("copy-" + name);

    ModelWriter.write(graphs, copy);

    assertEquals(
        List.of("/cpu:0", "", "/cpu:2"),
        Model.read(copy).readEveryGraph().stream().map(graph -> first(graph).device()).toList());
  }
}
