package dev.settle.graph.dialect.tensorflow.shape;

import dev.settle.graph.shape.ShapeQuery;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.ShapeMismatch;
import dev.settle.lattice.shape.Sizes;
import java.util.Arrays;

/** Convolutions and pools, which slide a window over the spatial axes. */
final class WindowRules {
  private WindowRules() {}

  static void addTo(RuleTable rules) {
    rules.shape(op -> convolve(op, 4, op.shape(1, 4).size(-1)), "Conv2D _FusedConv2D");
    rules.shape(op -> convolve(op, 5, op.shape(1, 5).size(-1)), "Conv3D");
    rules.shape(
        op -> convolve(op, 4, op.shape(1, 4).from(2).elementCount()), "DepthwiseConv2dNative");
    rules.shape(
        op -> slide(op, 4, op.integers("ksize"), op.integers("strides")),
        "MaxPool AvgPool MaxPoolWithArgmax");
    rules.shape(
        op -> slide(op, 5, op.integers("ksize"), op.integers("strides")), "MaxPool3D AvgPool3D");
    rules.shape(op -> slide(op, 4, op.values(1, 4), op.values(2, 4)), "MaxPoolV2");
    rules.shape(WindowRules::greyDilation, "Dilation2D");
    rules.shape(WindowRules::patches, "ExtractImagePatches");
    rules.shape(WindowRules::inputGradient, "Conv2DBackpropInput");
    rules.shape(
        op -> op.listedShape(0),
        """
        Conv3DBackpropInputV2 DepthwiseConv2dNativeBackpropInput AvgPoolGrad AvgPool3DGrad
        """);
    rules.shape(
        op -> op.listedShape(1),
        """
        Conv2DBackpropFilter Conv3DBackpropFilterV2 DepthwiseConv2dNativeBackpropFilter
        """);
    rules.equation(
        "...->...",
        """
        MaxPoolGrad MaxPoolGradV2 MaxPool3DGrad MaxPoolGradWithArgmax
        """);
  }

  /** Returns the axis of the channels, which {@code data_format} puts second or last. */
  static int channelAxis(ShapeQuery op) {
    return op.text("data_format", "NHWC").startsWith("NC") ? 1 : -1;
  }

  private static PartialShape convolve(ShapeQuery op, int rank, long channels) {
    PartialShape filter = op.shape(1, rank);
    long[] window = ones(rank);
    int firstSpatial = channelAxis(op) == 1 ? 2 : 1;
    for (int i = 0; i < rank - 2; i++) {
      window[firstSpatial + i] = filter.size(i);
    }
    return slide(op, rank, dilate(window, op.integers("dilations")), op.integers("strides"))
        .with(channelAxis(op), channels);
  }

  private static PartialShape greyDilation(ShapeQuery op) {
    long[] window = {1, op.shape(1, 3).size(0), op.shape(1, 3).size(1), 1};
    return slide(op, 4, dilate(window, op.integers("rates")), op.integers("strides"));
  }

  private static PartialShape patches(ShapeQuery op) {
    long[] window = op.integers("ksizes");
    long depth = Sizes.multiply(Sizes.product(window), op.shape(0, 4).size(-1));
    return slide(op, 4, dilate(window, op.integers("rates")), op.integers("strides"))
        .with(-1, depth);
  }

  /** Returns what a window spans when its taps lie {@code rates} apart. */
  private static long[] dilate(long[] window, long[] rates) {
    long[] spans = window.clone();
    for (int axis = 0; axis < Math.min(rates.length, spans.length); axis++) {
      spans[axis] = Sizes.add(Sizes.multiply(Sizes.subtract(window[axis], 1), rates[axis]), 1);
    }
    return spans;
  }

  /** Returns how many places the window takes along each axis of the first operand. */
  private static PartialShape slide(ShapeQuery op, int rank, long[] window, long[] strides) {
    if (op.text("data_format", "").equals("NCHW_VECT_C")) {
      return PartialShape.UNRANKED;
    }
    ShapeMismatch.unless(window.length == rank && strides.length == rank);
    long[] sizes = op.shape(0, rank).sizes();
    boolean keepsSize = op.text("padding", "VALID").equals("SAME");
    long[] paddings = Arrays.copyOf(op.integers("explicit_paddings"), 2 * rank);
    for (int axis = 0; axis < rank; axis++) {
      long padded = Sizes.add(sizes[axis], Sizes.add(paddings[2 * axis], paddings[2 * axis + 1]));
      long starts = keepsSize ? padded : Sizes.add(Sizes.subtract(padded, window[axis]), 1);
      sizes[axis] = Sizes.divideUp(starts, strides[axis]);
    }
    return PartialShape.of(sizes);
  }

  /** The sizes may be only the height and the width. */
  private static PartialShape inputGradient(ShapeQuery op) {
    PartialShape listed = op.listedShape(0);
    if (listed.rank() != 2) {
      return listed.unify(PartialShape.ofRank(4));
    }
    return listed.inserting(0, op.shape(2).size(0)).inserting(channelAxis(op), op.shape(1).size(2));
  }

  private static long[] ones(int count) {
    long[] ones = new long[count];
    Arrays.fill(ones, 1);
    return ones;
  }
}
