package dev.settle.tensorflow;

import static dev.settle.tensorflow.Models.call;
import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.function;
import static dev.settle.tensorflow.Models.input;
import static dev.settle.tensorflow.Models.node;
import static dev.settle.tensorflow.Models.variable;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.tensorflow.proto.DataType.DT_FLOAT;
import static org.tensorflow.proto.DataType.DT_FLOAT_REF;

import dev.settle.Corpus;
import dev.settle.graph.flow.Effects;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelTest {
  private static Node find(Model model, String name) {
    return model.main().node(name).orElseThrow();
  }

  @Test
  void connectsDataAndControlInputsInAnyOrderOfNodes() {
    Model model =
        Models.of(
            floats("sum", "AddV2", "parts:1", "parts", "^ready", "/gpu:0"),
            floats("parts", "Unpack", "x", "num=i: 3"),
            node("ready", "NoOp"),
            input("x"));
    Node sum = find(model, "sum");

    assertEquals("[sum, parts, ready, x]", model.main().nodes().toString());
    assertEquals("[parts:1, parts:0, ^ready]", sum.op().operands().toString());
    assertEquals(2, sum.inputCount());
    assertEquals("tf.AddV2", sum.op().name());
    assertEquals("/gpu:0", sum.device());
    assertSame(sum, Node.of(sum.op()));
    assertEquals(3, find(model, "parts").op().resultCount());
    assertEquals(0, find(model, "ready").outputCount());
    assertEquals("[sum:0]", model.main().results().toString());
    assertEquals("parts (model:2:1)", find(model, "parts").op().location().toString());
  }

  @Test
  void nodesThatDifferOnlyInTheNamesOfVariablesKeepTheirOwn() {
    String[] nodes = {
      variable("a", "@a"), variable("b", "@a", "@b"), variable("c", "@c", "/cpu:0"), variable("d")
    };
    Model together = Models.of(nodes);

    for (int i = 0; i < nodes.length; i++) {
      Node alone = Models.of(nodes[i]).main().nodes().get(0);
      Node node = together.main().nodes().get(i);
      assertEquals(alone.op().attributes(), node.op().attributes());
      assertEquals(alone.attribute("shared_name"), node.attribute("shared_name"));
      assertEquals(alone.colocations(), node.colocations());
      assertEquals(alone.device(), node.device());
    }
    assertEquals(List.of("a", "b"), find(together, "b").colocations());
    assertEquals(Set.of("VarHandleOp"), together.opTypes());
  }

  @Test
  void connectsAGraphThatIsLargeEnoughForTwoThreads() {
    int length = 5000;
    List<String> nodes = new ArrayList<>();
    for (int i = 0; i < length; i++) {
      nodes.add(floats("n" + i, "Neg", "n" + (i + 1) + ":0"));
    }
    nodes.add(input("n0"));
    Model model = Models.of(nodes.toArray(new String[0]));

    for (int i = 0; i < length - 1; i++) {
      assertEquals(i + 1, model.main().nodes().get(i).sourceIndex(0));
    }
    assertEquals(-1, model.main().nodes().get(length - 1).sourceIndex(0));
    assertEquals(
        List.of(Problem.Kind.DUPLICATE_NODE, Problem.Kind.MISSING_INPUT),
        model.problems().stream().map(Problem::kind).toList());
  }

  @Test
  void fillsInDefaultsAndReferenceTypes() {
    Model model =
        Models.of(
            node("v", "VariableV2", "dtype=DT_FLOAT", "shape=shape {}"),
            floats("set", "Assign", "v", "v"));
    Node assign = find(model, "set");

    assertEquals(List.of(DT_FLOAT_REF, DT_FLOAT), assign.signature().inputTypes());
    assertTrue(assign.attribute("use_locking").orElseThrow().getB());
    assertEquals("tensor<*x!tf_type.f32ref>", assign.op().result(0).type().toString());
  }

  @Test
  void sharesASignatureOnlyAmongNodesOfTheSameTypes() {
    Model model =
        Models.of(
            variable("a", "/cpu:0"),
            variable("b", "@a"),
            node("c", "VarHandleOp", "dtype=DT_INT32", "shape=shape {}", "shared_name=s: 'c'"));

    assertSame(find(model, "a").signature(), find(model, "b").signature());
    assertNotSame(find(model, "a").signature(), find(model, "c").signature());
    assertEquals(
        "b", find(model, "b").attribute("shared_name").orElseThrow().getS().toStringUtf8());
    assertEquals(List.of("a"), find(model, "b").colocations());
  }

  @Test
  void readsFunctionsAndLeavesOnlyUncalledOnesPublic() {
    Model model =
        Models.of(
            input("x"),
            node("direct", "main", "x"),
            function(
                "main",
                "a DT_FLOAT",
                "top:values:0",
                floats("top", "TopK", "a", "k=i: 1"),
                node("pair", "Identity", "top:indices:0", "T=DT_INT32"),
                "arg_attr { key: 0 value { attr { key: 'device' value { s: '/gpu:1' } } } }"),
            function(
                "loop", "a DT_FLOAT", "again:output:0", call("again", "loop", "DT_FLOAT", "a")));
    Body called = model.function("main").orElseThrow();

    assertEquals(List.of(), model.problems());
    assertEquals("main_0", model.main().name());
    assertEquals("tf.LegacyCall", find(model, "direct").op().name());
    assertEquals("[top:1]", called.node("pair").orElseThrow().op().operands().toString());
    assertEquals("[top:0]", called.results().toString());
    assertEquals("{tf.device = \"/gpu:1\"}", called.function().argumentAttributes(0).toString());
    assertFalse(called.function().isPublic());
    assertTrue(model.function("loop").orElseThrow().function().isPublic());
  }

  @Test
  void readsALongChainOfCallsWithoutRecursion() {
    List<String> library = new ArrayList<>(List.of(function("f0", "a DT_FLOAT", "a")));
    for (int i = 1; i < 5000; i++) {
      library.add(function("f" + i, "a DT_FLOAT", "c:out:0", node("c", "f" + (i - 1), "a")));
    }
    Model model = Models.of(library.toArray(new String[0]));

    assertEquals(1, model.functions().stream().filter(f -> f.function().isPublic()).count());
  }

  @Test
  void givesAnUnknownOpTheOutputsThatAreUsed() {
    Model model = Models.of(node("custom", "Mystery"), floats("y", "Neg", "custom:2"));

    assertEquals(3, find(model, "custom").outputCount());
    assertEquals(Effects.UNKNOWN, Effects.of(find(model, "custom").op()));
    assertEquals(List.of(), model.problems());
  }

  @ParameterizedTest
  @CsvSource({
    "VarHandleOp, ALLOCATE",
    "VariableV2, ALLOCATE",
    "ReadVariableOp, READ",
    "AssignAddVariableOp, WRITE",
    "ResourceApplyMomentum, WRITE",
    "Assign, WRITE",
    "TPUExecuteAndUpdateVariables, WRITE",
    "MatMul, NONE",
    "RefSwitch, NONE",
    "RandomUniform, UNKNOWN",
    "SaveV2, UNKNOWN"
  })
  void derivesEffectsFromTheRegistry(String op, Effects expected) {
    assertEquals(expected, Effects.of(find(Models.of(node("n", op)), "n").op()));
  }

  @Test
  void readsASavedModelByItsFolderOrItsFile() {
    Path folder = Corpus.fixture("savedmodels/control_flow");
    Model model = Model.read(folder);

    assertEquals(Format.SAVED_MODEL, model.format());
    assertEquals(12, model.main().nodes().size());
    assertEquals(8, model.functions().size());
    assertEquals(99, Model.read(folder.resolve("saved_model.pb")).nodeCount());
  }

  @ParameterizedTest
  @CsvSource({"public-models, 14", "placer/cases/models, 20", "placer/cases/savedmodels, 4"})
  void readsEveryModelOfTheCorpus(String folder, int count) throws IOException {
    try (Stream<Path> files = Files.walk(Corpus.path(folder))) {
      List<Path> models =
          files
              .filter(file -> file.toString().matches(".*(?<!fingerprint)\\.(pb|pbtxt|meta)"))
              .toList();
      assertEquals(count, models.size());
      models.forEach(file -> assertEquals(List.of(), Model.read(file).problems()));
    }
  }
}
