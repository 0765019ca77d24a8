package dev.settle.graph.dialect.tensorflow.shape;

import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.graph.Op;
import dev.settle.graph.shape.Elements;
import dev.settle.graph.shape.Equalities;
import dev.settle.graph.shape.ShapeQuery;
import dev.settle.graph.shape.ShapeRule;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.TensorFact;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/** Ops that work on each element alone, or on the elements at one position of their operands. */
final class ElementwiseRules {
  private ElementwiseRules() {}

  static void addTo(RuleTable rules) {
    rules.fact(
        op -> op.fact(op.output()),
        """
        Identity IdentityN RefIdentity Snapshot StopGradient PreventGradient DeepCopy
        DebugIdentity DebugIdentityV2 DebugGradientIdentity GuaranteeConst Print Cast CopyHost
        Copy XlaSharding
        """);
    rules.fact(
        op -> op.fact(0).meet(TensorFact.of(ShapeAttributes.get(op.op(), "shape"))), "EnsureShape");
    rules.equation("->*,", "Merge RefMerge");
    rules.equation(
        "...->...",
        """
        Acos Acosh Angle Asin Asinh Atan Atanh BesselI0 BesselI0e BesselI1 BesselI1e Bucketize
        Ceil CheckNumerics CheckNumericsV2 ClipByValue ComplexAbs Conj Cos Cosh Digamma Elu Erf
        Erfc Erfinv Exp Expm1 Floor Imag Inv Invert IsFinite IsInf IsNan LeakyRelu Lgamma Log
        Log1p Ndtri PopulationCount Real Reciprocal Relu Relu6 Rint Round Rsqrt Selu Sigmoid Sin
        Sinh Softplus Softsign Sqrt Tan Tanh FakeQuantWithMinMaxArgs FakeQuantWithMinMaxVars
        FakeQuantWithMinMaxVarsPerChannel QuantizeAndDequantizeV2 QuantizeAndDequantizeV3
        QuantizeAndDequantizeV4 Dequantize CollectiveReduce CollectiveReduceV2 CollectiveReduceV3
        NcclAllReduce CrossReplicaSum
        """);
    rules.equation(
        "...,...->...",
        """
        EluGrad InvGrad LeakyReluGrad ReciprocalGrad Relu6Grad ReluGrad RsqrtGrad SeluGrad
        SigmoidGrad SoftplusGrad SoftsignGrad SqrtGrad TanhGrad FakeQuantWithMinMaxArgsGradient
        ApproximateEqual Cross
        """);
    rules.fact(
        Equalities.broadcasting("...,...->..."),
        """
        Atan2 BitwiseAnd BitwiseOr BitwiseXor Complex DivNoNan Igamma Igammac LeftShift MulNoNan
        NextAfter Polygamma Pow RealDiv RightShift SquaredDifference Xdivy Xlog1py Xlogy Zeta
        """);
    rules.fact(Equalities.broadcasting("...,...,...->..."), "Betainc");
    rules.fact(ElementwiseRules::sum, "AddN AccumulateNV2");
    rules.fact(ElementwiseRules::zeros, "ZerosLike");
    rules.fact(op -> Elements.stretched(TensorFact.scalar(1), op.shape(0)), "OnesLike");
    rules.fact(op -> select(op, op.shape(1).unify(op.shape(2))), "Select");
    rules.fact(
        op -> select(op, op.shape(0).broadcast(op.shape(1)).broadcast(op.shape(2))), "SelectV2");
    addIntegerOps(rules);
  }

