package dev.settle.graph.dialect.stablehlo.shape;

import static dev.settle.graph.shape.Dimensions.RESULT;
import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.graph.Type;
import dev.settle.graph.shape.Dimensions;
import dev.settle.graph.shape.Relations;
import dev.settle.graph.shape.ShapeQuery;
import dev.settle.graph.shape.ShapeRelation;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.ShapeMismatch;
import dev.settle.lattice.shape.Sizes;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The ops that move, repeat, cut or pad the elements of one tensor. */
final class Layouts {
  private static final Pattern WIDTH = Pattern.compile("(?:[su]?i|b?f|tf)(\\d{1,3}).*");

  private Layouts() {}

  static @Nullable ShapeRelation of(String opName) {
    return switch (opName) {
      case "stablehlo.transpose" ->
          op -> Relations.transposed(op, 0, RESULT, op.query().integers("permutation"));
      case "stablehlo.broadcast_in_dim" -> Layouts::stretch;
      case "stablehlo.dynamic_broadcast_in_dim" ->
          op -> {
            op.has(RESULT, op.query().listedShape(1));
            stretch(op);
          };
      case "stablehlo.broadcast" -> Layouts::prepend;
      case "stablehlo.dynamic_reshape" ->
          op -> {
            op.has(RESULT, op.query().listedShape(1));
            Relations.sameCount(op, 0, RESULT);
          };
      case "stablehlo.slice" ->
          op ->
              slice(
                  op,
                  op.query().integers("start_indices"),
                  op.query().integers("limit_indices"),
                  op.query().integers("strides"));
      case "stablehlo.real_dynamic_slice" -> op -> withListed(op, 1, Layouts::slice);
      case "stablehlo.pad" ->
          op ->
              pad(
                  op,
                  op.query().integers("edge_padding_low"),
                  op.query().integers("edge_padding_high"),
                  op.query().integers("interior_padding"));
      case "stablehlo.dynamic_pad" -> op -> withListed(op, 2, Layouts::pad);
      case "stablehlo.dynamic_slice" ->
          op -> {
            op.has(RESULT, PartialShape.of(op.query().integers("slice_sizes")));
            op.hasAtLeast(0, op.shape(RESULT));
            startsAt(op, 1);
          };
      case "stablehlo.dynamic_update_slice" ->
          op -> {
            op.same(0, RESULT);
            op.ranksDiffer(0, 1, 0);
            startsAt(op, 2);
          };
      case "stablehlo.set_dimension_size" ->
          op -> op.sameExcept(0, RESULT, op.query().integer("dimension", 0));
      case "stablehlo.bitcast_convert" -> Layouts::bitcast;
      default -> null;
    };
  }

  /** A relation that takes three numbers for each axis. */
  private interface PerAxis {
    void state(Dimensions op, long[] first, long[] second, long[] third);
  }

  private static void withListed(Dimensions op, int first, PerAxis relation) {
    op.ranksDiffer(0, RESULT, 0);
    int rank = op.rank(0);
    if (rank >= 0) {
      ShapeQuery query = op.query();
      relation.state(
          op,
          query.values(first, rank),
          query.values(first + 1, rank),
          query.values(first + 2, rank));
    }
  }

  private static void stretch(Dimensions op) {
    Relations.stretched(op, 0, op.query().integers("broadcast_dimensions"));
  }

  private static void prepend(Dimensions op) {
    long[] sizes = op.query().integers("broadcast_sizes");
    Relations.without(op, RESULT, 0, LongStream.range(0, sizes.length).toArray());
    for (int axis = 0; axis < sizes.length; axis++) {
      op.has(RESULT, axis, sizes[axis]);
    }
  }

  /** The operands from {@code first} on are scalars, one for each axis. */
  private static void startsAt(Dimensions op, int first) {
    op.hasRank(0, (long) op.operandCount() - first);
    for (int operand = first; operand < op.operandCount(); operand++) {
      op.hasRank(operand, 0);
    }
  }

  private static void slice(Dimensions op, long[] starts, long[] limits, long[] strides) {
    ShapeMismatch.unless(limits.length == starts.length && strides.length == starts.length);
    op.hasRank(0, starts.length);
    op.hasRank(RESULT, starts.length);
    op.hasAtLeast(0, PartialShape.of(limits));
    for (int axis = 0; axis < starts.length; axis++) {
      op.has(
          RESULT, axis, Sizes.divideUp(Sizes.subtract(limits[axis], starts[axis]), strides[axis]));
    }
  }

  private static void pad(Dimensions op, long[] low, long[] high, long[] interior) {
    ShapeMismatch.unless(high.length == low.length && interior.length == low.length);
    op.hasRank(0, low.length);
    op.hasRank(RESULT, low.length);
    for (int axis = 0; axis < low.length; axis++) {
      long edges = Sizes.add(low[axis], high[axis]);
      long padded = op.size(RESULT, axis);
      // An empty axis has no interior, so it is the one exception to the linear rule.
      if (op.size(0, axis) == 0 || (padded != UNKNOWN && padded == edges)) {
        op.has(0, axis, 0);
        op.has(RESULT, axis, edges);
      } else {
        long step = Sizes.add(interior[axis], 1);
        op.linear(RESULT, axis, 0, axis, step, Sizes.subtract(edges, interior[axis]));
      }
    }
  }

  /** A wide element is a last axis of narrow ones. */
  private static void bitcast(Dimensions op) {
    long from = bits(op.query().op().operand(0).type());
    long to = bits(op.query().op().result(0).type());
    if (from == UNKNOWN || to == UNKNOWN) {
      return;
    }
    if (from == to) {
      op.same(0, RESULT);
      return;
    }
    int narrow = from < to ? 0 : RESULT;
    Relations.without(op, narrow, from < to ? RESULT : 0, -1);
    op.has(narrow, -1, Sizes.divide(Math.max(from, to), Math.min(from, to)));
  }

  private static long bits(Type type) {
    Matcher number = WIDTH.matcher(type.element().toString());
    return number.matches() ? Long.parseLong(number.group(1)) : UNKNOWN;
  }
}
