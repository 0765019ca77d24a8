package dev.settle.tensorflow;

import static dev.settle.tensorflow.Models.call;
import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.function;
import static dev.settle.tensorflow.Models.input;
import static dev.settle.tensorflow.Models.node;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.tensorflow.shape.TensorShapes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TensorShapesTest {
  private static final String ROWS = "shape { dim { size: -1 } dim { size: 4 } }";
  private static final String TABLE = "shape { dim { size: 100 } dim { size: 4 } }";
  private static final Model MODEL =
      Models.of(
          input("x", "shape=" + ROWS),
          input("other", "shape=" + ROWS),
          node("zero", "Const", "dtype=DT_INT32", "value=tensor { dtype: DT_INT32 int_val: 0 }"),
          floats("sizes", "Shape", "x"),
          floats("count", "Size", "x"),
          node("ids", "Range", "zero", "count", "count", "Tidx=DT_INT32"),
          call("first", "flip", "DT_FLOAT", "x"),
          call("second", "flip", "DT_FLOAT", "first"),
          function(
              "flip",
              "a DT_FLOAT",
              "y:y:0",
              node(
                  "axes",
                  "Const",
                  "dtype=DT_INT32",
                  "value=tensor { dtype: DT_INT32 tensor_shape { dim { size: 2 } } int_val: [1, 0] }"),
              floats("y", "Transpose", "a", "axes:output:0")),
          function("same", "a DT_FLOAT", "a"),
          node("any", "Greater", "count", "zero", "T=DT_INT32"),
          node("flag", "Placeholder", "dtype=DT_BOOL"),
          branch("decided", "any"),
          branch("open", "flag"),
          node("v", "VarHandleOp", "dtype=DT_FLOAT", "shape=" + TABLE),
          node("captured", "Placeholder", "dtype=DT_RESOURCE"),
          node(
              "noted", "Placeholder", "dtype=DT_RESOURCE", "_handle_shapes=list { " + TABLE + " }"),
          node(
              "rows",
              "ResourceGather",
              "captured",
              "ids",
              "dtype=DT_FLOAT",
              "Tindices=DT_INT32",
              "_output_shapes=list { " + ROWS + " }"),
          node("list", "TensorListFromTensor", "x", "sizes", "element_dtype=DT_FLOAT"),
          node("passed", "Identity", "list", "T=DT_VARIANT"),
          floats("misfit", "MatMul", "x", "x"),
          floats("nonzero", "Where", "x"));
  private static final TensorShapes SHAPES =
      TensorShapes.infer(MODEL.graph(), Map.of(tensor("x"), PartialShape.of(8, 4)));

  private static String branch(String name, String condition) {
    return node(
        name,
        "If",
        condition,
        "x",
        "Tcond=DT_BOOL",
        "Tin=list { type: DT_FLOAT }",
        "Tout=list { type: DT_FLOAT }",
        "then_branch=func { name: 'same' }",
        "else_branch=func { name: 'flip' }");
  }

  private static Value tensor(String node) {
    return MODEL.main().node(node).orElseThrow().op().result(0);
  }

  @ParameterizedTest
  @CsvSource({
    "x, 8x4",
    "other, ?x4",
    "first, 4x8",
    "second, 8x4",
    "decided, 8x4",
    "open, ?x?",
    "rows, 1x4",
    "misfit, *",
    "nonzero, ?x2"
  })
  void followsTheBoundInput(String node, String shape) {
    assertEquals(shape, SHAPES.shape(List.of(), tensor(node)).toString());
  }

  @Test
  void keepsCallersApart() {
    Value inside = MODEL.function("flip").orElseThrow().node("y").orElseThrow().op().result(0);
    List<Op> first = List.of(tensor("first").owner());
    List<Op> second = List.of(tensor("second").owner());
    assertEquals(PartialShape.of(4, 8), SHAPES.shape(first, inside));
    assertEquals(PartialShape.of(8, 4), SHAPES.shape(second, inside));
    assertEquals(PartialShape.ofRank(2), SHAPES.shape(List.of(), inside));
  }

  @Test
  void knowsSmallIntegers() {
    assertEquals(OptionalLong.of(32), SHAPES.integer(List.of(), tensor("count")));
    assertEquals(OptionalLong.empty(), SHAPES.integer(List.of(), tensor("flag")));
    assertEquals(
        Optional.of(LongLists.immutable.of(8, 4)), SHAPES.integers(List.of(), tensor("sizes")));
  }

  @ParameterizedTest
  @CsvSource({"v, 100x4", "noted, 100x4", "captured, *"})
  void knowsAVariableOnlyIfTheFileHasItsShape(String handle, String shape) {
    assertEquals(shape, SHAPES.variableShape(List.of(), tensor(handle)).toString());
  }

  @Test
  void aListIsAsLargeAsItsItems() {
    assertEquals(OptionalLong.of(128), SHAPES.bytes(List.of(), tensor("passed")));
  }

  @Test
  void recursionHasABoundedContext() {
    Model model =
        Models.of(
            input("x", "shape=" + TABLE),
            call("start", "f", "DT_FLOAT", "x"),
            function(
                "f",
                "a DT_FLOAT",
                "y:y:0",
                floats("y", "Neg", "a"),
                call("again", "f", "DT_FLOAT", "y:y:0")));
    Value result = model.main().node("start").orElseThrow().op().result(0);
    assertEquals(
        PartialShape.of(100, 4),
        TensorShapes.infer(model.graph(), Map.of()).shape(List.of(), result));
  }
}
