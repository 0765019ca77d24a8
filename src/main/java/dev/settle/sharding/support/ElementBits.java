package dev.settle.sharding.support;

import dev.settle.dataflow.analyses.memory.Bytes;
import dev.settle.graph.Type;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The width of a tensor's elements as XLA stores them, which packs those of 2 or 4 bits. */
public final class ElementBits {
  private static final Pattern PACKED = Pattern.compile("(?:[su]?i|f)([24])(?:E\\w+)?");

  private ElementBits() {}

  /** Returns the bits of one element, or 0 if that is unknown. */
  public static long of(Type element) {
    Matcher packed = PACKED.matcher(element.toString());
    return packed.matches()
        ? Long.parseLong(packed.group(1))
        : Byte.SIZE * Bytes.ofType(element).orElse(0);
  }
}
