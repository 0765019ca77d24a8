package dev.settle.tensorflow;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Inputs;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Lattices;
import java.util.Optional;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Derives the shapes that a file leaves out, where they follow with certainty from those that it
 * declares. The fact of a variable's handle is the shape of the variable.
 */
final class Shapes implements OpGraph.Cache {
  static final Analysis<Flat<ImmutableLongList>> SHAPES =
      Analysis.forward("shapes", Lattices.flat(), Shapes::transfer);

  /** Up to this version of GraphDef, an empty {@code shape} could also mean an unknown one. */
  private static final int LAST_AMBIGUOUS_VERSION = 21;

  private final Solution solution;

  private Shapes(OpGraph graph) {
    solution = new Solver().solve(graph, SHAPES);
  }

  /** Returns the shape of a value, if every dimension is known. */
  static Optional<ImmutableLongList> of(Value value) {
    ImmutableLongList declared = declared(value);
    if (declared != null) {
      return Optional.of(declared);
    }
    OpGraph graph = value.graph();
    Shapes shapes = graph.cached(SHAPES, Shapes.class, () -> new Shapes(graph));
    return shapes.solution.get(SHAPES, value).value();
  }

  @Override
  public boolean isOutdatedBy(Op op, String attribute, Attributes before) {
    return !attribute.equals(Op.DEVICE) && !attribute.equals(Node.COLOCATION);
  }

  private static Flat<ImmutableLongList> transfer(
      Op op, int output, Inputs<Flat<ImmutableLongList>> in) {
    ImmutableLongList declared = declared(in.output());
    if (declared != null || output > 0) {
      return fact(declared);
    }
    return switch (op.name().substring(op.name().indexOf('.') + 1)) {
      case "Placeholder", "Variable", "VariableV2", "VarHandleOp" -> fact(shapeAttribute(op));
      case "Identity",
          "RefIdentity",
          "Snapshot",
          "StopGradient",
          "ReadVariableOp",
          "Cast",
          "Abs",
          "Neg",
          "Exp",
          "Log",
          "Sqrt",
          "Rsqrt",
          "Square",
          "Floor",
          "Ceil",
          "Round",
          "Sign",
          "Sigmoid",
          "Tanh",
          "Relu",
          "Relu6",
          "Elu",
          "Softmax",
          "LogSoftmax",
          "LogicalNot",
          "ZerosLike",
          "OnesLike",
          "AddN",
          "BiasAdd",
          "ReluGrad",
          "SigmoidGrad",
          "TanhGrad" ->
          operand(op, 0, in);
      case "Add",
          "AddV2",
          "Sub",
          "Mul",
          "Div",
          "RealDiv",
          "FloorDiv",
          "FloorMod",
          "Mod",
          "Pow",
          "Maximum",
          "Minimum",
          "SquaredDifference",
          "Equal",
          "NotEqual",
          "Less",
          "LessEqual",
          "Greater",
          "GreaterEqual",
          "LogicalAnd",
          "LogicalOr" ->
          combine(op, in, Shapes::broadcast);
      case "MatMul" -> combine(op, in, (left, right) -> product(op, left, right));
      case "Size", "Rank" -> Flat.of(shape());
      case "Shape" -> combine(operand(op, 0, in), Flat.of(shape()), (of, none) -> shape(of.size()));
      case "Fill", "RandomUniform", "RandomStandardNormal", "TruncatedNormal" ->
          fact(constant(op, 0));
      case "Reshape" -> fact(constant(op, 1));
      default -> Flat.top();
    };
  }

  private static Flat<ImmutableLongList> operand(
      Op op, int index, Inputs<Flat<ImmutableLongList>> in) {
    if (index >= op.operandCount()) {
      return Flat.top();
    }
    ImmutableLongList declared = declared(op.operand(index));
    return declared == null ? in.get(index) : Flat.of(declared);
  }

