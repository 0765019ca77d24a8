package dev.settle.graph.dialect.tensor;

import static dev.settle.graph.shape.Dimensions.RESULT;
import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.shape.Dimensions;
import dev.settle.graph.shape.Relations;
import dev.settle.graph.shape.ShapeQuery;
import dev.settle.graph.shape.ShapeRelation;
import dev.settle.graph.shape.ShapeRule;
import dev.settle.graph.shape.ShapeRules;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.ShapeMismatch;
import dev.settle.lattice.shape.Sizes;
import dev.settle.lattice.shape.TensorFact;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The shape rules of the ops that make and reshape tensors. */
final class TensorShapeRules {
  /** In a list of static sizes, it stands for the next operand. */
  private static final long DYNAMIC = Long.MIN_VALUE;

  private TensorShapeRules() {}

  static Optional<ShapeRule> of(String opName) {
    ShapeRule rule =
        switch (opName) {
          case "tensor.dim" -> TensorShapeRules::dim;
          case "tensor.rank" ->
              op -> TensorFact.scalar(op.shape(0).hasRank() ? op.shape(0).rank() : UNKNOWN);
          case "tensor.from_elements" -> TensorShapeRules::fromElements;
          default -> null;
        };
    return Optional.ofNullable(rule)
        .or(() -> Optional.ofNullable(relation(opName)).map(ShapeRule::of));
  }

  private static @Nullable ShapeRelation relation(String opName) {
    return switch (opName) {
      case "tensor.cast", "tensor.bitcast" -> Relations::pairwise;
      case "tensor.empty", GeneratedElements.GENERATE -> op -> sized(op, 0);
      case "tensor.splat" -> op -> sized(op, 1);
      case "tensor.extract" -> op -> op.hasRank(0, op.operandCount() - 1L);
      case "tensor.insert", "tensor.scatter" -> op -> op.same(1, RESULT);
      case "tensor.concat" ->
          op -> Relations.concatenated(op, 0, op.operandCount(), op.query().integer("dim", 0));
      case "tensor.reshape" ->
          op -> {
            op.has(RESULT, op.query().listedShape(1));
            Relations.sameCount(op, 0, RESULT);
          };
      case "tensor.collapse_shape" -> op -> grouped(op, 0, RESULT);
      case "tensor.expand_shape" ->
          op -> {
            op.has(RESULT, PartialShape.of(mixed(op, "static_output_shape", "output_shape")));
            grouped(op, RESULT, 0);
          };
      case "tensor.extract_slice" -> op -> slice(op, RESULT);
      case "tensor.insert_slice" ->
          op -> {
            op.same(1, RESULT);
            slice(op, 0);
          };
      case "tensor.gather" -> TensorShapeRules::gather;
      case GeneratedElements.PAD -> TensorShapeRules::pad;
      default -> null;
    };
  }

  private static TensorFact dim(ShapeQuery op) {
    long axis = op.value(1);
    ShapeMismatch.unless(axis == UNKNOWN || axis >= 0);
    return TensorFact.scalar(axis == UNKNOWN ? UNKNOWN : op.shape(0).size(axis));
  }

  private static TensorFact fromElements(ShapeQuery op) {
    PartialShape shape = ShapeRules.declared(op.resultType());
    long[] values = new long[op.count()];
    Arrays.setAll(values, op::value);
    return TensorFact.of(shape.rank() == 1 ? PartialShape.of(values.length) : shape, values);
  }

  /** The operands from {@code first} on are the sizes that the result's type leaves open. */
  private static void sized(Dimensions op, int first) {
    long[] sizes = ShapeRules.declared(op.query().op().result(0).type()).sizes();
    if (Arrays.stream(sizes).filter(size -> size == UNKNOWN).count() == op.operandCount() - first) {
      int next = first;
      for (int axis = 0; axis < sizes.length; axis++) {
        if (sizes[axis] == UNKNOWN) {
          op.has(RESULT, axis, op.query().value(next++));
        }
      }
    }
  }

  /** Returns a list of which an attribute has the static entries, and operands the others. */
  private static long[] mixed(Dimensions op, String attribute, String operands) {
    Op self = op.query().op();
    List<Use> dynamic = OdsDialect.definitionOf(self).inputs(self, operands);
    long[] entries = op.query().integers(attribute);
    int next = 0;
    for (int i = 0; i < entries.length; i++) {
      if (entries[i] == DYNAMIC) {
        ShapeMismatch.unless(next < dynamic.size());
        entries[i] = op.query().value(dynamic.get(next++).index());
      }
    }
    return entries;
  }

  /** Each axis of {@code collapsed} is the product of a group of axes of {@code expanded}. */
  private static void grouped(Dimensions op, int expanded, int collapsed) {
    List<Attribute> groups = op.query().op().attributes().elements("reassociation");
    op.hasRank(collapsed, groups.size());
    Relations.sameCount(op, expanded, collapsed);
    for (int axis = 0; axis < groups.size() && op.rank(expanded) >= 0; axis++) {
      long[] members = ShapeQuery.integers(Attributes.of("group", groups.get(axis)), "group");
      long[] sizes = Arrays.stream(members).map(member -> op.size(expanded, member)).toArray();
      op.has(collapsed, axis, Sizes.product(sizes));
      Relations.hasProduct(op, expanded, members, op.size(collapsed, axis));
    }
  }

  /** A slice may drop axes of size 1. Which ones is plain only if it drops all or none of them. */
  private static void slice(Dimensions op, int slice) {
    long[] stated = op.query().integers("static_sizes");
    long[] sizes = mixed(op, "static_sizes", "sizes");
    long[] kept =
        IntStream.range(0, sizes.length)
            .filter(i -> stated[i] != 1)
            .mapToLong(i -> sizes[i])
            .toArray();
    if (op.rank(slice) == sizes.length) {
      op.has(slice, PartialShape.of(sizes));
    } else if (op.rank(slice) == kept.length) {
      op.has(slice, PartialShape.of(kept));
    }
  }

  /**
   * The result has the leading axes of the indices, then the source's with 1 for those gathered.
   */
  private static void gather(Dimensions op) {
    long[] gathered = op.query().integers("gather_dims");
    op.has(1, -1, gathered.length);
    if (op.rank(0) < 0 || op.rank(1) < 0 || op.rank(RESULT) < 0) {
      return;
    }
    int leading = op.rank(1) - 1;
    for (int axis = 0; axis < leading; axis++) {
      op.equal(RESULT, axis, 1, axis);
    }
    boolean keepsAxes = op.rank(RESULT) == leading + op.rank(0);
    long[] others = Relations.otherAxes(op.shape(0), gathered);
    for (int i = 0; i < others.length; i++) {
      op.equal(RESULT, leading + (keepsAxes ? others[i] : i), 0, others[i]);
    }
    for (int i = 0; keepsAxes && i < gathered.length; i++) {
      op.has(RESULT, leading + gathered[i], 1);
    }
  }

  private static void pad(Dimensions op) {
    long[] low = mixed(op, "static_low", "low");
    long[] high = mixed(op, "static_high", "high");
    ShapeMismatch.unless(low.length == high.length);
    for (int axis = 0; axis < low.length; axis++) {
      op.linear(RESULT, axis, 0, axis, 1, Sizes.add(low[axis], high[axis]));
    }
  }
}
