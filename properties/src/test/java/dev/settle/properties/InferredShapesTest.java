package dev.settle.properties;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.analyses.InferredShape;
import dev.settle.dataflow.analyses.Shapes;
import dev.settle.graph.Attribute;
import dev.settle.graph.Func;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.shape.ShapeRules;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.TensorFact;
import dev.settle.properties.generators.Programs;
import dev.settle.properties.generators.Scope;
import dev.settle.properties.trace.Event;
import dev.settle.properties.trace.Trace;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import org.eclipse.collections.api.factory.primitive.LongLists;

/**
 * Two-way shape inference, on matrices whose types hide their sizes. In a run a matrix is just its
 * shape, as a number: bit 0 says whether it has two rows or one, and bit 1 the same of its columns.
 */
class InferredShapesTest implements SoundnessLaws<InferredShape, Long> {
  private static final long ANY = Type.Tensor.DYNAMIC;
  private static final Type MATRIX = Type.tensor(Types.F32, ANY, ANY);

  /** Ends a run at an op whose operands do not fit. */
  private static final class Mismatch extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private static final Interpreter ON_SHAPES =
      new Interpreter()
          .with("test.source", (op, in) -> List.of(op.id() % 3 == 0 ? 1L : 3L))
          .with("tensor.cast", (op, in) -> given(fits(in.get(0), op.result(0).type()), in.get(0)))
          .with(
              "stablehlo.add",
              (op, in) -> given(shape(in.get(0)).equals(shape(in.get(1))), in.get(0)))
          .with(
              "stablehlo.transpose",
              (op, in) -> List.of(matrix(columns(in.get(0)), rows(in.get(0)))))
          .with(
              "stablehlo.dot",
              (op, in) ->
                  given(
                      columns(in.get(0)) == rows(in.get(1)),
                      matrix(rows(in.get(0)), columns(in.get(1)))));

  private static long rows(long matrix) {
    return 1 + (matrix & 1);
  }

  private static long columns(long matrix) {
    return rows(matrix >> 1);
  }

  private static long matrix(long rows, long columns) {
    return (rows - 1) + 2 * (columns - 1);
  }

  private static PartialShape shape(long matrix) {
    return PartialShape.of(rows(matrix), columns(matrix));
  }

  private static boolean fits(long matrix, Type type) {
    return PartialShape.LATTICE.leq(shape(matrix), ShapeRules.declared(type));
  }

  private static List<Long> given(boolean fits, long matrix) {
    if (!fits) {
      throw new Mismatch();
    }
    return List.of(matrix);
  }

  @Override
  public Analysis<InferredShape> analysis() {
    return Shapes.ANALYSIS;
  }

  @Override
  public Arbitrary<InferredShape> facts() {
    Arbitrary<TensorFact> shapes =
        Arbitraries.of(PartialShape.UNKNOWN, 1L, 2L)
            .array(long[].class)
            .ofSize(2)
            .map(sizes -> TensorFact.of(PartialShape.of(sizes)));
    return Combinators.combine(shapes, shapes).as(InferredShape::new);
  }

  @Override
  public Programs programs() {
    return Programs.controlFlow(MATRIX)
        .with(
            scope -> binary(scope, "stablehlo.add"),
            scope -> binary(scope, "stablehlo.dot"),
            InferredShapesTest::transpose,
            InferredShapesTest::demandASize);
  }

  private static void binary(Scope scope, String name) {
    scope.op(name, scope.value(MATRIX), scope.value(MATRIX)).build(MATRIX);
  }

  private static void transpose(Scope scope) {
    scope
        .op("stablehlo.transpose", scope.value(MATRIX))
        .with("permutation", new Attribute.IntArray(Types.I64, LongLists.immutable.of(1, 0)))
        .build(MATRIX);
  }

  private static void demandASize(Scope scope) {
    long size = 1L + scope.choose(2);
    Type known =
        scope.oneIn(2) ? Type.tensor(Types.F32, size, ANY) : Type.tensor(Types.F32, ANY, size);
    Value cast = scope.op("tensor.cast", scope.value(MATRIX)).value(known);
    scope.op("tensor.cast", cast).build(MATRIX);
  }

  /** The facts are of the runs that end without an error, so only those are reported. */
  @Override
  public Semantics<Long> semantics() {
    return (graph, random, observer) -> {
      Func main = graph.functions().get(0);
      Trace trace;
      try {
        trace = ON_SHAPES.trace(main, random.nextLong(), 0);
      } catch (Mismatch error) {
        return;
      }
      List<Event.Started> started = trace.all(Event.Started.class);
      if (main.returns().contains(started.get(started.size() - 1).op())) {
        trace.all(Event.Defined.class).forEach(one -> observer.accept(one.value(), one.number()));
      }
    };
  }

  @Override
  public boolean covers(InferredShape fact, Value value, Long held) {
    return !(value.type() instanceof Type.Tensor)
        || PartialShape.LATTICE.leq(shape(held), fact.shape());
  }
}
