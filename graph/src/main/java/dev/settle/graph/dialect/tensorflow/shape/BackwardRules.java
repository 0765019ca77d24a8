package dev.settle.graph.dialect.tensorflow.shape;

import static dev.settle.graph.shape.Dimensions.RESULT;
import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.graph.shape.Dimensions;
import dev.settle.graph.shape.Equalities;
import dev.settle.graph.shape.Relations;
import dev.settle.lattice.shape.Sizes;
import dev.settle.lattice.shape.TensorFact;
import java.util.Arrays;

/**
 * What results say of operands, for the ops whose rules are not {@link Equalities}, which say it
 * themselves.
 */
final class BackwardRules {
  private BackwardRules() {}

  static void addTo(RuleTable rules) {
    rules.relate(
        Relations::pairwise,
        """
        Identity IdentityN RefIdentity Snapshot StopGradient PreventGradient DeepCopy Cast
        GuaranteeConst XlaSharding EnsureShape ZerosLike OnesLike Neg Abs Sign Square LogicalNot
        ReverseV2
        """);
    rules.relate(
        Relations::broadcast,
        """
        Add AddV2 Sub Mul FloorDiv FloorMod Div TruncateDiv Mod TruncateMod Maximum Minimum
        LogicalOr LogicalAnd Less LessEqual Greater GreaterEqual SelectV2
        """);
    rules.relate(BackwardRules::equality, "Equal NotEqual");
    rules.relate(Relations::elementwise, "AddN AccumulateNV2");
    rules.relate(Equalities.of("*,...,...->...").relation(), "Select");
    rules.relate(op -> Relations.sameCount(op, 0, RESULT), "Reshape");
    rules.relate(BackwardRules::transpose, "Transpose ConjugateTranspose");
    rules.relate(op -> dropsAxis(op, RESULT, 0, op.query().value(1)), "ExpandDims");
    rules.relate(op -> dropsAxis(op, 0, RESULT, op.query().value(1)), "ArgMax ArgMin");
    rules.relate(BackwardRules::squeeze, "Squeeze");
    rules.relate(op -> concat(op, 0, op.operandCount() - 1), "ConcatV2");
    rules.relate(op -> concat(op, 1, 0), "Concat");
    rules.relate(BackwardRules::pack, "Pack");
    rules.relate(BackwardRules::unpack, "Unpack");
    rules.relate(BackwardRules::split, "Split");
    rules.relate(BackwardRules::pad, "Pad PadV2 MirrorPad");
    rules.relate(BackwardRules::tile, "Tile");
    rules.relate(BackwardRules::reduce, "Sum Prod Max Min Any All Mean EuclideanNorm");
    rules.relate(op -> op.sameExcept(0, RESULT, -1), "TopK TopKV2");
    rules.relate(op -> convolve(op, 4), "Conv2D _FusedConv2D");
    rules.relate(op -> convolve(op, 5), "Conv3D");
    rules.relate(BackwardRules::pool, "MaxPool AvgPool MaxPool3D AvgPool3D");
  }

  private static void equality(Dimensions op) {
    if (!op.query().isFalse("incompatible_shape_error")) {
      Relations.broadcast(op);
    }
  }

  private static void transpose(Dimensions op) {
    op.ranksDiffer(0, RESULT, 0);
    if (op.rank(0) >= 0) {
      Relations.transposed(op, 0, RESULT, op.query().values(1, op.rank(0)));
    }
  }

  private static void dropsAxis(Dimensions op, int whole, int part, long axis) {
    op.ranksDiffer(whole, part, 1);
    if (axis != UNKNOWN) {
      Relations.without(op, whole, part, axis);
    }
  }

  private static void squeeze(Dimensions op) {
    long[] axes = op.query().integers("squeeze_dims");
    if (axes.length > 0) {
      withoutListed(op, axes);
      Arrays.stream(axes).forEach(axis -> op.has(0, axis, 1));
    }
  }

