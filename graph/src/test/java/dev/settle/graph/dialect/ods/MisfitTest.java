package dev.settle.graph.dialect.ods;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.flow.Effects;
import dev.settle.graph.flow.FlowTable;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.mlir.MlirPrinter;
import dev.settle.graph.mlir.MlirReader;
import dev.settle.lattice.Flat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An op in generic form that breaks its rule is kept, as an op of which nothing is known. */
class MisfitTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"demo.round\"() : () -> ()",
        "%r = \"demo.launch\"(%c, %c) <{operandSegmentSizes = array<i32: 2, 0>}> {a} : (i1, i1) -> i1",
        "%r = \"memref.alloc\"(%i) : (index) -> memref<?xf32>",
        "%r = \"index.add\"(%i) : (index) -> index",
        "\"affine.for\"() {step = 1 : index} : () -> ()",
        "\"llvm.call\"() : () -> ()"
      })
  void itIsPrintedBackAndMayDoAnything(String text) {
    OpGraph graph = Demo.read(text + "\n%fit = index.add %i, %i");
    Op op = graph.functions().get(0).entry().first().orElseThrow();
    assertFalse(op.isRegistered());
    assertEquals(Effects.UNKNOWN, Effects.of(op));
    assertTrue(FlowTable.of(graph).get(op).isEmpty());
    assertEquals(Effects.NONE, Effects.of(op.next().orElseThrow()));
    assertTrue(MlirPrinter.print(graph).contains(text), MlirPrinter.print(graph));
  }

  @Test
  void aFoldDoesNotLookIntoIt() {
    String text =
        "%r = \"memref.alloc\"(%i) : (index) -> memref<?xf32>\n%d = memref.dim %r, %i : memref<?xf32>";
    Op dim = Demo.find(Demo.read(text), "memref.dim");
    Fold fold = Folds.of(dim).orElseThrow();
    assertEquals(Flat.top(), fold.constant(dim.result(0), operand -> Flat.top()));
  }

  @Test
  void theCoreDialectsStillRefuseIt() {
    assertThrows(InputException.class, () -> MlirReader.read("\"arith.addi\"() : () -> ()"));
  }
}