  /** Gives the shape that two others make, or null if they do not fit. */
  private interface ShapeFunction {
    @Nullable ImmutableLongList apply(ImmutableLongList left, ImmutableLongList right);
  }

  private static Flat<ImmutableLongList> combine(
      Op op, Inputs<Flat<ImmutableLongList>> in, ShapeFunction rule) {
    return combine(operand(op, 0, in), operand(op, 1, in), rule);
  }

  private static Flat<ImmutableLongList> combine(
      Flat<ImmutableLongList> left, Flat<ImmutableLongList> right, ShapeFunction rule) {
    if (left.isBottom() || right.isBottom()) {
      return Flat.bottom();
    }
    if (left.isTop() || right.isTop()) {
      return Flat.top();
    }
    return fact(rule.apply(left.value().orElseThrow(), right.value().orElseThrow()));
  }

  private static @Nullable ImmutableLongList broadcast(
      ImmutableLongList left, ImmutableLongList right) {
    long[] sizes = new long[Math.max(left.size(), right.size())];
    for (int back = 1; back <= sizes.length; back++) {
      long one = back <= left.size() ? left.get(left.size() - back) : 1;
      long other = back <= right.size() ? right.get(right.size() - back) : 1;
      if (one != other && one != 1 && other != 1) {
        return null;
      }
      sizes[sizes.length - back] = one == 1 ? other : one;
    }
    return shape(sizes);
  }

  private static @Nullable ImmutableLongList product(
      Op op, ImmutableLongList left, ImmutableLongList right) {
    if (left.size() != 2 || right.size() != 2) {
      return null;
    }
    return shape(
        left.get(op.attributes().isTrue("transpose_a") ? 1 : 0),
        right.get(op.attributes().isTrue("transpose_b") ? 0 : 1));
  }

  /** Returns the sizes that a constant operand lists. */
  private static @Nullable ImmutableLongList constant(Op op, int index) {
    if (index >= op.operandCount() || !op.operand(index).owner().is("tf.Const")) {
      return null;
    }
    Optional<Attribute.Dense> constant =
        op.operand(index).owner().attributes().get("value", Attribute.Dense.class);
    if (constant.isEmpty() || !(constant.get().type().element() instanceof Type.Int)) {
      return null;
    }
    ImmutableLongList length = declared(op.operand(index));
    if (length == null || length.size() != 1 || length.get(0) > Byte.MAX_VALUE) {
      return null;
    }
    ImmutableLongList sizes = constant.get().integers();
    return sizes.size() == 1
        ? LongArrayList.newWithNValues((int) length.get(0), sizes.get(0)).toImmutable()
        : sizes;
  }

  private static @Nullable ImmutableLongList shapeAttribute(Op op) {
    ImmutableLongList shape =
        Node.find(op)
            .flatMap(node -> node.attribute("shape"))
            .filter(value -> value.hasShape() && !value.getShape().getUnknownRank())
            .map(value -> Constants.shape(value.getShape()))
            .orElse(null);
    long version = op.graph().module().attributes().integer(Importer.PRODUCER).orElse(0);
    boolean mayMeanUnknown =
        op.is("tf.Variable") || (op.is("tf.Placeholder") && version <= LAST_AMBIGUOUS_VERSION);
    return shape != null && shape.isEmpty() && mayMeanUnknown ? null : shape;
  }

  private static @Nullable ImmutableLongList declared(Value value) {
    return value.type() instanceof Type.Tensor tensor
            && !value.isResource()
            && isWhole(tensor.shape())
        ? tensor.shape()
        : null;
  }

  private static boolean isWhole(@Nullable ImmutableLongList shape) {
    return shape != null && shape.allSatisfy(size -> size >= 0);
  }

  private static Flat<ImmutableLongList> fact(@Nullable ImmutableLongList shape) {
    return shape != null && isWhole(shape) ? Flat.of(shape) : Flat.top();
  }

  private static ImmutableLongList shape(long... sizes) {
    return LongArrayList.newListWith(sizes).toImmutable();
  }
}
