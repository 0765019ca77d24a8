package dev.settle.graph.mlir.parse;

import java.util.regex.Pattern;

/**
 * Types are compared as text, and a {@code memref} is the same type whether or not it spells out
 * its defaults. So they are left out, as MLIR prints it.
 */
final class MemrefDefaults {
  private static final Pattern SPACE_ZERO = Pattern.compile(", 0( ?: ?i\\d+)?(?=>$)");
  private static final Pattern SPACE_TYPE = Pattern.compile("(?<=\\d) ?: ?i64(?=>$)");

  // A layout comes before any string, and what stands in a string is left alone.
  private static final Pattern IDENTITY_LAYOUT =
      Pattern.compile("^([^\"]*), affine_map<(\\([\\w, ]*\\)) ?-> ?\\2>(?=,|>$)");
  private static final Pattern OFFSET_ZERO =
      Pattern.compile("^([^\"]*, strided<\\[[^\\]]*\\]), offset ?: ?0(?=>)");

  private MemrefDefaults() {}

  /** Returns the text of a memref, whose blanks are tidy, without its defaults. */
  static String omit(String memref) {
    String text = SPACE_ZERO.matcher(memref).replaceFirst("");
    text = SPACE_TYPE.matcher(text).replaceFirst("");
    text = IDENTITY_LAYOUT.matcher(text).replaceFirst("$1");
    return OFFSET_ZERO.matcher(text).replaceFirst("$1");
  }
}
