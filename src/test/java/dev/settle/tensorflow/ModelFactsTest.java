package dev.settle.tensorflow;

import static dev.settle.tensorflow.Models.node;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.dataflow.analyses.Constants;
import dev.settle.dataflow.analyses.Resources;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Facts that depend on what a model's file or the op registry says. */
class ModelFactsTest {
  private static <T> String facts(OpGraph graph, Analysis<T> analysis, String... nodes) {
    Solution solution = new Solver().checked().solve(graph, analysis);
    List<String> facts = new ArrayList<>();
    for (String name : nodes) {
      Op op =
          graph.ops().stream()
              .filter(each -> each.nodeName().equals(Optional.of(name)))
              .findFirst()
              .orElseThrow();
      Value value = op.result(0);
      facts.add(
          solution.isReachable(value)
              ? analysis.print(graph, solution.get(analysis, value))
              : "dead");
    }
    return String.join(" | ", facts);
  }

  private static String constant(String name, String type, String value) {
    String tensor = "value=tensor { dtype: " + type + " tensor_shape {} " + value + " }";
    return node(name, "Const", "dtype=" + type, tensor);
  }

  private static OpGraph servedWith(String input) {
    String nodes =
        String.join(
            "\n",
            constant("training", "DT_BOOL", "bool_val: false"),
            constant("k", "DT_INT32", "int_val: 3"),
            node("switch", "Switch", "k", "training", "T=DT_INT32"),
            node("taken", "Identity", "switch:1", "T=DT_INT32"),
            node("z", "AddV2", "k", "k", "T=DT_INT32"));
    String signature =
        "signature_def { key: 's' value { inputs { key: 'in' value { " + input + " } } } }";
    return Models.of("meta_graphs { graph_def { " + nodes + " } " + signature + " }").graph();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      value = {
        "name: 'absent:0'; dead | dense<6> : tensor<i32>",
        "name: 'training:0'; dense<3> : tensor<i32> | dense<6> : tensor<i32>",
        "name: 'k:0'; dead | -",
        "name: 'z'; dead | -",
        "coo_sparse { values_tensor_name: 'k:0' }; dead | -",
        "composite_tensor { components { name: 'k:0' } components { name: 'training:0' } }; - | -"
      })
  void aSignaturesInputVaries(String input, String expected) {
    OpGraph graph = servedWith(input);
    assertEquals(expected, facts(graph, Constants.ANALYSIS, "taken", "z"));
  }

  @Test
  void aSignallingNanKeepsItsBits() {
    OpGraph graph =
        Models.of(constant("nan", "DT_FLOAT", "tensor_content: '\\001\\000\\200\\377'")).graph();
    assertEquals("dense<0xFF800001> : tensor<f32>", facts(graph, Constants.ANALYSIS, "nan"));
  }

  @Test
  void anOpThatLooksAResourceUpMakesNone() {
    String types = "output_types=list { type: DT_INT64 }";
    OpGraph graph =
        Models.of(
                node("it", "IteratorV2", "shared_name=s: 'it'", types),
                node("text", "IteratorToStringHandle", "it"),
                node("same", "IteratorFromStringHandleV2", "text", types),
                node("old", "IteratorFromStringHandle", "text", types),
                node("multi", "MultiDeviceIteratorFromStringHandle", "text", types),
                node("new", "AnonymousIteratorV3", types),
                node(
                    "listed",
                    "_VarHandlesOp",
                    "N=i: 1",
                    "containers=list { s: '' }",
                    "shared_names=list { s: 'v' }"))
            .graph();
    assertEquals(
        "it | * | * | * | new | v",
        facts(graph, Resources.ANALYSIS, "it", "same", "old", "multi", "new", "listed"));
  }
}
