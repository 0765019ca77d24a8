package dev.settle.graph.mlir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.settle.graph.InputException;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import org.eclipse.collections.impl.factory.primitive.IntSets;
import org.eclipse.collections.impl.factory.primitive.LongLists;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

class TypeSpellingTest {
  private static final String ALIASES =
      "!byte = i8 #space = 1 : i32 !pair = !llvm.struct<(!byte, !llvm.ptr)>\n";

  /** Each row has a type as someone might write it, and as MLIR prints it. */
  @ParameterizedTest
  @CsvFileSource(resources = "types.txt", delimiterString = " => ", quoteCharacter = '`')
  void twoSpellingsAreOneType(String written, String printed) {
    Type type = usedAs(printed, written);

    assertEquals(printed, type.toString());
    ShapedType.of(type).ifPresent(parts -> assertEquals(type, parts.type()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "vector<4xf32> | vector<[4]xf32>",
        "memref<4xf32> | memref<4xf32, strided<[1]>>",
        "memref<4xf32, 1> | memref<4xf32, 1 : i32>",
        "memref<2x2xi1> | memref<2x2xi1, affine_map<(i, j) -> (j, i)>>",
        "tensor<4xf32> | tensor<4xf32, 0>",
        "!llvm.ptr | !llvm.ptr<10>",
        "!llvm.struct<\"a b\", ()> | !llvm.struct<\"ab\", ()>",
        "!other.type<a b> | !other.type<ab>"
      })
  void otherTypesStayApart(String one, String other) {
    assertThrows(InputException.class, () -> usedAs(one, other));
  }

  @Test
  void aShapedTypeComesApart() {
    String text = "memref<?x3xvector<2x[4]xi32>, affine_map<(i, j) -> (j, i)>, \"x,>\">";
    ShapedType memref = ShapedType.of(usedAs(text, text)).orElseThrow();
    ShapedType vector = ShapedType.of(memref.element()).orElseThrow();

    assertEquals(LongLists.immutable.of(ShapedType.DYNAMIC, 3), memref.shape());
    assertEquals("affine_map<(d0, d1) -> (d1, d0)>", memref.layout());
    assertEquals("\"x,>\"", memref.memorySpace());
    assertEquals(IntSets.immutable.of(1), vector.scalable());
    assertEquals(Types.I32, vector.element());
  }

  /** Defines a value with one spelling and uses it with another, and returns its type. */
  private static Type usedAs(String defined, String used) {
    String text = "%a = \"t.n\"() : () -> " + defined + "\n\"t.u\"(%a) : (" + used + ") -> ()";
    return MlirReader.read(ALIASES + text).values().get(0).type();
  }
}
