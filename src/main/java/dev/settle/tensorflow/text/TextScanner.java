package dev.settle.tensorflow.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.settle.tensorflow.text.TextField.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Finds the fields of one message in protobuf's text format, stepping over those nested in it. */
public final class TextScanner {
  /** The depth at which protobuf's own parsers give up. */
  private static final int DEEPEST = 100;

  private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

  /** Says what is wrong with the text at {@link #offset}. */
  public static final class Malformed extends RuntimeException {
    private static final long serialVersionUID = 1L;
    public final int offset;

    Malformed(int offset, String problem) {
      super(problem);
      this.offset = offset;
    }
  }

  private final byte[] text;
  private final int end;
  private int at;

  /** Scans a whole file. */
  public TextScanner(byte[] text) {
    this(text, startOf(text), text.length);
  }

  TextScanner(byte[] text, int start, int end) {
    this.text = text;
    this.at = start;
    this.end = end;
  }

  /** Returns where a file's text starts, which is after any byte-order mark. */
  public static int startOf(byte[] text) {
    int mark = BYTE_ORDER_MARK.length;
    return Arrays.equals(text, 0, Math.min(mark, text.length), BYTE_ORDER_MARK, 0, mark) ? mark : 0;
  }

  public List<TextField> rest() {
    List<TextField> fields = new ArrayList<>();
    while (hasNext()) {
      fields.add(next());
    }
    return fields;
  }

  public boolean hasNext() {
    return peek() >= 0;
  }

  /** Returns the name of the next field without moving on. */
  public String nextName() {
    int start = at;
    String name = name();
    at = start;
    return name;
  }

  public TextField next() {
    peek();
    int start = at;
    String name = name();
    if (!take(':') && "{<[".indexOf(peek()) < 0) {
      throw expected("':' or '{' after '" + name + "'");
    }
    List<Span> values = new ArrayList<>(1);
    if (!take('[')) {
      values.add(value());
    } else if (!take(']')) {
      do {
        values.add(value());
      } while (take(','));
      if (!take(']')) {
        throw expected("',' or ']'");
      }
    }
    int stop = at;
    return new TextField(name, start, take(',') || take(';') ? at : stop, values);
  }

  /** An extension, or the type inside an {@code Any}, is named in square brackets. */
  private String name() {
    boolean bracketed = take('[');
    int start = at;
    if (!word() || (bracketed && !take(']'))) {
      throw expected("the name of a field");
    }
    return (bracketed ? "[" : "") + new String(text, start, at - start, UTF_8);
  }

  private Span value() {
    int first = peek();
    int start = at;
    if (first == '{' || first == '<') {
      skipMessage();
      return new Span(start, at, true);
    }
    if (isQuote(first)) {
      int stop;
      do {
        skipString();
        stop = at;
      } while (isQuote(peek()));
      at = stop;
    } else if (!word()) {
      throw expected("a value");
    }
    return new Span(start, at, false);
  }

  private void skipMessage() {
    int start = at;
    int depth = 0;
    do {
      int next = peek();
      if (next < 0) {
        throw new Malformed(start, "this message is never closed; the file may be truncated");
      } else if (isQuote(next)) {
        skipString();
        continue;
      } else if (next == '{' || next == '<') {
        depth++;
      } else if (next == '}' || next == '>') {
        depth--;
      }
      if (depth > DEEPEST) {
        throw new Malformed(at, "messages nest deeper than the limit of " + DEEPEST);
      }
      at++;
    } while (depth > 0);
  }

  private void skipString() {
    int start = at++;
    while (at < end && text[at] != text[start] && text[at] != '\n') {
      at += text[at] == '\\' ? 2 : 1;
    }
    if (at >= end || text[at] == '\n') {
      String hint = at >= end ? "; the file may be truncated" : "";
      throw new Malformed(start, "this string is never closed" + hint);
    }
    at++;
  }

  private boolean word() {
    int start = at;
    while (at < end && (Character.isLetterOrDigit(text[at]) || "_.+-/".indexOf(text[at]) >= 0)) {
      at++;
    }
    return at > start;
  }

  /** Moves past the next token if it is {@code symbol}. */
  private boolean take(char symbol) {
    boolean found = peek() == symbol;
    if (found) {
      at++;
    }
    return found;
  }

  /** Moves past space and comments, and returns the next byte, or -1 at the end. */
  private int peek() {
    boolean inComment = false;
    for (; at < end; at++) {
      int next = text[at] & 0xFF;
      inComment = next == '#' || (inComment && next != '\n' && next != '\r');
      if (!inComment && !Character.isWhitespace(next)) {
        return next;
      }
    }
    return -1;
  }

  private static boolean isQuote(int character) {
    return character == '"' || character == '\'';
  }

  private Malformed expected(String what) {
    String hint = at >= text.length ? "; the file may be truncated" : "";
    return new Malformed(at, "expected " + what + hint);
  }
}
