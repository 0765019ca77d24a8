package dev.settle.tensorflow;

import dev.settle.dataflow.Analysis;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.lattice.Flat;
import dev.settle.properties.AnalysisLaws;
import dev.settle.properties.generators.Programs;
import dev.settle.properties.generators.Scope;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;

/** The analysis of shapes under the verification kit. */
class ShapesLawsTest implements AnalysisLaws<Flat<ImmutableLongList>> {
  private static final Type UNKNOWN = Type.unranked(Types.F32);

  @Override
  public Analysis<Flat<ImmutableLongList>> analysis() {
    return Shapes.SHAPES;
  }

  @Override
  public Arbitrary<Flat<ImmutableLongList>> facts() {
    return Arbitraries.of(1L, 2L, 3L)
        .list()
        .ofMaxSize(2)
        .map(sizes -> Flat.of(LongLists.immutable.ofAll(sizes)));
  }

  @Override
  public Programs programs() {
    return Programs.controlFlow(UNKNOWN, Type.tensor(Types.F32, 2, 3), Type.tensor(Types.F32, 3, 1))
        .with(
            scope -> add(scope, List.of("tf.Relu", "tf.Shape", "tf.Size"), 1),
            scope -> add(scope, List.of("tf.AddV2", "tf.MatMul", "tf.Reshape"), 2));
  }

  private static void add(Scope scope, List<String> names, int operands) {
    List<Type> types = IntStream.range(0, operands).mapToObj(i -> scope.type()).toList();
    scope.op(scope.oneOf(names), scope.values(types)).build(UNKNOWN);
  }
}
