package dev.settle.tensorflow;

import static dev.settle.tensorflow.Models.call;
import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.function;
import static dev.settle.tensorflow.Models.input;
import static dev.settle.tensorflow.Models.node;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.graph.InputException;
import dev.settle.tensorflow.Problem.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BadModelTest {
  private static String refusal(byte[] bytes) {
    return assertThrows(InputException.class, () -> Models.parse(bytes).requireWhole())
        .getMessage();
  }

  private static String refusal(String... pieces) {
    return refusal(String.join("\n", pieces).getBytes(UTF_8));
  }

  private static byte[] savedModel(String file) throws IOException {
    return Files.readAllBytes(Corpus.fixture("savedmodels/gpu_pinned/" + file));
  }

  @Test
  void namesTheNodeAndItsPosition() {
    assertEquals("model:2:1: node 'x' is defined twice", refusal(input("x"), input("x")));
    assertEquals(
        "model:2:1: node 'y' has the input 'x:1', which does not exist",
        refusal(input("x"), floats("y", "Neg", "x:1")));
    assertEquals(
        "model:1:1: node 'c' calls the function 'ghost', which is not in the library",
        refusal(call("c", "ghost", "")));
    assertEquals(
        "model:2:1: node 'y' in function 'f' has the input 'b', which does not exist",
        refusal(function("f", "a DT_FLOAT", "a", floats("y", "Neg", "b"))));
    assertEquals(
        "model: function 'f' returns 'b', which does not exist", refusal(function("f", "", "b")));
  }

  @Test
  void aLenientReadListsEveryProblemAndKeepsOperandsInPlace() {
    Model model =
        Models.of(
            input("x"),
            input("x"),
            floats("y", "Sub", "ghost", "x", "^gone"),
            floats("s", "Switch", "x"),
            function("f", "a DT_FLOAT", "a"),
            function("f", "b DT_FLOAT", "b"));

    assertEquals(
        List.of(
            Kind.DUPLICATE_NODE,
            Kind.MISSING_INPUT,
            Kind.MISSING_INPUT,
            Kind.WRONG_INPUTS,
            Kind.DUPLICATE_FUNCTION),
        model.problems().stream().map(Problem::kind).toList());
    assertEquals("x:0", model.main().node("y").orElseThrow().op().operand(1).toString());
    assertEquals(2, model.main().node("s").orElseThrow().inputCount());
  }

  @Test
  void refusesEmptyTruncatedAndForeignFiles(@TempDir Path empty) throws IOException {
    assertEquals("model: is empty", refusal(new byte[0]));
    assertTrue(refusal("name,age\nAda,36").contains("is not a TensorFlow model"));
    assertTrue(refusal(savedModel("fingerprint.pb")).contains("is not a TensorFlow model"));
    assertTrue(refusal(Arrays.copyOf(savedModel("saved_model.pb"), 999)).contains("truncated"));
    assertEquals(
        "model:2:6: this message is never closed; the file may be truncated",
        refusal(input("x"), "node { name: 'y'"));
    assertTrue(refusal(node("x", "A", "T=DT_FLAOT")).startsWith("model:1:"));
    assertTrue(refusal("node " + "{ a ".repeat(5000)).endsWith("the limit of 100"));
    assertTrue(
        assertThrows(InputException.class, () -> Model.read(empty))
            .getMessage()
            .contains("no saved_model.pb"));
  }

  @Test
  void readsTextAsPeopleSaveIt() {
    String text =
        """
        # A comment {

        future: [1, 2];
        node: < name: "x" "y", op: 'NoOp' newer { a: '}' } >
        node [{ name: 'z' op: 'Placeholder' attr { key: 'dtype' value { type: DT_INT2 } } }]""";
    Model model = Models.of("\uFEFF" + text.replace("\n", "\r\n"));

    assertEquals("[xy, z]", model.main().nodes().toString());
  }

  @Test
  void namesWhatSpoilsAText(@TempDir Path folder) throws IOException {
    Path coloured = Files.writeString(folder.resolve("graph.pbtxt"), "\u001b[32m" + input("x"));

    assertTrue(
        refusal("# Two inputs\r" + input("x") + "\r" + input("y"))
            .startsWith("model:1:13: a lone CR"));
    assertTrue(
        assertThrows(InputException.class, () -> Model.read(coloured))
            .getMessage()
            .contains("control character at byte 0"));
  }

  @Test
  void readsOrRefusesEveryMutation() throws IOException {
    String text =
        String.join(
            "\n",
            input("x"),
            call("c", "f", "DT_FLOAT", "x", "^x"),
            function("f", "a DT_FLOAT", "y:y:0", floats("y", "Neg", "a")));
    Random random = new Random(1);
    int refused = 0;
    for (byte[] original : List.of(savedModel("saved_model.pb"), text.getBytes(UTF_8))) {
      for (int i = 0; i < 1000; i++) {
        byte[] bytes = original.clone();
        bytes[random.nextInt(bytes.length)] = original[random.nextInt(bytes.length)];
        try {
          Models.parse(i % 10 == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes);
        } catch (InputException expected) {
          refused++;
        }
      }
    }
    assertTrue(refused > 200 && refused < 1800, refused + " refused");
  }
}
