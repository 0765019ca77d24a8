package dev.settle.graph.dialect.affine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.flow.DialectFlow;
import dev.settle.graph.handle.HandleSource;
import dev.settle.graph.handle.Handles;
import dev.settle.graph.mlir.MlirPrinter;
import dev.settle.graph.mlir.MlirReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The operands and attributes that are expected here are those that {@code mlir-opt} 21 gives. */
class AffineAndMemrefTest {
  private static List<String> parts(String dialect) throws IOException {
    String name = "/dev/settle/graph/dialect/" + dialect + "/forms.mlir";
    try (InputStream in = AffineAndMemrefTest.class.getResourceAsStream(name)) {
      return List.of(new String(in.readAllBytes(), UTF_8).split("// -----", -1));
    }
  }

  private static Op first(String name) throws IOException {
    return parts(name.substring(0, name.indexOf('.'))).stream()
        .flatMap(part -> MlirReader.read(part).ops().stream())
        .filter(op -> op.is(name))
        .findFirst()
        .orElseThrow();
  }

  private static String function(String body) {
    return "func.func @f(%m: memref<8xf32>, %i: index) {\n" + body + "\nreturn\n}";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          affine.for       | %n %zero | lowerBoundMap = affine_map<() -> (-1)>, operandSegmentSizes = array<i32: 0, 1, 1>, step = 4 : index, upperBoundMap = affine_map<()[s0] -> (s0)>
          affine.load      | %m %j %i %n | map = affine_map<(d0, d1)[s0] -> (d0 floordiv 2 + s0, -(d1 - 1) * 3 - (d0 - 2))>
          affine.store     | %x %m %j | map = affine_map<(d0) -> (d0, d0)>
          affine.if        | %j %n | affine_set<(d0)[s0] : (d0 - 1 >= 0, s0 - 2 - d0 >= 0, d0 mod 2 == 0)>
          affine.parallel  | %n %k %n | lowerBoundsGroups = dense<[2, 1]> : tensor<2xi32>, lowerBoundsMap = affine_map<(d0, d1) -> (0, d0, d1 + d0)>, reductions = [0 : i64, 10 : i64], steps = [2 : i64, 3 : i64]
          affine.parallel  | %n %k %n | upperBoundsMap = affine_map<()[s0] -> (s0, 4, s0, s0 + 1)>
          affine.prefetch  | %from %i | isDataCache = true, isWrite = false, localityHint = 3 : i32
          affine.dma_start | %from %i %n %to %tag %n | dst_map = affine_map<() -> (0)>, src_map = affine_map<(d0)[s0] -> (d0, s0)>
          memref.prefetch  | %m %i %i | isDataCache = false, isWrite = true, localityHint = 0 : i32
          memref.transpose | %m | permutation = affine_map<(d0, d1) -> (d1, d0)>
          memref.dma_start | %m %i %i %far %i %i %tag %i | {}
          memref.global    | '' | initial_value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
          """)
  void aCustomFormGivesTheOp(String name, String operands, String attributes) throws IOException {
    Op op = first(name);
    assertEquals(
        operands,
        String.join(" ", op.operands().stream().map(it -> it.name().orElseThrow()).toList()));
    assertTrue(op.attributes().toString().contains(attributes), op.attributes().toString());
  }

  @Test
  void loopsAndBranchesPrintInCustomForm() throws IOException {
    for (String part : parts("affine")) {
      String printed = MlirPrinter.print(MlirReader.read(part));
      assertTrue(
          Stream.of("for", "if", "parallel", "yield", "store")
              .noneMatch(it -> printed.contains("\"affine." + it)),
          printed);
    }
  }

  @Test
  void subscriptsThatWouldReadBackOtherwiseStayGeneric() throws IOException {
    List<String> parts = parts("affine");
    String printed = MlirPrinter.print(MlirReader.read(parts.get(parts.size() - 1)));
    assertEquals(4, printed.lines().filter(line -> line.contains("\"affine.load\"")).count());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          affine.for %k = 0 to 8 step 0 {}                        | needs a positive step
          affine.for %k = 0 to affine_map<() -> (1, 2)>() {}      | expected 'min' before a bound
          affine.for %k = 0 to affine_map<()[s] -> (s)>(%i) {}    | 0 dimensions and 1 symbols, but found 1 and 0
          affine.parallel (%a, %b) = (0) to (8, 8) {}             | lowerBoundsGroups
          affine.parallel (%a) = (0) to (8) step (%i) {}          | expected a number as each step
          %x = affine.load %m[%i, 0] : memref<8xf32>              | wrong number of subscripts
          %x = affine.load %m[%i] : tensor<8xf32>                 | expected a memref type
          %x = affine.apply affine_map<(d) -> (e)>(%i)            | 'e' is not declared
          %x = affine.apply affine_map<(d, d) -> (d)>(%i, %i)     | 'd' is declared twice
          %x = affine.linearize_index [%i] by (2, 3) : index      | a basis of 2 sizes for 1 indices
          scf.forall (%a, %b) in (4) {}                           | wrong number of lower bounds
          """)
  void badTextIsRefused(String op, String problem) {
    String message =
        assertThrows(InputException.class, () -> MlirReader.read(function(op))).getMessage();
    assertTrue(message.contains(problem), message);
  }

  @Test
  void theFormerNameOfTheSegmentSizesIsRead() {
    String loop =
        """
        "scf.parallel"(%i, %i, %i) ({ ^bb0(%k: index): "scf.reduce"() : () -> () })
            {operand_segment_sizes = array<i32: 1, 1, 1, 0>} : (index, index, index) -> ()
        """;
    String printed = MlirPrinter.print(MlirReader.read(function(loop)));
    assertTrue(printed.contains("scf.parallel (%k) = (%i) to (%i) step (%i) {"), printed);
  }

  @Test
  void aLongExpressionIsRefusedByItsLimit() {
    String load = "%x = affine.load %m[0" + " + %i".repeat(100_000) + "] : memref<8xf32>";
    String message =
        assertThrows(InputException.class, () -> MlirReader.read(function(load))).getMessage();
    assertTrue(message.contains("limit of 1000 operators"), message);
  }

  @ParameterizedTest
  @CsvSource({
    "affine.store, WRITE %m",
    "affine.dma_start, READ %from; WRITE %to; READ %tag; WRITE %tag",
    "memref.dma_start, READ %m; WRITE %far; READ %tag; WRITE %tag",
    "memref.dma_wait, READ %tag; WRITE %tag"
  })
  void anAccessNamesItsBuffer(String name, String expected) throws IOException {
    Op op = first(name);
    List<String> accesses =
        op.kind().dialect(DialectFlow.class).orElseThrow().accesses(op).orElseThrow().stream()
            .map(it -> it.kind() + " " + it.target().orElseThrow().name().orElseThrow())
            .toList();
    assertEquals(expected, String.join("; ", accesses));
  }

  @Test
  void aViewIsOfItsOperandsBuffer() throws IOException {
    for (String name :
        List.of("subview", "transpose", "collapse_shape", "extract_strided_metadata")) {
      Op view = first("memref." + name);
      assertEquals(new HandleSource.Passed(List.of(view.input(0))), Handles.source(view.result(0)));
    }
    assertEquals(new HandleSource.Fresh(), Handles.source(first("memref.alloca").result(0)));
    assertEquals(
        new HandleSource.Named("", "table"), Handles.source(first("memref.get_global").result(0)));
  }
}
