package dev.settle.graph.dialect.linalg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.Attributes;
import dev.settle.graph.Builder;
import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.flow.Effects;
import dev.settle.graph.mlir.MlirReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The forms and effects of linalg, and of the tensors, buffers and vectors that it works on. */
class StructuredFormsTest {
  private static final String FUNCTION =
      """
      func.func @f(%m: memref<4xf32>, %n: memref<4xf32>, %s: memref<f32>, %t: tensor<4xf32>,
          %h: memref<4xf16>, %b: memref<4xbf16>, %w: memref<4xi32>, %v: vector<4xf32>, %i: index, %x: f32) {
        OP
        return
      }
      """;

  private static OpGraph sample(String name) throws IOException {
    String path = "/dev/settle/graph/dialect/" + name;
    try (InputStream in = StructuredFormsTest.class.getResourceAsStream(path)) {
      return MlirReader.read(new String(in.readAllBytes(), UTF_8));
    }
  }

  /** Lists the ops without the names of values, and without what MLIR adds to any op it reads. */
  private static List<String> describe(OpGraph graph) {
    List<Value> values = new ArrayList<>();
    List<String> lines = new ArrayList<>();
    for (Op op : graph.ops()) {
      Attributes stated = op.attributes().without("linalg.memoized_indexing_maps");
      for (String name : stated.names()) {
        boolean isNone = stated.get(name).orElseThrow().toString().endsWith("<none>");
        stated = isNone ? stated.without(name) : stated;
      }
      lines.add(
          "%s%s %s %s -> %s"
              .formatted(
                  op.name(),
                  op.operands().stream().map(values::indexOf).toList(),
                  stated,
                  Builder.typesOf(op.regionArguments()),
                  Builder.typesOf(op.results())));
      values.addAll(op.results());
      values.addAll(op.regionArguments());
    }
    return lines;
  }

  /** Each generic file is what {@code mlir-opt --mlir-print-op-generic} 21.1.8 prints. */
  @ParameterizedTest
  @ValueSource(strings = {"linalg/structured", "vector/vectors", "tensor/tensors"})
  void formsGiveTheOpsThatMlirBuilds(String name) throws IOException {
    assertEquals(
        String.join("\n", describe(sample(name + ".generic.mlir"))),
        String.join("\n", describe(sample(name + ".mlir"))));
  }

  @Test
  void everyOpWithNoFormatHasAReader() {
    LinalgDialect linalg = new LinalgDialect();
    for (String name : linalg.opNames()) {
      // The text is cut short, so that a reader must refuse it where it ends.
      InputException refusal =
          assertThrows(InputException.class, () -> MlirReader.read(name + " {"), name);
      assertTrue(refusal.getMessage().contains("expected"), refusal.getMessage());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          linalg.copy ins(%h : memref<4xf16>) outs(%b : memref<4xbf16>) | f16 cannot be cast to bf16
          linalg.exp ins(%w : memref<4xi32>) outs(%w : memref<4xi32>) | 'exp' is not defined on
          linalg.add ins(%m, %h : memref<4xf32>, memref<4xf16>) outs(%m : memref<4xf32>) | 'add' is not defined on
          linalg.add ins(%m : memref<4xf32>) outs(%m : memref<4xf32>) | expected 3 operands
          linalg.exp ins(%h : memref<4xf16>) outs(%m : memref<4xf32>) | yielded values
          linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) | number of results
          linalg.contract ins(%m, %m : memref<4xf32>, memref<4xf32>) outs(%s : memref<f32>) | expected 'indexing_maps'
          linalg.elementwise kind=#linalg.elementwise_kind<cube> | expected a kind
          linalg.generic {iterator_types = ["window"]} | an iterator type is
          linalg.transpose ins(%m : memref<4xf32>) outs(%n : memref<4xf32>) permutation = [%i] | only numbers
          vector.transfer_read %s[], %x : memref<f32>, vector<4xf32> | needs a 'permutation_map'
          vector.transfer_read %v[%i], %x : vector<4xf32>, vector<4xf32> | ranked tensor or memref
          vector.outerproduct %x, %v : f32, vector<4xf32> | expected a vector type
          tensor.generate { tensor.yield %x : f32 } : tensor<4xf32> | block arguments
          """)
  void refusesWhatMlirRefuses(String op, String problem) {
    String message =
        assertThrows(InputException.class, () -> MlirReader.read(FUNCTION.replace("OP", op)))
            .getMessage();
    assertTrue(message.contains(":3:") && message.contains(problem), message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          linalg.copy ins(%m : memref<4xf32>) outs(%n : memref<4xf32>) | WRITE | READ %m, WRITE %n
          linalg.dot ins(%m, %n : memref<4xf32>, memref<4xf32>) outs(%s : memref<f32>) | WRITE | READ %m, READ %n, READ %s, WRITE %s
          linalg.map { math.exp } ins(%m : memref<4xf32>) outs(%n : memref<4xf32>) | WRITE | READ %m, WRITE %n
          linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32> | NONE | ''
          linalg.softmax dimension(0) ins(%m : memref<4xf32>) outs(%n : memref<4xf32>) | WRITE | READ %m, READ %n, WRITE %n
          vector.transfer_read %m[%i], %x : memref<4xf32>, vector<4xf32> | READ | READ %m
          vector.transfer_write %v, %m[%i] : vector<4xf32>, memref<4xf32> | WRITE | WRITE %m
          vector.transfer_write %v, %t[%i] : vector<4xf32>, tensor<4xf32> | NONE | ''
          bufferization.materialize_in_destination %t in writable %m : (tensor<4xf32>, memref<4xf32>) -> () | WRITE | WRITE %m
          %r = bufferization.clone %m : memref<4xf32> to memref<4xf32> | READ | READ %m, WRITE %r, ALLOCATE %r
          """)
  void onlyMemrefsHaveEffects(String text, Effects effects, String accesses) {
    Op op = MlirReader.read(FUNCTION.replace("OP", text)).functions().get(0).entry().ops().get(0);
    assertEquals(effects, Effects.of(op));
    assertEquals(
        accesses,
        op.kind().dialect(OdsDialect.class).orElseThrow().accesses(op).orElseThrow().stream()
            .map(access -> access.kind() + " " + access.target().flatMap(Value::name).orElseThrow())
            .collect(Collectors.joining(", ")));
  }
}
