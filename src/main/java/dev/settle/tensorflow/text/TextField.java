package dev.settle.tensorflow.text;

import java.util.List;

/**
 * Where one field of a text-format message stands in the file. Protobuf's parser keeps neither
 * positions, comments nor unknown fields, and this outline lets all three be used or kept.
 *
 * @param start where the name starts
 * @param end where the field ends, with any comma or semicolon after it
 * @param values its value, or the elements of a list in square brackets
 */
public record TextField(String name, int start, int end, List<Span> values) {
  /** One value. The span of a message includes its braces. */
  public record Span(int start, int end, boolean isMessage) {
    /** Returns the fields of a message, and none for any other value. */
    public List<TextField> fields(byte[] text) {
      return isMessage ? new TextScanner(text, start + 1, end - 1).rest() : List.of();
    }
  }
}