  /** The ops with which programs compute sizes. */
  private static void addIntegerOps(RuleTable rules) {
    rules.fact(unary(Math::negateExact), "Neg");
    rules.fact(unary(Math::absExact), "Abs");
    rules.fact(unary(Long::signum), "Sign");
    rules.fact(unary(a -> Math.multiplyExact(a, a)), "Square");
    rules.fact(unary(a -> 1 - a), "LogicalNot");
    rules.fact(binary(Math::addExact), "Add AddV2");
    rules.fact(binary(Math::subtractExact), "Sub");
    rules.fact(binary(Math::multiplyExact), "Mul");
    rules.fact(binary(Math::floorDiv), "FloorDiv");
    rules.fact(binary(Math::floorMod), "FloorMod");
    rules.fact(binary((a, b) -> a / b), "Div TruncateDiv");
    rules.fact(binary((a, b) -> a % b), "Mod TruncateMod");
    rules.fact(binary(Math::max), "Maximum LogicalOr");
    rules.fact(ElementwiseRules::minimum, "Minimum LogicalAnd");
    rules.fact(binary((a, b) -> a < b ? 1 : 0), "Less");
    rules.fact(binary((a, b) -> a <= b ? 1 : 0), "LessEqual");
    rules.fact(binary((a, b) -> a > b ? 1 : 0), "Greater");
    rules.fact(binary((a, b) -> a >= b ? 1 : 0), "GreaterEqual");
    rules.fact(equality(binary((a, b) -> a == b ? 1 : 0)), "Equal");
    rules.fact(equality(binary((a, b) -> a != b ? 1 : 0)), "NotEqual");
  }

  private static ShapeRule unary(LongUnaryOperator operator) {
    TensorFact unused = TensorFact.scalar(0);
    return op -> Elements.combined(op.fact(0), unused, (a, zero) -> operator.applyAsLong(a));
  }

  private static ShapeRule binary(LongBinaryOperator operator) {
    return op -> Elements.combined(op.fact(0), op.fact(1), operator);
  }

  /** A count is clamped to one number, as in {@code min(n, max(n, x))}, to size a ragged tensor. */
  private static TensorFact minimum(ShapeQuery op) {
    TensorFact least = Elements.combined(op.fact(0), op.fact(1), Math::min);
    Op second = op.op().operand(1).owner();
    boolean isClamped = second.is("tf.Maximum") && second.operands().contains(op.op().operand(0));
    return isClamped ? Elements.stretched(op.fact(0), least.shape()) : least;
  }

  /** A test for equality can be told to answer with a scalar where its operands do not fit. */
  private static ShapeRule equality(ShapeRule strict) {
    return op -> {
      boolean isLenient = op.isFalse("incompatible_shape_error");
      boolean mustFit =
          op.shape(0).rank() == 0
              || op.shape(1).rank() == 0
              || (op.shape(0).isFull() && op.shape(0).equals(op.shape(1)));
      return isLenient && !mustFit ? TensorFact.ANY : strict.infer(op);
    };
  }

  /** Gradients also add lists up, item by item. */
  private static TensorFact sum(ShapeQuery op) {
    PartialShape shape = op.shape(0);
    PartialShape items = op.fact(0).content().shape();
    for (int i = 1; i < op.count(); i++) {
      shape = shape.unify(op.shape(i));
      items = items.join(op.fact(i).content().shape());
    }
    return TensorFact.of(shape).holding(TensorFact.of(items), op.fact(0).length());
  }

  private static TensorFact zeros(ShapeQuery op) {
    TensorFact model = op.fact(0);
    return Elements.stretched(TensorFact.scalar(0), model.shape())
        .holding(TensorFact.of(model.content().shape()), model.length());
  }

  private static TensorFact select(ShapeQuery op, PartialShape shape) {
    // The condition of a Select may choose whole rows, which is not how broadcasting aligns it.
    int rank = op.shape(0).rank();
    if (!op.fact(0).hasValues() || (rank != 0 && rank != shape.rank())) {
      return TensorFact.of(shape);
    }
    long[] conditions = Elements.stretched(op.fact(0), shape).values();
    long[] values = Elements.stretched(op.fact(1), shape).values();
    long[] otherwise = Elements.stretched(op.fact(2), shape).values();
    for (int i = 0; i < values.length; i++) {
      if (conditions[i] != 1) {
        values[i] = conditions[i] == 0 ? otherwise[i] : UNKNOWN;
      }
    }
    return TensorFact.of(shape, values);
  }
}
