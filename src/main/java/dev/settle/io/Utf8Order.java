package dev.settle.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Sorts names by their bytes, as TensorFlow and {@code LC_ALL=C sort} do. */
public final class Utf8Order {
  private Utf8Order() {}

  /** Compares two strings as their UTF-8 encodings compare. */
  public static int compare(String a, String b) {
    // UTF-16 sorts as UTF-8 does, and much faster, as long as each character is one unit.
    return hasSurrogates(a) || hasSurrogates(b)
        ? Arrays.compareUnsigned(a.getBytes(UTF_8), b.getBytes(UTF_8))
        : a.compareTo(b);
  }

  private static boolean hasSurrogates(String text) {
    return text.codePointCount(0, text.length()) < text.length();
  }
}
