package dev.settle.graph.mlir.text;

/** The characters and the depth that MLIR text allows. */
public final class Grammar {
  /** How many levels deep regions, types and attributes may each be nested. */
  public static final int DEEPEST = 1000;

  private Grammar() {}

  /** Returns whether {@code c} is a decimal digit. */
  public static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  /** Returns whether a keyword may start with {@code c}. */
  public static boolean isWordStart(int c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
  }

  /** Returns whether a keyword may go on with {@code c}. */
  public static boolean isWordPart(int c) {
    return isWordStart(c) || isDigit(c) || c == '$' || c == '.';
  }
}
