package dev.settle.graph.dialect.llvm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirPrinter;
import dev.settle.graph.mlir.MlirReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The expected operands, types and attributes are those that {@code mlir-opt} 21 builds. */
class LlvmSyntaxTest {
  private static final String START =
      """
      llvm.func @f(i32) -> i32
      llvm.func @main(%a: i32, %p: !llvm.ptr, %v: vector<[4]xi8>,
                      %s: !llvm.struct<"x (y", packed (i8, array<2 x struct<(f32, ptr<1>)>>)>) {
      """;

  private static Op read(String op) {
    OpGraph graph = MlirReader.read(START + op + "\nllvm.unreachable\n}");
    return graph.function("main").orElseThrow().entry().first().orElseThrow();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          llvm.extractvalue %s[1, 0, 1] : STRUCT | !llvm.ptr<1>
          llvm.extractvalue %s[1, 1] : STRUCT | !llvm.struct<(f32, ptr<1>)>
          llvm.extractvalue %s[0] : STRUCT | i8
          llvm.shufflevector %v, %v [0, 0] : vector<[4]xi8> | vector<[2]xi8>
          llvm.icmp "eq" %v, %v : vector<[4]xi8> | vector<[4]xi1>
          """)
  void theTypeThatAFormLeavesOut(String text, String expected) {
    String struct = "!llvm.struct<\"x (y\", packed (i8, array<2 x struct<(f32, ptr<1>)>>)>";
    assertEquals(expected, read(text.replace("STRUCT", struct)).result(0).type().toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          llvm.getelementptr %p[-1, %a] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.array<2 x i8> | rawConstantIndices | array<i32: -1, -2147483648>
          llvm.call %p(%a) ["a"(%v : vector<[4]xi8>), "b"()] : !llvm.ptr, (i32) -> () | operandSegmentSizes | array<i32: 2, 1>
          llvm.call %p(%a) ["a"(%v : vector<[4]xi8>), "b"()] : !llvm.ptr, (i32) -> () | op_bundle_sizes | array<i32: 1, 0>
          llvm.call tailcc @f(%a) : (i32) -> i32 | CConv | #llvm.cconv<tailcc>
          llvm.call tailcc @f(%a) : (i32) -> i32 | TailCallKind | #llvm.tailcallkind<none>
          llvm.call @f(%a) : (i32 {llvm.noundef}) -> i32 | arg_attrs | [{llvm.noundef}]
          llvm.icmp "ugt" %a, %a : i32 | predicate | 8 : i64
          llvm.add %a, %a overflow<nuw> : i32 | overflowFlags | 2 : i32
          """)
  void theAttributeThatAFormGives(String text, String name, String expected) {
    assertEquals(expected, read(text).attributes().get(name).orElseThrow().toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          llvm.func @f(!llvm.ptr, ...) | function_type | !llvm.func<void (ptr, ...)>
          llvm.func @f() -> vector<2x!llvm.ptr> | function_type | !llvm.func<vector<2x!llvm.ptr> ()>
          llvm.func weak_odr protected @f() | visibility_ | 2 : i64
          llvm.mlir.global @g("é") | global_type | !llvm.array<2 x i8>
          llvm.mlir.global @g() : i8 | linkage | #llvm.linkage<external>
          """)
  void theAttributeOfASymbol(String text, String name, String expected) {
    Op symbol = MlirReader.read(text).body().first().orElseThrow();
    assertEquals(expected, symbol.attributes().get(name).orElseThrow().toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          llvm.extractvalue %a[0] : i32 | has no member at [0]
          llvm.call @missing() : () -> () | which is not defined
          llvm.call @f(%p) : (!llvm.ptr) -> i32 | does not fit @f
          llvm.call @f(%a) : (i32) -> () | does not fit @f
          llvm.br ^b(%a : i32) ^b: | values passed to a block
          llvm.return %a : i32 ^b: | returned values
          llvm.func @two() -> (i8, i8) | at most one result
          """)
  void badTextIsRefused(String text, String problem) {
    String message = assertThrows(InputException.class, () -> read(text)).getMessage();
    assertTrue(message.contains(problem), message);
  }

  @Test
  void anAttributeOfTheWrongClassIsNoProperty() {
    OpGraph graph = MlirReader.read("llvm.func @f() attributes {target_features = \"+sse\"}");
    String printed = MlirPrinter.print(graph, MlirPrinter.Option.GENERIC);
    assertTrue(printed.contains("}) {target_features = \"+sse\"} : () -> ()"), printed);
  }

  @ParameterizedTest
  @ValueSource(strings = {"llvm/symbols", "llvm/calls", "llvm/instructions", "gpu/kernels"})
  void eachSamplePrintsInCustomForm(String name) throws IOException {
    try (InputStream sample =
        getClass().getResourceAsStream("/dev/settle/graph/dialect/" + name + ".mlir")) {
      OpGraph graph = MlirReader.read(new String(sample.readAllBytes(), StandardCharsets.UTF_8));
      String printed = MlirPrinter.print(graph);
      assertEquals(
          List.of(),
          printed
              .lines()
              .filter(
                  line ->
                      line.matches(".*\"(llvm|gpu)\\.[a-z_.0-9]+\"\\(.*")
                          && !line.contains("call_intrinsic"))
              .toList());
      assertEquals(
          MlirPrinter.print(graph, MlirPrinter.Option.GENERIC),
          MlirPrinter.print(MlirReader.read(printed), MlirPrinter.Option.GENERIC));
    }
  }
}
