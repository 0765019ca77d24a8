package dev.settle.io;

import java.util.HexFormat;

/** Keeps names from a model as text, wherever they are written. */
public final class Escapes {
  private Escapes() {}

  /**
   * Returns {@code text} as one field of a tab-separated row: backslashes are doubled, and control
   * characters are escaped as by {@link #terminal}.
   */
  public static String tsv(String text) {
    return terminal(text.replace("\\", "\\\\"));
  }

  /** Returns {@code text} on one line, with nothing that a terminal would act on. */
  public static String terminal(String text) {
    int first = 0;
    while (first < text.length() && !isActive(text.charAt(first))) {
      first++;
    }
    if (first == text.length()) {
      return text;
    }
    StringBuilder safe = new StringBuilder(text.substring(0, first));
    for (int i = first; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\t' -> safe.append("\\t");
        case '\n' -> safe.append("\\n");
        case '\r' -> safe.append("\\r");
        default -> safe.append(isActive(c) ? "\\u" + HexFormat.of().toHexDigits(c) : c);
      }
    }
    return safe.toString();
  }

  /** Control characters, and the marks that reorder the text around them. */
  private static boolean isActive(char c) {
    return Character.isISOControl(c)
        || (c >= 0x202A && c <= 0x202E)
        || (c >= 0x2066 && c <= 0x2069);
  }
}
