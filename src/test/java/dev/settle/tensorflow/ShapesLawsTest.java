package dev.settle.tensorflow;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.analyses.Shapes;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.TensorFact;
import dev.settle.properties.AnalysisLaws;
import dev.settle.properties.generators.Programs;
import dev.settle.properties.generators.Scope;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** The analysis of shapes under the verification kit. */
class ShapesLawsTest implements AnalysisLaws<TensorFact> {
  private static final Type UNKNOWN = Type.unranked(Types.I32);
  private static final List<String> UNARY =
      List.of("tf.Relu", "tf.Shape", "tf.Size", "tf.Squeeze", "tf.ZerosLike", "tf.Unpack");
  private static final List<String> BINARY =
      List.of(
          "tf.AddV2",
          "tf.MatMul",
          "tf.Reshape",
          "tf.Pack",
          "tf.Prod",
          "tf.Fill",
          "tf.Tile",
          "tf.ExpandDims",
          "tf.Transpose",
          "tf.TensorListPushBack");
  private static final List<String> TERNARY =
      List.of("tf.ConcatV2", "tf.GatherV2", "tf.Slice", "tf.Range", "tf.SelectV2");

  @Override
  public Analysis<TensorFact> analysis() {
    return Shapes.forward(Map.of());
  }

  @Override
  public Arbitrary<TensorFact> facts() {
    Arbitrary<long[]> numbers =
        Arbitraries.of(PartialShape.UNKNOWN, -1L, 0L, 1L, 2L, 3L).array(long[].class).ofMaxSize(2);
    Arbitrary<TensorFact> tensors =
        Arbitraries.oneOf(
            numbers.map(sizes -> TensorFact.of(PartialShape.of(sizes))),
            numbers.map(TensorFact::vector),
            Arbitraries.longs().between(-1, 2).map(TensorFact::scalar));
    return Arbitraries.oneOf(
        tensors, tensors.map(item -> TensorFact.of(PartialShape.SCALAR).holding(item, 2)));
  }

  @Override
  public Programs programs() {
    return Programs.controlFlow(UNKNOWN, Type.tensor(Types.I32, 2, 3), Type.tensor(Types.I32, 2))
        .with(
            scope -> add(scope, UNARY, 1),
            scope -> add(scope, BINARY, 2),
            scope -> add(scope, TERNARY, 3));
  }

  private static void add(Scope scope, List<String> names, int operands) {
    List<Type> types = IntStream.range(0, operands).mapToObj(i -> scope.type()).toList();
    scope.op(scope.oneOf(names), scope.values(types)).build(UNKNOWN);
  }
}