  /** TensorFlow lets a list name an axis twice, perhaps once from each end. */
  private static void withoutListed(Dimensions op, long[] axes) {
    boolean countsOneWay =
        Arrays.stream(axes).allMatch(axis -> axis >= 0)
            || Arrays.stream(axes).allMatch(axis -> axis < 0);
    if (op.rank(0) >= 0) {
      Relations.without(
          op, 0, RESULT, Arrays.stream(axes).map(op.shape(0)::axis).distinct().toArray());
    } else if (countsOneWay) {
      Relations.without(op, 0, RESULT, Arrays.stream(axes).distinct().toArray());
    }
  }

  private static void concat(Dimensions op, int first, int axisOperand) {
    long axis = op.query().value(axisOperand);
    if (axis != UNKNOWN) {
      Relations.concatenated(op, first, op.operandCount() - 1, axis);
    }
  }

  private static void pack(Dimensions op) {
    for (int part = 0; part < op.operandCount(); part++) {
      Relations.without(op, RESULT, part, op.query().integer("axis", 0));
    }
  }

  private static void unpack(Dimensions op) {
    long axis = op.query().integer("axis", 0);
    for (int part = 0; part < op.resultCount(); part++) {
      Relations.without(op, 0, Dimensions.result(part), axis);
    }
    op.has(0, axis, op.resultCount());
  }

  private static void split(Dimensions op) {
    long axis = op.query().value(0);
    for (int part = 0; axis != UNKNOWN && part < op.resultCount(); part++) {
      op.sameExcept(1, Dimensions.result(part), axis);
      op.linear(1, axis, Dimensions.result(part), axis, op.resultCount(), 0);
    }
  }

  private static void pad(Dimensions op) {
    op.ranksDiffer(0, RESULT, 0);
    for (int axis = 0; axis < op.rank(0); axis++) {
      long[] paddings = op.query().values(1, 2 * op.rank(0));
      op.linear(RESULT, axis, 0, axis, 1, Sizes.add(paddings[2 * axis], paddings[2 * axis + 1]));
    }
  }

  private static void tile(Dimensions op) {
    op.ranksDiffer(0, RESULT, 0);
    for (int axis = 0; axis < op.rank(0); axis++) {
      op.linear(RESULT, axis, 0, axis, op.query().values(1, op.rank(0))[axis], 0);
    }
  }

  /** A scalar may be reduced along any axes, so a scalar result says nothing of the rank. */
  private static void reduce(Dimensions op) {
    TensorFact axes = op.query().fact(1);
    if (!axes.isConstant() || (op.rank(0) <= 0 && op.rank(RESULT) <= 0)) {
      return;
    }
    if (op.query().isTrue("keep_dims")) {
      op.sameExcept(0, RESULT, axes.values());
    } else {
      withoutListed(op, axes.values());
    }
  }

  /** The input's channels are only a multiple of the filter's, because they may come in groups. */
  private static void convolve(Dimensions op, int rank) {
    op.hasRank(0, rank);
    op.hasRank(1, rank);
    op.equal(0, 0, RESULT, 0);
    op.equal(1, -1, RESULT, WindowRules.channelAxis(op.query()));
    long[] strides = op.query().integers("strides");
    int first = WindowRules.channelAxis(op.query()) == 1 ? 2 : 1;
    boolean keepsSize = op.query().text("padding", "").equals("SAME") && strides.length == rank;
    for (int axis = first; keepsSize && axis < first + rank - 2; axis++) {
      if (strides[axis] == 1) {
        op.equal(0, axis, RESULT, axis);
      }
    }
  }

  private static void pool(Dimensions op) {
    op.ranksDiffer(0, RESULT, 0);
    long[] window = op.query().integers("ksize");
    long[] strides = op.query().integers("strides");
    String padding = op.query().text("padding", "");
    for (int axis = 0; axis < Math.min(window.length, strides.length); axis++) {
      boolean keepsSize = padding.equals("SAME") || (padding.equals("VALID") && window[axis] == 1);
      if (keepsSize && strides[axis] == 1) {
        op.equal(0, axis, RESULT, axis);
      }
    }
  }
}
