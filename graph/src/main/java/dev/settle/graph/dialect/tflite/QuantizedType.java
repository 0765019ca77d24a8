package dev.settle.graph.dialect.tflite;

import dev.settle.graph.Type;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How the elements of a type such as {@code tensor<4x!quant.uniform<i8:f32, 0.5>>} are stored.
 *
 * @param signed whether the stored integers have a sign
 * @param width their number of bits
 */
public record QuantizedType(boolean signed, int width) {
  private static final Pattern STORAGE =
      Pattern.compile("!quant\\.(?:uniform|any)<\\s*(i|si|u|ui)(\\d{1,2})\\b");

  /** Returns the storage of a quantised type, or of a tensor of one. */
  public static Optional<QuantizedType> of(Type type) {
    Matcher storage = STORAGE.matcher(type.element().toString());
    if (!storage.lookingAt()) {
      return Optional.empty();
    }
    boolean signed = !storage.group(1).startsWith("u");
    return Optional.of(new QuantizedType(signed, Integer.parseInt(storage.group(2))));
  }

  /** Returns a short name that leaves out the scale, such as {@code qi8} or {@code qu8}. */
  public String shortName() {
    return (signed ? "qi" : "qu") + width;
  }
}
