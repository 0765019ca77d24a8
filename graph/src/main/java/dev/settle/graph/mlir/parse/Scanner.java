package dev.settle.graph.mlir.parse;

import static dev.settle.graph.mlir.parse.Source.END;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.settle.graph.InputException;
import dev.settle.graph.Location;
import dev.settle.graph.mlir.syntax.Tokens;
import dev.settle.graph.mlir.text.Grammar;
import java.io.ByteArrayOutputStream;
import java.util.HexFormat;
import java.util.List;

/**
 * A cursor that reads tokens straight from the bytes. Each method first skips blanks and comments.
 */
final class Scanner implements Tokens {
  final Source source;
  private int offset;
  private int line;
  private int lineStart;

  Scanner(Source source) {
    this.source = source;
    this.line = source.firstLine();
    this.offset = source.start;
    this.lineStart = source.start;
  }

  @Override
  public int peek() {
    int c = source.at(offset);
    return c > '/' || (c > ' ' && c != '/') ? c : skipBlanks();
  }

  private int skipBlanks() {
    while (true) {
      int c = source.at(offset);
      if (c == ' ' || c == '\t') {
        offset++;
      } else if (c == '\n' || c == '\r') {
        step();
      } else if (c == '/' && source.at(offset + 1) == '/') {
        while (offset < source.bytes.length && !source.endsLine(offset)) {
          offset++;
        }
      } else {
        return c;
      }
    }
  }

  /** Passes one byte, whatever it is. */
  void step() {
    if (source.endsLine(offset)) {
      line++;
      lineStart = offset + 1;
    }
    offset++;
  }

  /** Returns the offset of the next token. */
  int next() {
    peek();
    return offset;
  }

  /** Returns the offset just past what has been read, with nothing skipped. */
  int offset() {
    return offset;
  }

  /** Moves to another offset in the current line. */
  void moveTo(int target) {
    offset = target;
  }

  /** Moves to an offset that is in {@code column} of the line that is {@code lines} further on. */
  void moveDown(int target, int lines, int column) {
    offset = target;
    line += lines;
    lineStart = target - column + 1;
  }

  /** Moves to where {@code other} is. */
  void moveTo(Scanner other) {
    offset = other.offset;
    line = other.line;
    lineStart = other.lineStart;
  }

  int line() {
    return line;
  }

  int column() {
    return offset - lineStart + 1;
  }

  /** Returns the position of the next token. */
  Location.Position position() {
    peek();
    return new Location.Position(source.fileName, line, column());
  }

  @Override
  public boolean accept(char symbol) {
    if (peek() != symbol) {
      return false;
    }
    offset++;
    return true;
  }

  @Override
  public boolean accept(String token) {
    if (!isAt(token)) {
      return false;
    }
    offset += token.length();
    return true;
  }

  @Override
  public boolean isAt(String token) {
    return peek() == token.charAt(0)
        && source.has(offset, token)
        && !(Grammar.isWordStart(token.charAt(0))
            && Grammar.isWordPart(source.at(offset + token.length())));
  }

  @Override
  public void expect(char symbol) {
    if (!accept(symbol)) {
      throw expected("'" + symbol + "'");
    }
  }

  @Override
  public void expect(String token) {
    if (!accept(token)) {
      throw expected("'" + token + "'");
    }
  }

  @Override
  public boolean opens(char open, char close) {
    expect(open);
    return !accept(close);
  }

  @Override
  public boolean continues(char close) {
    if (accept(',')) {
      return true;
    }
    if (!accept(close)) {
      throw expected("',' or '" + close + "'");
    }
    return false;
  }

  @Override
  public String word(String what) {
    if (!Grammar.isWordStart(peek())) {
      throw expected(what);
    }
    return take(source.wordEnd(offset));
  }

  @Override
  public boolean isAtWord() {
    return Grammar.isWordStart(peek());
  }

