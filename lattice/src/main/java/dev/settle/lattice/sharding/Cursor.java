package dev.settle.lattice.sharding;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;

/** A position in the text of a sharding. Space between tokens is skipped. */
final class Cursor {
  private static final int MOST_DIGITS = 9;
  private static final int QUOTED_IN_ERRORS = 20;

  private final String text;
  private int at;

  Cursor(String text) {
    this.text = text;
  }

  boolean sees(String token) {
    skipSpace();
    return text.startsWith(token, at);
  }

  boolean accept(String token) {
    boolean found = sees(token);
    if (found) {
      at += token.length();
    }
    return found;
  }

  void expect(String token) {
    if (!accept(token)) {
      throw expected("'" + token + "'");
    }
  }

  void expectEnd() {
    skipSpace();
    if (at < text.length()) {
      throw expected("the end");
    }
  }

  int number(String what) {
    skipSpace();
    int end = at;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    if (end == at || end - at > MOST_DIGITS) {
      throw expected(what + ", a whole number of at most " + MOST_DIGITS + " digits");
    }
    int number = Integer.parseInt(text, at, end, 10);
    at = end;
    return number;
  }

  /** Reads a name, bare or in quotes. */
  String name(String what) {
    if (sees("\"") || sees("'")) {
      return quoted(text.charAt(at++));
    }
    int start = at;
    while (at < text.length() && isInName(text.charAt(at), at == start)) {
      at++;
    }
    if (at == start) {
      throw expected("the name of " + what);
    }
    return text.substring(start, at);
  }

  IllegalArgumentException expected(String what) {
    skipSpace();
    String rest = text.substring(at, Math.min(text.length(), at + QUOTED_IN_ERRORS));
    return new IllegalArgumentException(
        "expected " + what + ", but found " + (rest.isEmpty() ? "the end" : "'" + rest + "'"));
  }

  /** MLIR escapes each byte of UTF-8 that is not plain ASCII as a backslash and two hex digits. */
  private String quoted(char quote) {
    StringBuilder name = new StringBuilder();
    while (at < text.length() && text.charAt(at) != quote) {
      int start = at;
      while (isHexEscape()) {
        at += 3;
      }
      if (at > start) {
        byte[] bytes = HexFormat.of().withPrefix("\\").parseHex(text, start, at);
        name.append(new String(bytes, UTF_8));
      } else {
        if (text.charAt(at) == '\\' && at + 1 < text.length()) {
          at++;
        }
        name.append(text.charAt(at++));
      }
    }
    expect(String.valueOf(quote));
    return name.toString();
  }

  private boolean isHexEscape() {
    return at + 2 < text.length()
        && text.charAt(at) == '\\'
        && HexFormat.isHexDigit(text.charAt(at + 1))
        && HexFormat.isHexDigit(text.charAt(at + 2));
  }

  private static boolean isInName(char c, boolean first) {
    return Character.isLetterOrDigit(c) || c == '_' || (!first && "$.-".indexOf(c) >= 0);
  }

  private void skipSpace() {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
  }
}
