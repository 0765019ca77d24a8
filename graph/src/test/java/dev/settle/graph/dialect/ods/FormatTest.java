package dev.settle.graph.dialect.ods;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.mlir.MlirPrinter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each element of an assembly format reads as its generic form, and prints from it. */
class FormatTest {
  private static String print(String ops, MlirPrinter.Option... options) {
    return MlirPrinter.print(Demo.read(ops), options).replaceAll("\\s+", " ");
  }

  private static void assertPrints(String expected, String ops, MlirPrinter.Option... options) {
    String printed = print(ops, options);
    assertTrue(printed.contains(" " + expected + " "), printed);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          %r = demo.const 3 : i8 ~ %r = "demo.const"() <{value = 3 : i8}> : () -> i8
          %r = demo.round %x slow : f32 ~ %r = "demo.round"(%x) : (f32) -> f32
          %r = demo.round %x "way-down" flags "a | b" fast {n = 1 : i8} : f32 \
            ~ %r = "demo.round"(%x) <{fast, flags = 3 : i32, mode = 1 : i32}> {n = 1 : i8} : (f32) -> f32
          %r = demo.launch sizes(%i, %i) if %c wait as "a" \
            ~ %r = "demo.launch"(%c, %i, %i) <{label = "a", operandSegmentSizes = array<i32: 1, 2>, wait}> : (i1, index, index) -> !demo.token
          %r = demo.launch ~ %r = "demo.launch"() <{operandSegmentSizes = array<i32: 0, 0>}> : () -> !demo.token
          %r = demo.pack y <2> #demo.tile<8> [true, false] (%x, %c), () : (f32, i1), () -> !demo.box<f32> \
            ~ %r = "demo.pack"(%x, %c) <{axis = #demo<axis y>, counts = array<i32: 2, 0>, mask = array<i1: true, false>, outer = #demo.tile<8>, tile = #demo.tile<2>}> : (f32, i1) -> !demo.box<f32>
          %r:2 = demo.move %m : memref<4xf32> to memref<?xf32> \
            ~ %r:2 = "demo.move"(%m) : (memref<4xf32>) -> (f32, memref<?xf32>)
          demo.try attributes {a} { } \
            ~ "demo.try"() ({ }, { "demo.end"() : () -> () }) {a} : () -> ()
          demo.try { } finally { demo.end {a} } \
            ~ "demo.try"() ({ "demo.end"() {a} : () -> () }, { "demo.end"() : () -> () }) : () -> ()
          demo.tune 4 <{depth = 2 : i32}> {a} ~ "demo.tune"() <{depth = 2 : i32, level = 4 : i64}> {a} : () -> ()
          demo.slice [1, %i] ~ "demo.slice"(%i) <{fixed = array<i64: 1, -9223372036854775808>}> : (index) -> ()
          """)
  void customAndGenericFormsAreOneOp(String custom, String generic) {
    assertPrints(generic, custom, MlirPrinter.Option.GENERIC);
    assertPrints(custom, generic);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          %r = demo.round %x up slow : f32 ~ %r = demo.round %x slow : f32
          %r = demo.round %x slow {mode = 7 : i32} : f32 ~ %r = demo.round %x slow {mode = 7 : i32} : f32
          %r = demo.launch wait if %c sizes(%i) ~ %r = demo.launch sizes(%i) if %c wait
          %r = demo.pack #demo<axis x> #demo.tile<2> <8> [] (%x) : (f32) -> <f32> \
            ~ %r = demo.pack x <2> #demo.tile<8> [] (%x) : (f32) -> !demo.box<f32>
          demo.try { demo.end } ~ demo.try { }
          """)
  void otherSpellingsAreRead(String written, String printed) {
    assertPrints(printed, written);
  }

  @Test
  void aFloatTakesItsTypeFromTheDefinition() {
    String printed = print("%r = demo.launch share 0.5");
    assertEquals(print("%r = demo.launch {share = 0.5 : f32}"), printed);
    assertTrue(printed.contains("demo.launch share "), printed);
  }

  @Test
  void successorsGoInTheOrderOfTheDefinition() {
    OpGraph graph = Demo.read("demo.jump [^a, ^a] or ^b\n^a: demo.end\n^b:");
    Op jump = Demo.find(graph, "demo.jump");
    assertEquals(Demo.find(graph, "demo.return").block(), jump.successors().get(0));
    assertEquals(Demo.find(graph, "demo.end").block(), jump.successors().get(2));
  }

  @Test
  void aShippedDirectiveServesAUsersOp() {
    Op pick =
        Demo.find(Demo.read("demo.pick case 2 { demo.end } case 5 { demo.end }"), "demo.pick");
    assertEquals("{cases = array<i64: 2, 5>}", pick.attributes().toString());
    assertEquals(2, pick.regions().size());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%r = \"demo.const\"() <{value = 3 : i8}> : () -> i32",
        "%r = \"demo.const\"() : () -> i32",
        "%r = \"demo.round\"(%x) : (f32) -> f64",
        "%r = \"demo.launch\"(%x) <{operandSegmentSizes = array<i32: 1, 0>}> : (f32) -> !demo.token",
        "\"demo.try\"() ({ }, { }) : () -> ()",
        "\"demo.tune\"() <{depth = 2 : i32, level = 4 : i8}> : () -> ()",
        "\"demo.own\"() <{n = 2 : i32}> : () -> ()",
        "\"demo.by_hand\"() : () -> ()",
        "%r = \"demo.infer\"() : () -> i32"
      })
  void whatAFormCannotSayPrintsInGenericForm(String generic) {
    assertPrints(generic, generic);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          demo.by_hand ~ its parser is written in C++
          demo.own case 1 {} ~ custom<SwitchCases>, which is written in C++
          %r = demo.infer ~ the type of 'result' cannot be worked out
          %r = demo.launch wait wait ~ a clause is given twice
          %r = demo.round %x flags c slow : f32 ~ one of none, a, b
          demo.call @f(%x) : () -> () ~ wrong number of operand types
          """)
  void whatCannotBeReadIsRefusedWithItsPlaceAndItsOp(String op, String problem) {
    String message = assertThrows(InputException.class, () -> Demo.read(op)).getMessage();
    assertTrue(message.contains(":2:") && message.contains("demo."), message);
    assertTrue(message.contains(problem), message);
  }
}
