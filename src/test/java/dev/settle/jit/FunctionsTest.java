package dev.settle.jit;

import static dev.settle.tensorflow.Models.call;
import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.function;
import static dev.settle.tensorflow.Models.input;
import static dev.settle.tensorflow.Models.node;
import static dev.settle.tensorflow.Models.variable;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.placer.Cluster;
import dev.settle.placer.Placement;
import dev.settle.placer.Placer;
import dev.settle.placer.PlacerOptions;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Models;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What auto-clustering makes of calls, and of the functions behind them. */
class FunctionsTest {
  private static final String CALL = "DT_FLOAT, DT_RESOURCE";

  /** It reads a variable, so no cluster can hold its call. */
  private static final String LAYER =
      function(
          "layer",
          "x DT_FLOAT, v DT_RESOURCE",
          "c:y:0",
          node("read", "ReadVariableOp", "v", "dtype=DT_FLOAT"),
          floats("a", "Mul", "x", "read:value:0"),
          floats("b", "Neg", "a:z:0"),
          floats("c", "Abs", "b:y:0"));

  private static AutoClustering predict(int minSize, String... pieces) {
    Placement placement =
        Placer.place(Models.of(pieces), Cluster.parse("cpu=1,gpu=1"), PlacerOptions.DEFAULT);
    return AutoClustering.predict(placement, JitOptions.DEFAULT.withSizes(minSize, 100));
  }

  private static String clusterOf(AutoClustering clustering, String name) {
    return clustering.find(name).orElseThrow().cluster().map(XlaCluster::name).orElse("-");
  }

  private static String why(AutoClustering clustering, String name) {
    return clustering.find(name).orElseThrow().why().findFirst().orElseThrow().text();
  }

  @Test
  void theFunctionOfAnUnclusteredCallIsAGraphOfItsOwn() {
    AutoClustering clustering =
        predict(
            4,
            input("x"),
            variable("w"),
            call("one", "layer", CALL, "x", "w"),
            call("two", "layer", CALL, "one", "w"),
            LAYER);
    assertEquals(
        "'one' runs the function 'layer', whose node 'read' takes a resource, which the pass does"
            + " not compile.",
        why(clustering, "one"));
    assertEquals("one/a", clusterOf(clustering, "one/read"));
    assertEquals("two/a", clusterOf(clustering, "two/c"));
    assertEquals("'one/x' is an argument or result of its graph.", why(clustering, "one/a"));
    assertEquals(List.of(2, 3), List.of(clustering.graphs().size(), clustering.bodies().size()));
  }

  @Test
  void aClusteredCallTakesItsFunctionAlong() {
    String[] model = {
      input("x"),
      call("call", "f", "DT_FLOAT", "x"),
      floats("after", "Neg", "call"),
      function("f", "in DT_FLOAT", "y:y:0", floats("y", "Neg", "in"))
    };
    assertEquals("after", clusterOf(predict(2, model), "call/y"));
    assertEquals(1, predict(2, model).graphs().size());
    assertEquals("-", clusterOf(predict(3, model), "call/y"));
  }

  @Test
  void thePassDoesNotSeeAFunctionThatIsCompiledWhole() {
    String marked = call("call", "layer", CALL, "x", "w", "_XlaMustCompile=b: true");
    AutoClustering clustering = predict(1, input("x"), variable("w"), marked, LAYER);
    assertTrue(why(clustering, "call/a").contains("XLA compiles whole"));
    assertTrue(
        JitSummary.of(clustering.graphs())
            .contains("XLA compiles these functions whole, without the pass:"));
  }

  @Test
  void aFunctionThatCannotBePlacedIsNotClustered() {
    String broken = function("f", "in DT_FLOAT", "y:y:0", floats("y", "NoSuchOp", "in"));
    AutoClustering clustering = predict(1, input("x"), call("call", "f", "DT_FLOAT", "x"), broken);
    assertFalse(clustering.hasErrors(clustering.bodies()));
    assertTrue(why(clustering, "call").contains("whose node 'y' has the op NoSuchOp"));
    assertTrue(why(clustering, "call/y").contains("TensorFlow refuses"));
  }

  @Test
  void callsMayNestFiftyDeep() {
    assertEquals("call", clusterOf(predict(1, nested(50)), "call"));
    assertTrue(why(predict(1, nested(51)), "call").contains("more than 50 deep"));
  }

  private static String[] nested(int depth) {
    List<String> pieces = new ArrayList<>(List.of(input("x"), node("call", "f1", "x")));
    for (int i = 1; i < depth; i++) {
      pieces.add(function("f" + i, "in DT_FLOAT", "y:out:0", node("y", "f" + (i + 1), "in")));
    }
    pieces.add(function("f" + depth, "in DT_FLOAT", "y:y:0", floats("y", "Neg", "in")));
    // A file has one library, so the functions' own are joined.
    return new String[] {String.join("\n", pieces).replace("} } }\nlibrary {", "} }\n")};
  }

  @Test
  void aGenericFunctionIsJudgedWithTheTypesOfEachCall() {
    String generic =
        """
        library { function {
          signature { name: 'same' input_arg { name: 'in' type_attr: 'T' }
            output_arg { name: 'out' type: DT_BOOL } attr { name: 'T' type: 'type' } }
          node_def { name: 'equal' op: 'Equal' input: 'in' input: 'in'
            attr { key: 'T' value { placeholder: 'T' } } }
          ret { key: 'out' value: 'equal:z:0' } } }
        """;
    AutoClustering clustering =
        predict(
            1,
            input("x"),
            node("s", "Placeholder", "dtype=DT_STRING"),
            floats("numbers", "same", "x"),
            node("strings", "same", "s", "T=DT_STRING"),
            generic);
    assertEquals("numbers", clusterOf(clustering, "numbers"));
    assertTrue(
        why(clustering, "strings").contains("'equal' has the op Equal with string and bool"));
  }

  @Test
  void theManualsExample() {
    Path file = Corpus.example("clusters.pbtxt");
    Placement placement =
        Placer.place(Model.read(file), Cluster.parse("cpu=1,gpu=1"), PlacerOptions.DEFAULT);
    AutoClustering clustering = AutoClustering.predict(placement, JitOptions.DEFAULT);
    List<XlaCluster> clusters = clustering.main().clusters();
    List<Reason> reasons = clustering.find("sum").orElseThrow().why().toList();
    assertEquals(
        List.of("in/product", "out/step"), clusters.stream().map(XlaCluster::name).toList());
    assertEquals(List.of(Cause.CYCLE, Cause.DENIED), reasons.stream().map(Reason::cause).toList());
  }
}
