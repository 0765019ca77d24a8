package dev.settle.graph.dialect.stablehlo.rule;

import static dev.settle.graph.dialect.stablehlo.rule.Dims.size;
import static dev.settle.graph.sharding.RuleBuilder.shape;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import dev.settle.graph.cost.OpCost;
import dev.settle.graph.dialect.stablehlo.shape.ConvolutionLayout;
import dev.settle.graph.dialect.stablehlo.shape.DimensionNumbers;
import dev.settle.graph.shape.LiteralShapes;
import java.util.Optional;
import java.util.Set;

/** The work of StableHLO's and CHLO's ops, counted as XLA's cost analysis counts it. */
public final class HloCosts {
  /** Custom calls that only say something about their operand. */
  private static final Set<String> ANNOTATIONS =
      Set.of(
          "Sharding",
          "SPMDFullToShardShape",
          "SPMDShardToFullShape",
          "LayoutConstraint",
          "InspectSharding",
          "annotate_device_placement",
          "shape_assertion");

  /** Past this many positions, a convolution's edges are too small a part to count. */
  private static final long MOST_POSITIONS = 100_000;

  private HloCosts() {}

  /** Returns an op's work, unless it runs code that the program does not show. */
  public static Optional<OpCost> of(Op op) {
    if (op.is("stablehlo.custom_call")) {
      return customCall(op, HloSharding.customCallTarget(op).orElse(""));
    }
    return Optional.of(
        switch (op.name()) {
          case "stablehlo.tuple",
              "stablehlo.get_tuple_element",
              "stablehlo.create_token",
              "stablehlo.after_all",
              "stablehlo.partition_id",
              "stablehlo.replica_id" ->
              OpCost.FREE;
          // These touch only the part that they read or write.
          case "stablehlo.slice", "stablehlo.dynamic_slice" ->
              new OpCost(0, 2 * bytes(op.result(0)));
          case "stablehlo.dynamic_update_slice" -> new OpCost(0, 2 * bytes(op.operand(1)));
          case "stablehlo.gather" -> new OpCost(0, 2 * bytes(op.result(0)) + bytes(op.operand(1)));
          default -> OpCost.of(op, operations(op));
        });
  }

  /** Returns whether a constant's value is more than one element that fills the tensor. */
  public static boolean storesElements(Op constant) {
    Attribute value = constant.attributes().get("value").orElse(null);
    return value instanceof Attribute.Dense dense
        ? dense.literal().startsWith("[") || dense.literal().startsWith("\"")
        : value != null;
  }

  private static Optional<OpCost> customCall(Op call, String target) {
    if (ANNOTATIONS.contains(target)) {
      return Optional.of(OpCost.FREE);
    }
    return switch (target) {
      case "mhlo.erf", "mhlo.topk", "ApproxTopK", "PartialReduce" ->
          Optional.of(OpCost.of(call, call.operandCount() == 0 ? 0 : elements(call.operand(0))));
      default -> Optional.empty();
    };
  }

  private static double operations(Op op) {
    if (op.resultCount() == 0 || op.operandCount() == 0) {
      return 0;
    }
    double read = elements(op.operand(0));
    double written = elements(op.result(0));
    return switch (op.name()) {
      case "stablehlo.broadcast",
          "stablehlo.broadcast_in_dim",
          "stablehlo.reshape",
          "stablehlo.transpose",
          "stablehlo.reverse",
          "stablehlo.pad",
          "stablehlo.concatenate",
          "stablehlo.all_gather",
          "stablehlo.all_to_all",
          "stablehlo.collective_permute",
          "stablehlo.collective_broadcast" ->
          0;
      case "stablehlo.dot_general" -> 2 * written * contracted(op, "dot_dimension_numbers");
      case "stablehlo.dot" -> 2 * written * size(shape(op.operand(1)), 0);
      case "chlo.ragged_dot" -> raggedDot(op);
      case "stablehlo.convolution" -> convolution(op);
      case "stablehlo.reduce" -> body(op, 0) * Math.max(0, read - written);
      case "stablehlo.reduce_window" -> body(op, 0) * written * (window(op) - 1);
      case "stablehlo.select_and_scatter" ->
          elements(op.operand(1)) * (body(op, 0) * (window(op) - 1) + body(op, 1));
      case "stablehlo.scatter" -> body(op, 0) * elements(op.operand(op.operandCount() - 1));
      case "stablehlo.map" -> body(op, 0) * written;
      case "stablehlo.sort" -> read * Math.ceil(log2(read));
      case "chlo.top_k" -> read;
      case "stablehlo.fft" -> fft(op, read);
      case "stablehlo.cholesky" -> read * lastSize(op.operand(0)) / 3;
      case "stablehlo.triangular_solve" -> written * lastSize(op.operand(0));
      case "stablehlo.rng_bit_generator" -> elements(op.result(1));
      default -> written;
    };
  }

