package dev.settle.graph.dialect.tensorflow.shape;

import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.graph.shape.ShapeQuery;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.ShapeMismatch;
import dev.settle.lattice.shape.Sizes;
import java.util.function.LongBinaryOperator;

/** Ops that decode, resize and recolour images, or move their pixels between axes. */
final class ImageRules {
  private ImageRules() {}

  static void addTo(RuleTable rules) {
    rules.shape(
        op -> resized(op.shape(0, 4), op.values(1, 2)),
        """
        ResizeArea ResizeBicubic ResizeBilinear ResizeNearestNeighbor ResizeNearestNeighborGrad
        ScaleAndTranslate
        """);
    rules.shape(
        op -> resized(op.shape(0, 4), op.values(2, 2)),
        "ImageProjectiveTransformV2 ImageProjectiveTransformV3");
    rules.shape(
        op -> resized(op.shape(0, 4).with(0, op.shape(1).size(0)), op.values(3, 2)),
        "CropAndResize");
    rules.equation("*,...->...", "ResizeBilinearGrad ResizeBicubicGrad");
    rules.equation(
        "...->...",
        """
        AdjustContrastv2 AdjustHue AdjustSaturation RGBToHSV HSVToRGB DrawBoundingBoxes
        DrawBoundingBoxesV2
        """);
    rules.shape(ImageRules::decoded, "DecodeJpeg DecodePng DecodeBmp DecodeAndCropJpeg");
    rules.equation("->n", "NonMaxSuppression NonMaxSuppressionV2 NonMaxSuppressionV3");
    rules.shape(op -> movedToDepth(op, Sizes::divide, Sizes::multiply), "SpaceToDepth");
    rules.shape(op -> movedToDepth(op, Sizes::multiply, Sizes::divide), "DepthToSpace");
    rules.shape(op -> movedToBatch(op, true), "SpaceToBatchND");
    rules.shape(op -> movedToBatch(op, false), "BatchToSpaceND");
  }

  private static PartialShape resized(PartialShape images, long[] size) {
    return images.with(1, size[0]).with(2, size[1]);
  }

  private static PartialShape decoded(ShapeQuery op) {
    long channels = op.integer("channels", 0);
    return PartialShape.of(UNKNOWN, UNKNOWN, channels == 0 ? UNKNOWN : channels);
  }

  private static PartialShape movedToDepth(
      ShapeQuery op, LongBinaryOperator ofSpace, LongBinaryOperator ofDepth) {
    if (op.text("data_format", "").equals("NCHW_VECT_C")) {
      return PartialShape.UNRANKED;
    }
    long block = op.integer("block_size", UNKNOWN);
    PartialShape input = op.shape(0, 4);
    int depth = input.axis(WindowRules.channelAxis(op));
    long[] sizes = input.sizes();
    for (int axis = 1; axis < sizes.length; axis++) {
      sizes[axis] =
          axis == depth
              ? ofDepth.applyAsLong(sizes[axis], Sizes.multiply(block, block))
              : ofSpace.applyAsLong(sizes[axis], block);
    }
    return PartialShape.of(sizes);
  }

  /** Pads and then moves blocks into the batch, or else moves them back and then crops. */
  private static PartialShape movedToBatch(ShapeQuery op, boolean intoBatch) {
    PartialShape input = op.shape(0);
    if (!input.hasRank() || !op.fact(1).isSmall()) {
      return PartialShape.ofRank(input.rank());
    }
    long[] blocks = op.fact(1).values();
    long[] margins = op.values(2, 2 * blocks.length);
    ShapeMismatch.unless(blocks.length < input.rank());
    long[] sizes = input.sizes();
    for (int i = 0; i < blocks.length; i++) {
      long margin = Sizes.add(margins[2 * i], margins[2 * i + 1]);
      if (intoBatch) {
        sizes[0] = Sizes.multiply(sizes[0], blocks[i]);
        sizes[i + 1] = Sizes.divide(Sizes.add(sizes[i + 1], margin), blocks[i]);
      } else {
        sizes[0] = Sizes.divide(sizes[0], blocks[i]);
        sizes[i + 1] = Sizes.subtract(Sizes.multiply(sizes[i + 1], blocks[i]), margin);
      }
    }
    return PartialShape.of(sizes);
  }
}
