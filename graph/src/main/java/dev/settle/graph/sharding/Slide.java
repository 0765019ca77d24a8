package dev.settle.graph.sharding;

/**
 * How a window moves along one dimension of a tensor that is first dilated and then padded.
 *
 * @param size the number of elements in the window
 * @param low the padding before the first element, which cuts elements off if it is negative
 * @param high the padding after the last element
 * @param inputDilation the distance between two elements of the tensor, which is 1 with no holes
 * @param windowDilation the distance between two elements of the window
 */
public record Slide(
    long size, long stride, long low, long high, long inputDilation, long windowDilation) {
  /** Visits each element once. */
  public static final Slide IDENTITY = new Slide(1, 1, 0, 0, 1, 1);

  /** Throws {@link IllegalArgumentException} unless the stride and dilations are positive. */
  public Slide {
    if (stride < 1 || inputDilation < 1 || windowDilation < 1) {
      throw new IllegalArgumentException("strides and dilations must be positive");
    }
  }

  /** Returns the distance that the window covers, holes included. */
  public long span() {
    return 1 + (size - 1) * windowDilation;
  }

  /** Returns the length of a dimension after dilation and padding. */
  public long padded(long length) {
    return 1 + (length - 1) * inputDilation + low + high;
  }

  /** Returns how many places the window has along a dimension. */
  public long places(long length) {
    return (padded(length) - span()) / stride + 1;
  }
}
