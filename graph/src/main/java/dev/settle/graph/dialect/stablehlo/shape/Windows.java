package dev.settle.graph.dialect.stablehlo.shape;

import static dev.settle.graph.shape.Dimensions.RESULT;
import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.graph.Attribute;
import dev.settle.graph.shape.Dimensions;
import dev.settle.graph.shape.LiteralShapes;
import dev.settle.lattice.shape.ShapeMismatch;
import dev.settle.lattice.shape.Sizes;
import java.util.List;
import java.util.Optional;

/** The ops that slide a window over a padded and dilated tensor. */
final class Windows {
  /** How a window moves along one axis. */
  private record Slide(long stride, long padding, long inputDilation, long windowDilation) {
    static Slide along(Dimensions op, int axis, String inputDilations, String windowDilations) {
      return new Slide(
          entry(op, "window_strides", axis),
          paddingOf(op, axis),
          entry(op, inputDilations, axis),
          entry(op, windowDilations, axis));
    }

    long places(long input, long window) {
      long room = Sizes.subtract(padded(input), dilated(window, windowDilation));
      if (room == UNKNOWN) {
        return UNKNOWN;
      }
      return room < 0 || padded(input) == 0 ? 0 : Sizes.add(Sizes.divide(room, stride), 1);
    }

    private long padded(long input) {
      return Sizes.add(dilated(input, inputDilation), padding);
    }

    /** Returns the size of the input, if only one has so many places for the window. */
    long input(long places, long window) {
      long least = Sizes.add(travel(places), dilated(window, windowDilation));
      return undilated(Sizes.subtract(least, padding), inputDilation);
    }

    /** Returns the size of the window, if only one has so many places in the input. */
    long window(long places, long input) {
      long most = Sizes.subtract(padded(input), travel(places));
      return undilated(Sizes.subtract(most, stride - 1), windowDilation);
    }

    private long travel(long places) {
      return places > 0 ? Sizes.multiply(places - 1, stride) : UNKNOWN;
    }

    /** Returns the size that dilates to one of {@code stride} sizes from {@code least} up. */
    private long undilated(long least, long dilation) {
      if (least <= 0) {
        return UNKNOWN;
      }
      long first = Sizes.divideUp(least - 1, dilation);
      long last = Sizes.divide(Sizes.add(least - 1, stride - 1), dilation);
      return first == last ? Sizes.add(first, 1) : UNKNOWN;
    }

    private static long dilated(long size, long dilation) {
      return size == 0 ? 0 : Sizes.add(Sizes.multiply(Sizes.subtract(size, 1), dilation), 1);
    }
  }

  private Windows() {}

  /** A list that is left out is all ones. */
  private static long entry(Dimensions op, String attribute, int axis) {
    long[] listed = op.query().integers(attribute);
    long entry = axis < listed.length ? listed[axis] : 1;
    ShapeMismatch.unless(entry > 0);
    return entry;
  }

  private static long paddingOf(Dimensions op, int axis) {
    Optional<Attribute> padding = op.query().op().attributes().get("padding");
    if (!(padding.orElse(null) instanceof Attribute.Dense pairs)) {
      return padding.isEmpty() ? 0 : UNKNOWN;
    }
    long[] sizes = LiteralShapes.integers(pairs, 2 * axis + 2);
    return 2 * axis + 1 < sizes.length ? Sizes.add(sizes[2 * axis], sizes[2 * axis + 1]) : UNKNOWN;
  }

  static void reduce(Dimensions op) {
    for (int i = 1; i < op.resultCount(); i++) {
      op.same(0, i);
      op.same(RESULT, Dimensions.result(i));
    }
    pool(op, RESULT);
  }

  static void selectAndScatter(Dimensions op) {
    op.same(0, RESULT);
    pool(op, 1);
  }

  private static void pool(Dimensions op, int pooled) {
    long[] window = op.query().integers("window_dimensions");
    op.hasRank(0, window.length);
    op.hasRank(pooled, window.length);
    for (int axis = 0; axis < window.length; axis++) {
      Slide slide = Slide.along(op, axis, "base_dilations", "window_dilations");
      op.has(pooled, axis, slide.places(op.size(0, axis), window[axis]));
      op.has(0, axis, slide.input(op.size(pooled, axis), window[axis]));
    }
  }

  static void convolution(Dimensions op) {
    ConvolutionLayout layout = ConvolutionLayout.of(op.query().op()).orElse(null);
    if (layout == null) {
      return;
    }
    List<String> input = layout.input();
    List<String> kernel = layout.kernel();
    List<String> output = layout.output();
    op.hasRank(0, input.size());
    op.hasRank(1, input.size());
    op.hasRank(RESULT, input.size());
    long batchGroups = op.query().integer("batch_group_count", 1);
    long featureGroups = op.query().integer("feature_group_count", 1);
    op.linear(0, axis(input, "b"), RESULT, axis(output, "b"), batchGroups, 0);
    op.linear(0, axis(input, "f"), 1, axis(kernel, "i"), featureGroups, 0);
    op.equal(RESULT, axis(output, "f"), 1, axis(kernel, "o"));
    for (int spatial = 0; spatial < input.size() - 2; spatial++) {
      Slide slide = Slide.along(op, spatial, "lhs_dilation", "rhs_dilation");
      String role = Integer.toString(spatial);
      long size = op.size(0, axis(input, role));
      long window = op.size(1, axis(kernel, role));
      long places = op.size(RESULT, axis(output, role));
      op.has(RESULT, axis(output, role), slide.places(size, window));
      op.has(0, axis(input, role), slide.input(places, window));
      op.has(1, axis(kernel, role), slide.window(places, size));
    }
  }

  private static int axis(List<String> roles, String role) {
    ShapeMismatch.unless(roles.contains(role));
    return roles.indexOf(role);
  }
}
