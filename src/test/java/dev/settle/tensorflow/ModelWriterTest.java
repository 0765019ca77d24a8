package dev.settle.tensorflow;

import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.function;
import static dev.settle.tensorflow.Models.input;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.TextFormat;
import com.google.protobuf.UnknownFieldSet;
import dev.settle.Corpus;
import dev.settle.graph.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tensorflow.proto.GraphDef;
import org.tensorflow.proto.MetaGraphDef;
import org.tensorflow.proto.NodeDef;
import org.tensorflow.proto.SavedModel;

class ModelWriterTest {
  private static final Path PINNED = Corpus.fixture("savedmodels/gpu_pinned");

  @TempDir Path folder;

  private Path rewrite(Model model, Consumer<Node> edit) {
    model.bodies().forEach(body -> body.nodes().forEach(edit));
    Path out = folder.resolve("out");
    ModelWriter.write(model, out);
    return out;
  }

  @Test
  void textKeepsItsCommentsLayoutAndUnknownFields() throws IOException {
    String before =
        """
        # Three nodes.
        node {
          name: "a"  # first
          op: "NoOp"
          device: "/gpu:0"
          newer { x: 1 }
          attr { key: "_class" value { list { s: "loc:@b" s: "loc:@c" } } }
        }
        node { name: "b" op: "NoOp" device: '/gpu:1' }
        node {
          name: "c"
          op: "NoOp"
        }
        """;
    String after =
        """
        # Three nodes.
        node {
          name: "a"  # first
          op: "NoOp"
          newer { x: 1 }
          attr { key: "_class" value { list { s: "loc:@c" } } }
        }
        node { name: "b" op: "NoOp" device: "/cpu:0" }
        node {
          name: "c"
          op: "NoOp"
          device: "/cpu:0"
        }
        """;
    for (String newline : List.of("\n", "\r\n")) {
      Model model = Models.of(before.replace("\n", newline));
      model.main().node("a").orElseThrow().setColocations(List.of("c"));

      Path out = rewrite(model, node -> node.setDevice(node.index() == 0 ? "" : "/cpu:0"));

      assertEquals(after.replace("\n", newline), Files.readString(out));
    }
  }

  @Test
  void editsTextInEveryStyleAndEveryPieceOfALibrary() {
    Model model =
        Models.of(
            "node [{name:'a',op:'NoOp',device:'/gpu:0',attr:[{key:'_class' value{list{s:'loc:@b'}}},",
            "{key:'_k' value{i:1}}]}, {name:'b';op:'NoOp'}]",
            input("x", "@a"),
            function("f", "a DT_FLOAT", "y:y:0", floats("y", "Neg", "a")),
            function("g", "a DT_FLOAT", "y:y:0", floats("y", "Neg", "a", "/gpu:0")));

    Path out =
        rewrite(
            model,
            node -> {
              node.setDevice("/job:" + node.body() + "\"");
              node.setColocations(node.name().equals("b") ? List.of("x") : List.of());
            });

    Model written = Model.read(out);
    for (Body body : written.bodies()) {
      for (Node node : body.nodes()) {
        assertEquals("/job:" + body + "\"", node.device());
        assertEquals(node.name().equals("b") ? List.of("x") : List.of(), node.colocations());
      }
    }
    assertEquals(List.of("_k"), written.main().nodes().get(0).attributeNames());
  }

  @Test
  void binaryKeepsUnknownFieldsAndOtherMetaGraphs() throws IOException {
    UnknownFieldSet newer =
        UnknownFieldSet.newBuilder()
            .addField(99, UnknownFieldSet.Field.newBuilder().addVarint(7).build())
            .build();
    NodeDef node =
        TextFormat.parse(input("x", "/gpu:0", "@gone"), GraphDef.class).getNode(0).toBuilder()
            .setUnknownFields(newer)
            .build();
    MetaGraphDef meta =
        MetaGraphDef.newBuilder()
            .setGraphDef(GraphDef.newBuilder().addNode(node).setUnknownFields(newer))
            .build();
    SavedModel.Builder saved = SavedModel.newBuilder().addMetaGraphs(meta).addMetaGraphs(meta);

    Path out =
        rewrite(
            Models.parse(saved.build().toByteArray()),
            edited -> {
              edited.setDevice("/job:" + "w".repeat(200));
              edited.setColocations(List.of());
            });

    saved
        .getMetaGraphsBuilder(0)
        .getGraphDefBuilder()
        .getNodeBuilder(0)
        .setDevice("/job:" + "w".repeat(200))
        .removeAttr("_class");
    assertEquals(saved.build(), SavedModel.parseFrom(Files.readAllBytes(out)));
  }

  @Test
  void aChangedSavedModelKeepsItsVariablesButNotItsFingerprint() throws IOException {
    Model model = Model.read(PINNED);
    model.savedObjects().forEach(object -> object.setDevice("/cpu:0"));

    Path out = rewrite(model, node -> {});

    List<String> devices =
        Model.read(out).savedObjects().stream().map(SavedObject::device).toList();
    assertEquals(List.of("/cpu:0", "/cpu:0"), devices);
    String index = "variables/variables.index";
    assertEquals(-1, Files.mismatch(PINNED.resolve(index), out.resolve(index)));
    assertFalse(Files.exists(out.resolve("fingerprint.pb")));
  }

  @Test
  void editsFunctionBodies() {
    Path savedModel = PINNED;
    Path copy = folder.resolve("copy");

    Model model = Model.read(savedModel);
    for (Body body : model.bodies()) {
      for (Node node : body.nodes()) {
        node.setDevice(node.device().replace("GPU", "CPU"));
      }
    }
    ModelWriter.write(model, copy);

    assertTrue(devices(Model.read(savedModel)).contains("GPU"));
    assertEquals(devices(Model.read(savedModel)).replace("GPU", "CPU"), devices(Model.read(copy)));
  }

  private static String devices(Model model) {
    return model.bodies().stream()
        .flatMap(body -> body.nodes().stream().map(Node::device))
        .toList()
        .toString();
  }

  @Test
  void anUnchangedSavedModelIsCopiedExactly() throws IOException {
    Path out = rewrite(Model.read(PINNED.resolve("saved_model.pb")), node -> {});

    for (String file : List.of("saved_model.pb", "fingerprint.pb", "variables/variables.index")) {
      assertEquals(-1, Files.mismatch(PINNED.resolve(file), out.resolve(file)));
    }
  }

  @Test
  void neverChangesTheInputOrAnotherSavedModel() {
    Path copy = rewrite(Model.read(PINNED), node -> {});
    Model model = Model.read(copy);
    Model byFile = Model.read(PINNED.resolve("saved_model.pb"));

    assertThrows(InputException.class, () -> ModelWriter.write(model, copy));
    assertThrows(InputException.class, () -> ModelWriter.write(model, copy.resolve("inner")));
    InputException stale =
        assertThrows(
            InputException.class, () -> ModelWriter.write(byFile, copy.resolve("saved_model.pb")));
    assertTrue(stale.getMessage().contains("stale fingerprint.pb"));
  }
}
