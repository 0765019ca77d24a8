package dev.settle.graph.dialect.tflite;

import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The sizes that the cost of a {@code tfl} op depends on. An unknown dimension counts as 1. */
public final class TflCosts {
  private static final Pattern WIDTH = Pattern.compile("(complex<)?(?:[su]?i|b?f)(\\d{1,4})");

  private TflCosts() {}

  /** Returns the number of elements of a tensor, and 0 for any other value, such as a none. */
  public static double elements(Value value) {
    if (!(value.type() instanceof Type.Tensor)) {
      return 0;
    }
    return Arrays.stream(sizes(value)).reduce(1, (product, size) -> product * size);
  }

  /** Returns the bytes of a tensor. An element of no fixed width, such as a string, has none. */
  public static double bytes(Value value) {
    Optional<QuantizedType> quantized = QuantizedType.of(value.type());
    if (quantized.isPresent()) {
      return elements(value) * quantized.get().width() / Byte.SIZE;
    }
    Matcher width = WIDTH.matcher(value.type().element().toString());
    if (!width.lookingAt()) {
      return 0;
    }
    int parts = width.group(1) == null ? 1 : 2;
    return elements(value) * parts * Math.ceil(Double.parseDouble(width.group(2)) / Byte.SIZE);
  }

  /** Returns the multiply-adds of a convolution or a matrix product, and 0 for any other op. */
  public static double multiplyAdds(Op op) {
    if (op.operandCount() < 2 || op.resultCount() == 0) {
      return 0;
    }
    double outputs = elements(op.result(0));
    Value filter = op.operand(1);
    // A transposed convolution applies its filter at each input, which is operand 2.
    double inputs = op.operandCount() > 2 ? elements(op.operand(2)) : 0;
    return switch (op.name()) {
      case "tfl.conv_2d", "tfl.fully_connected" -> outputs * weightsPerChannel(filter, 0);
      case "tfl.depthwise_conv_2d", "tfl.conv_3d" -> outputs * weightsPerChannel(filter, -1);
      case "tfl.transpose_conv", "tfl.conv_3d_transpose" -> inputs * weightsPerChannel(filter, -1);
      case "tfl.batch_matmul" ->
          outputs * size(op.operand(0), op.attributes().isTrue("adj_x") ? -2 : -1);
      default -> 0;
    };
  }

  private static double weightsPerChannel(Value filter, int channelAxis) {
    return elements(filter) / Math.max(1, size(filter, channelAxis));
  }

  /** A negative axis counts from the end. */
  private static double size(Value value, int axis) {
    double[] sizes = sizes(value);
    int index = axis < 0 ? sizes.length + axis : axis;
    return index >= 0 && index < sizes.length ? sizes[index] : 1;
  }

  private static double[] sizes(Value value) {
    long[] sizes =
        ShapedType.of(value.type())
            .filter(ShapedType::isRanked)
            .map(type -> type.sizes().toArray())
            .orElse(new long[0]);
    return Arrays.stream(sizes).mapToDouble(size -> size < 0 ? 1 : (double) size).toArray();
  }
}
