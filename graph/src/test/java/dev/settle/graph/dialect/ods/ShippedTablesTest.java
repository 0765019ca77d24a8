package dev.settle.graph.dialect.ods;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.Dialects;
import dev.settle.graph.Op;
import dev.settle.graph.dialect.Dialect;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.mlir.MlirPrinter;
import dev.settle.graph.mlir.MlirReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tables load lazily, so nothing else would find a fault in an op that no test uses. */
class ShippedTablesTest {
  private static final Path FORMS =
      Path.of("src/test/resources/dev/settle/graph/dialect/core/forms.mlir");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "builtin",
        "func",
        "arith",
        "math",
        "index",
        "complex",
        "ub",
        "cf",
        "scf",
        "affine",
        "memref",
        "tensor",
        "vector",
        "linalg",
        "bufferization",
        "gpu",
        "llvm",
        "stablehlo",
        "chlo",
        "sdy"
      })
  void everyFormatParsesAndHasItsDirectives(String namespace) {
    OdsDialect dialect = (OdsDialect) Dialects.installed().find(namespace).orElseThrow();
    assertFalse(dialect.opNames().isEmpty());
    List<String> missing = new ArrayList<>();
    for (String name : dialect.opNames()) {
      dialect.definition(name).parsedFormat().stream()
          .flatMap(format -> format.directives.stream())
          .filter(use -> dialect.directive(use).isEmpty())
          .forEach(use -> missing.add(name + ": " + use.name()));
    }
    assertEquals(List.of(), missing);
  }

  @Test
  void theCoreDialectsPrintAsTheyAreWritten() throws IOException {
    String printed = MlirPrinter.print(MlirReader.read(Files.readString(FORMS)));
    for (String line : Files.readAllLines(FORMS)) {
      // Floats and weights have another spelling when they are printed.
      if (!line.contains("complex.constant") && !line.contains("weights")) {
        assertTrue(printed.contains("  " + line + "\n"), line + " in\n" + printed);
      }
    }
    assertTrue(printed.contains("{branch_weights = array<i32: 1, 9>}"), printed);
  }

  @Test
  void anIndirectCallHasAFlowOnlyIfItsCalleeIsAConstant() throws IOException {
    Op known = Demo.find(MlirReader.read(Files.readString(FORMS)), "func.call_indirect");
    String text = "func.func @f(%g: () -> ()) { call_indirect %g() : () -> ()\n return }";
    OpFlow flow = Dialect.of(known).orElseThrow().flow(known.name()).orElseThrow();
    assertTrue(flow.appliesTo(known));
    assertFalse(flow.appliesTo(Demo.find(MlirReader.read(text), "func.call_indirect")));
  }
}
