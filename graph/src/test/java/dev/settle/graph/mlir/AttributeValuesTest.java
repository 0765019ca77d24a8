package dev.settle.graph.mlir;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Text;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import org.eclipse.collections.impl.factory.primitive.LongLists;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an attribute's text means, against values that are worked out without the reader. */
class AttributeValuesTest {
  private static final int SAMPLES = 300;

  private final Random random = new Random(1);

  @ParameterizedTest
  @CsvSource({
    "42, 42, i64",
    "0x2A : i32, 42, i32",
    "255 : i8, -1, i8",
    "255 : ui8, 255, ui8",
    "-128 : si8, -128, si8",
    "18446744073709551615, -1, i64",
    "18446744073709551615 : i128, 18446744073709551615, i128"
  })
  void aSignlessIntegerIsHeldSigned(String text, BigInteger value, String type) {
    Attribute.Int integer = (Attribute.Int) read(text);

    assertEquals(value, integer.value());
    assertEquals(type, integer.type().toString());
  }

  @ParameterizedTest
  @CsvSource({
    "0.1, 0.1",
    "0.1 : f32, 0.100000001490116119384765625",
    "0.1 : f16, 0.0999755859375",
    "0.1 : bf16, 0.10009765625",
    "16777217.0 : f32, 16777216",
    "65520.0 : f16, Infinity",
    "0xC0000000 : f32, -2",
    "0x0001 : f16, 0.000000059604644775390625",
    "-0.0 : f32, -0.0"
  })
  void aFloatIsRoundedToItsType(String text, double value) {
    assertEquals(value, ((Attribute.Real) read(text)).value());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "dense<[[1, 2], [3, -4]]> : tensor<2x2xi8> | 1 2 3 -4",
        "dense<7> : vector<8xi32> | 7",
        "dense<[true, false]> : tensor<2xi1> | -1 0",
        "dense<[0x10, 010]> : tensor<2xi32> | 16 10"
      })
  void aDenseConstantListsItsElementsByRows(String text, String elements) {
    assertEquals(elements, ((Attribute.Dense) read(text)).integers().makeString(" "));
  }

  @Test
  void anArrayOfIntegersIsPacked() {
    assertEquals(
        new Attribute.IntArray(Types.I32, LongLists.immutable.of(1, -2, 16)),
        read("array<i32: 1, -2, 0x10>"));
  }

  @Test
  void aStringsEscapesAreBytes() {
    assertEquals(Text.of("\"\\\n\té"), read("\"\\\"\\\\\\n\\t\\C3\\a9\""));
  }

  @Test
  void symbolsAreFoundAtAnyDepth() {
    Attribute nested = read("[{callee = @outer::@\"in ner\"}, #t.a<then = @g>, \"@text\"]");

    assertEquals(
        List.of("in ner", "g"), nested.symbols().stream().map(Attribute.Symbol::name).toList());
  }

  @Test
  void everyFloatSurvivesPrintingBitForBit() {
    for (int i = 0; i < SAMPLES; i++) {
      assertSurvives(Attribute.Real.of(Float.intBitsToFloat(random.nextInt())));
      double wide = Double.longBitsToDouble(random.nextLong());
      assertSurvives(new Attribute.Real(wide, new Type.Named("f64")));
    }
  }

  @Test
  void everyIntegerSurvivesPrinting() {
    for (int i = 0; i < SAMPLES; i++) {
      int width = 2 + random.nextInt(130);
      BigInteger least = BigInteger.ONE.shiftLeft(width - 1).negate();
      assertSurvives(
          new Attribute.Int(least.add(new BigInteger(width, random)), new Type.Int(width)));
    }
  }

  @Test
  void anyBytesSurvivePrintingAsAString() {
    for (int i = 0; i < SAMPLES; i++) {
      byte[] bytes = new byte[random.nextInt(12)];
      random.nextBytes(bytes);
      assertSurvives(Text.ofBytes(bytes));
    }
  }

  private static void assertSurvives(Attribute attribute) {
    OpGraph graph = MlirReader.read("\"t.n\"() : () -> ()");
    onlyOp(graph).setAttribute("a", attribute);

    assertEquals(attribute, attributeOf(MlirPrinter.print(graph)));
  }

  private static Attribute read(String text) {
    return attributeOf("\"t.n\"() {a = " + text + "} : () -> ()");
  }

  private static Attribute attributeOf(String program) {
    return onlyOp(MlirReader.read(program)).attributes().get("a").orElseThrow();
  }

  private static Op onlyOp(OpGraph graph) {
    return graph.body().first().orElseThrow();
  }
}
