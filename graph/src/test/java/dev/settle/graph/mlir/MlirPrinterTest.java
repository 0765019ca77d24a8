package dev.settle.graph.mlir;

import static dev.settle.graph.mlir.MlirPrinter.Option.GENERIC;
import static dev.settle.graph.mlir.MlirPrinter.Option.LOCATIONS;
import static dev.settle.graph.mlir.MlirPrinter.Option.NAMES;
import static dev.settle.graph.mlir.MlirPrinter.print;
import static dev.settle.graph.mlir.MlirReader.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class MlirPrinterTest {
  private static final String SUM =
      """
      func.func @sum(%x: i32 loc("f.py":1:8)) -> i32 {
        %y = arith.addi %x, %x : i32 loc("dense/Add"("f.py":2:3))
        return %y : i32 loc("f.py":3:3)
      } loc("f.py":1:1)
      """;

  @Test
  void printsCustomFormsWithoutLocationsByDefault() {
    assertEquals(
        """
        module {
          func.func @sum(%x: i32) -> i32 {
            %y = arith.addi %x, %x : i32
            return %y : i32
          }
        }
        """,
        print(read(SUM)));
  }

  @Test
  void printsEveryOpInGenericFormOnRequest() {
    assertEquals(
        """
        "builtin.module"() ({
          "func.func"() <{function_type = (i32) -> i32, sym_name = "sum"}> ({
          ^bb0(%x: i32):
            %y = "arith.addi"(%x, %x) : (i32, i32) -> i32
            "func.return"(%y) : (i32) -> ()
          }) : () -> ()
        }) : () -> ()
        """,
        print(read(SUM), GENERIC));
  }

  @Test
  void printsOnlyTheNamesAmongLocationsOnRequest() {
    assertEquals(
        print(read(SUM)).replace("%x, %x : i32", "%x, %x : i32 loc(\"dense/Add\")"),
        print(read(SUM), NAMES));
  }

  @Test
  void wholeLocationsIncludeTheNames() {
    assertEquals(print(read(SUM), LOCATIONS), print(read(SUM), NAMES, LOCATIONS));
  }

  @Test
  void anOpThatAnEditHasBrokenPrintsInGenericForm() {
    OpGraph graph = read(SUM);
    Op add = graph.functions().get(0).op().region(0).entry().first().orElseThrow();
    add.setOperands(List.of(add.operand(0)));

    String text = print(graph);

    assertTrue(text.contains("%y = \"arith.addi\"(%x) : (i32) -> i32\n"), text);
    assertTrue(text.contains("func.func @sum("), text);
  }

  @Test
  void blocksAreNumberedInOrderAndCommentsAreDropped() {
    String text =
        """
        func.func @f() { // the entry
          cf.br ^last
        ^middle:
          return
        ^last:
          cf.br ^middle
        }
        """;

    assertEquals(
        """
        module {
          func.func @f() {
            cf.br ^bb2
          ^bb1:
            return
          ^bb2:
            cf.br ^bb1
          }
        }
        """,
        print(read(text)));
  }

  @Test
  void aliasesAreWrittenOut() {
    assertEquals(
        "module {\n  %a = \"t.n\"() {k = [i8]} : () -> tensor<2xi8>\n}\n",
        print(read("!b = i8 #k = [!b] %a = \"t.n\"() {k = #k} : () -> tensor<2x!b>")));
  }

  @Test
  void partsKeepTheirPlacesAroundAMissingOne() {
    StringBuilder text = new StringBuilder();
    MlirPrinter.printParts(Arrays.asList(read("module @a {}"), null, read(SUM)), text, GENERIC);

    List<MlirPart> parts = MlirReader.split(text.toString().getBytes(UTF_8), "parts");

    assertEquals(
        List.of(print(read("module @a {}")), print(read("module {}")), print(read(SUM))),
        parts.stream().map(part -> print(part.read())).toList());
  }

  @Test
  void aFailureToWriteReachesTheCaller() throws IOException {
    Writer closed = Writer.nullWriter();
    closed.close();
    OpGraph graph = read(SUM);

    assertThrows(UncheckedIOException.class, () -> print(graph, closed));
    assertThrows(UncheckedIOException.class, () -> MlirPrinter.printParts(List.of(graph), closed));
  }
}
