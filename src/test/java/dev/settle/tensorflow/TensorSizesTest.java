package dev.settle.tensorflow;

import static dev.settle.tensorflow.Models.call;
import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.function;
import static dev.settle.tensorflow.Models.input;
import static dev.settle.tensorflow.Models.node;
import static dev.settle.tensorflow.Models.variable;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.shape.ShapeRules;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.tensorflow.registry.DataTypes;
import dev.settle.tensorflow.shape.TensorShapes;
import dev.settle.tensorflow.shape.TensorSizes;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TensorSizesTest {
  private static final String WIDE = "shape { dim { size: 2 } dim { size: 5 } }";
  private static final String HUGE = "dim { size: 4000000000 }";

  private static final Model MODEL =
      Models.of(
          node("declared", "Mystery", "_output_shapes=list { " + WIDE + " }"),
          floats("noted", "Conv2D", "declared", "x", "_output_shapes=list { " + WIDE + " }"),
          input("x", "shape=" + WIDE),
          input("batch", "shape=shape { dim { size: -1 } }"),
          input("old", "shape=shape {}"),
          input("huge", "shape=shape { " + HUGE + HUGE + " }"),
          node("text", "Const", "dtype=DT_STRING", "value=tensor { dtype: DT_STRING }"),
          variable("v"),
          node("read", "ReadVariableOp", "v", "dtype=DT_FLOAT"),
          floats("square", "MatMul", "x", "x", "transpose_a=b: true"),
          floats("scaled", "Mul", "read", "square"),
          floats("misfit", "Mul", "x", "square"),
          node("wide", "Cast", "scaled", "SrcT=DT_FLOAT", "DstT=DT_INT64"),
          call("called", "f", "DT_FLOAT", "x"),
          function("f", "a DT_FLOAT", "y:y:0", floats("y", "Neg", "a")),
          floats("loop", "Merge", "x", "next", "N=i: 2"),
          floats("grown", "Tile", "loop", "batch"),
          floats("next", "NextIteration", "grown"));

  @ParameterizedTest
  @CsvSource({
    "noted, 40",
    "x, 40",
    "read, 4",
    "square, 100",
    "scaled, 100",
    "wide, 200",
    "called, 40",
    "declared,",
    "batch,",
    "old,",
    "huge,",
    "text,",
    "v,",
    "misfit,",
    "loop,"
  })
  void isExactOrUnknown(String node, Long bytes) {
    assertEquals(
        bytes == null ? OptionalLong.empty() : OptionalLong.of(bytes),
        TensorSizes.bytes(MODEL.main().node(node).orElseThrow().op().result(0)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "inceptionv3_train",
        "lstm_keras_train",
        "lstm_v1_train",
        "mobilenetv2_train",
        "resnet50_train",
        "towers",
        "transformer_train"
      })
  void derivedShapesAgreeWithTensorFlows(String name) {
    Model model = Model.read(Corpus.path("placer/cases/models/" + name + ".pb"));
    List<Value> values = model.graph().values();
    List<Type> declared = values.stream().map(Value::type).toList();
    RecordedShapesTest.eraseShapes(model);
    TensorShapes shapes = TensorShapes.infer(model.graph(), Map.of());
    int known = 0;
    int derived = 0;
    for (int i = 0; i < values.size(); i++) {
      Value value = values.get(i);
      PartialShape expected = ShapeRules.declared(declared.get(i));
      PartialShape found = shapes.shape(List.of(), value);
      if (DataTypes.width(value.type().element()) > 0 && expected.isFull()) {
        assertEquals(expected, expected.meet(found), () -> value.owner().location() + ": " + found);
        known++;
        derived += found.isFull() ? 1 : 0;
      }
    }
    assertTrue(derived > 0.85 * known, derived + " of " + known);
  }
}