  @Override
  public int choice(List<String> keywords) {
    int start = next();
    int choice = keywords.indexOf(wordOrString("a keyword"));
    if (choice < 0) {
      throw source.expected(start, "one of " + String.join(", ", keywords));
    }
    return choice;
  }

  /** Reads a name that starts with {@code sigil}, and returns it with the sigil. */
  String name(char sigil, String what) {
    return take(nameEnd(sigil, what));
  }

  /** Returns the end of the name that is next, without passing it. */
  int nameEnd(char sigil, String what) {
    int end = peek() == sigil ? source.nameEnd(offset + 1) : offset;
    if (end <= offset + 1) {
      throw expected(what);
    }
    return end;
  }

  /** Reads the text up to {@code end}, which is on the current line. */
  String take(int end) {
    String text = source.text(offset, end);
    offset = end;
    return text;
  }

  @Override
  public long natural(long most) {
    if (!source.has(next(), "0x") || !HexFormat.isHexDigit(source.at(offset + 2))) {
      return decimal(most);
    }
    int start = offset;
    long value = 0;
    for (offset += 2; HexFormat.isHexDigit(source.at(offset)); offset++) {
      int digit = HexFormat.fromHexDigit(source.at(offset));
      if (value > Math.floorDiv(most - digit, 16)) {
        throw tooLarge(start, most);
      }
      value = value * 16 + digit;
    }
    return value;
  }

  private InputException tooLarge(int start, long most) {
    return source.error(start, "the number is larger than the limit of " + most);
  }

  /**
   * Reads a number from 0 to {@code most} in a shape, where {@code 0x} is a size and a separator.
   */
  long decimal(long most) {
    int end = source.digitsEnd(next());
    if (end == offset) {
      throw expected("a number");
    }
    long value = source.decimal(offset, end);
    if (value < 0 || value > most) {
      throw tooLarge(offset, most);
    }
    offset = end;
    return value;
  }

  /** Reads a keyword or a string, as names of attributes and functions may be either. */
  String wordOrString(String what) {
    return peek() == '"' ? string() : word(what);
  }

  String string() {
    return new String(stringBytes(), UTF_8);
  }

  /** Returns the offset past the closing quote of the string that is next. */
  int stringEnd() {
    if (peek() != '"') {
      throw expected("a string");
    }
    int end = offset + 1;
    for (int c = source.at(end); c != '"'; c = source.at(end)) {
      if (c == END || c == '\n' || c == '\r') {
        throw source.expected(end, "the string's closing '\"'");
      }
      end += c == '\\' ? escapeLength(end) : 1;
    }
    return end + 1;
  }

  private int escapeLength(int backslash) {
    int first = source.at(backslash + 1);
    if (first == '\\' || first == '"' || first == 'n' || first == 't') {
      return 2;
    }
    if (HexFormat.isHexDigit(first) && HexFormat.isHexDigit(source.at(backslash + 2))) {
      return 3;
    }
    throw source.expected(
        backslash + 1, "\\\\, \\\", \\n, \\t or two hex digits after a backslash");
  }

  /** Reads a string, and returns the bytes that it stands for. */
  byte[] stringBytes() {
    int end = stringEnd();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(end - offset - 2);
    int plain = offset + 1;
    int at = plain;
    while (at < end - 1) {
      if (source.at(at) == '\\') {
        bytes.write(source.bytes, plain, at - plain);
        bytes.write(unescape(source.at(at + 1), source.at(at + 2)));
        at += escapeLength(at);
        plain = at;
      } else {
        at++;
      }
    }
    bytes.write(source.bytes, plain, at - plain);
    offset = end;
    return bytes.toByteArray();
  }

  private static int unescape(int first, int second) {
    return switch (first) {
      case 'n' -> '\n';
      case 't' -> '\t';
      case '\\', '"' -> first;
      default -> HexFormat.fromHexDigit(first) * 16 + HexFormat.fromHexDigit(second);
    };
  }

  @Override
  public InputException error(String problem) {
    return source.error(next(), problem);
  }

  @Override
  public InputException expected(String what) {
    return source.expected(next(), what);
  }
}