  private static double contracted(Op op, String attribute) {
    long[] left = shape(op.operand(0));
    double terms = 1;
    for (long dimension : DimensionNumbers.of(op, attribute).axes("lhs_contracting_dimensions")) {
      terms *= size(left, Dims.narrow(dimension));
    }
    return terms;
  }

  /** Each row meets one group. Where the groups divide the sum, the result has one for each. */
  private static double raggedDot(Op op) {
    String attribute = "ragged_dot_dimension_numbers";
    DimensionNumbers numbers = DimensionNumbers.of(op, attribute);
    int ragged = Dims.narrow(numbers.axis("lhs_ragged_dimensions"));
    boolean dividesSum =
        Dims.contains(Dims.narrow(numbers.axes("lhs_contracting_dimensions")), ragged);
    double groups = dividesSum ? Math.max(1, lastSize(op.operand(2))) : 1;
    return 2 * elements(op.result(0)) * contracted(op, attribute) / groups;
  }

  private static double fft(Op op, double elements) {
    double passes = 0;
    for (int length : Dims.listed(op, "fft_length")) {
      passes += log2(length);
    }
    return 8 * elements * passes;
  }

  private static double convolution(Op op) {
    ConvolutionLayout layout = WindowRules.layout(op);
    long[] output = shape(op.result(0));
    double products = size(shape(op.operand(1)), layout.kernel("i"));
    products *= size(output, layout.output("b"));
    products *= size(output, layout.output("f"));
    for (int spatial = 0; spatial < layout.spatialRank(); spatial++) {
      products *= overlaps(op, layout, spatial);
    }
    return 2 * products;
  }

  /** Counts the pairs of a window and a place in it that hold an element, and not padding. */
  private static double overlaps(Op op, ConvolutionLayout layout, int spatial) {
    String role = Integer.toString(spatial);
    long input = size(shape(op.operand(0)), layout.input(role));
    long window = size(shape(op.operand(1)), layout.kernel(role));
    long places = size(shape(op.result(0)), layout.output(role));
    long spread = entry(op, "lhs_dilation", spatial);
    if ((double) window * places > MOST_POSITIONS) {
      return (double) window * places / spread;
    }
    long stride = entry(op, "window_strides", spatial);
    long reach = entry(op, "rhs_dilation", spatial);
    long before = paddingBefore(op, spatial);
    int count = 0;
    for (long place = 0; window > 0 && place < places; place++) {
      for (long offset = 0; offset < window; offset++) {
        long at = place * stride + offset * reach - before;
        count += at >= 0 && at % spread == 0 && at / spread < input ? 1 : 0;
      }
    }
    return count;
  }

  private static long paddingBefore(Op op, int spatial) {
    long[] padding =
        op.attributes()
            .get("padding", Attribute.Dense.class)
            .map(pairs -> LiteralShapes.integers(pairs, 2 * spatial + 1))
            .orElse(new long[0]);
    return 2 * spatial < padding.length ? padding[2 * spatial] : 0;
  }

  private static long entry(Op op, String attribute, int spatial) {
    int[] listed = Dims.listed(op, attribute);
    return spatial < listed.length ? Math.max(1, listed[spatial]) : 1;
  }

  private static double window(Op op) {
    double elements = 1;
    for (int size : Dims.listed(op, "window_dimensions")) {
      elements *= Math.max(1, size);
    }
    return elements;
  }

  /** Counts the ops of a region that works on scalars. */
  private static double body(Op op, int region) {
    return op.region(region).blocks().stream()
        .flatMap(block -> block.ops().stream())
        .filter(inner -> !inner.has(Trait.TERMINATOR) && !inner.has(Trait.CONSTANT))
        .count();
  }

  private static double lastSize(Value value) {
    long[] shape = shape(value);
    return size(shape, shape.length - 1);
  }

  private static double log2(double number) {
    return Math.log(Math.max(1, number)) / Math.log(2);
  }

  private static double elements(Value value) {
    return OpCost.elements(value.type());
  }

  private static double bytes(Value value) {
    return OpCost.bytes(value.type());
  }
}
