package dev.settle.graph.mlir.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.settle.graph.InputException;
import dev.settle.graph.Location;
import dev.settle.graph.mlir.text.Grammar;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The bytes of one file or of a part of it, and the messages that point into them. */
public final class Source {
  /** What starts a line between two parts of a file. */
  public static final String SEPARATOR = "// -----";

  /** What {@link #at} gives past the last byte. */
  static final int END = -1;

  private static final int LONGEST_QUOTE = 60;

  final byte[] bytes;
  final String fileName;

  /** The offset of the text, after any byte-order mark. */
  final int start;

  /** Whether this is one of several parts of its file. */
  final boolean isPart;

  private final int firstLine;

  /** Takes a whole file, which messages and locations call {@code fileName}. */
  public Source(byte[] bytes, String fileName) {
    this(bytes, fileName, 1, false);
  }

  private Source(byte[] bytes, String fileName, int firstLine, boolean isPart) {
    this.firstLine = firstLine;
    this.isPart = isPart;
    this.bytes = bytes;
    this.fileName = fileName;
    this.start = at(0) == 0xEF && at(1) == 0xBB && at(2) == 0xBF ? 3 : 0;
  }

  /** Returns the number, in the whole file, of the first line. */
  public int firstLine() {
    return firstLine;
  }

  /** Returns the parts between the lines that start, after any blanks, with {@link #SEPARATOR}. */
  public List<Source> split() {
    List<Source> parts = new ArrayList<>();
    int partStart = 0;
    int partLine = firstLine;
    int line = firstLine;
    for (int offset = start; offset < bytes.length; line++) {
      int lineStart = offset;
      while (at(offset) == ' ' || at(offset) == '\t') {
        offset++;
      }
      boolean separates = has(offset, SEPARATOR);
      while (offset < bytes.length && !endsLine(offset)) {
        offset++;
      }
      offset = Math.min(offset + 1, bytes.length);
      if (separates) {
        parts.add(part(partStart, lineStart, partLine));
        partStart = offset;
        partLine = line + 1;
      }
    }
    parts.add(parts.isEmpty() ? this : part(partStart, bytes.length, partLine));
    return parts;
  }

  private Source part(int from, int to, int line) {
    return new Source(Arrays.copyOfRange(bytes, from, to), fileName, line, true);
  }

  int at(int offset) {
    return offset < bytes.length ? bytes[offset] & 0xFF : END;
  }

  boolean has(int offset, String ascii) {
    for (int i = 0; i < ascii.length(); i++) {
      if (at(offset + i) != ascii.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  String text(int from, int to) {
    return new String(bytes, from, to - from, UTF_8);
  }

  /** Returns the end of the run of digits that starts at {@code offset}. */
  int digitsEnd(int offset) {
    int end = offset;
    while (Grammar.isDigit(at(end))) {
      end++;
    }
    return end;
  }

  /** Returns the end of a keyword or an op's name. */
  int wordEnd(int offset) {
    int end = offset;
    while (Grammar.isWordPart(at(end))) {
      end++;
    }
    return end;
  }

  /** Returns the end of what follows a {@code %}, {@code ^}, {@code #} or {@code !}. */
  int nameEnd(int offset) {
    if (Grammar.isDigit(at(offset))) {
      return digitsEnd(offset);
    }
    int end = offset;
    while (Grammar.isWordPart(at(end)) || at(end) == '-') {
      end++;
    }
    return end;
  }

  /**
   * Returns the offset of the 3 in {@code %name#3}, or -1 if the name has no number. Blanks and
   * comments may stand before the {@code #}.
   */
  int resultNumber(int nameEnd) {
    int hash = tokenStart(nameEnd);
    return at(hash) == '#' && Grammar.isDigit(at(hash + 1)) ? hash + 1 : -1;
  }

  /** Returns the end of the {@code ^label}, {@code %name} or {@code %name#3} at {@code sigil}. */
  int referenceEnd(int sigil) {
    int end = nameEnd(sigil + 1);
    boolean hasNumber =
        at(end) == '#' && Grammar.isDigit(at(end + 1)) && at(sigil) == '%' && end > sigil + 1;
    return hasNumber ? digitsEnd(end + 1) : end;
  }

  /**
   * Returns the 3 of the {@code %3} at {@code sigil} if it is plain and no # follows, or else -1.
   */
  int valueNumber(int sigil) {
    int end = sigil + 1;
    long number = 0;
    for (int c = at(end); Grammar.isDigit(c) && number < bytes.length; c = at(++end)) {
      number = number * 10 + (c - '0');
    }
    return isPlainNumber(number, sigil + 1, end) && resultNumber(end) < 0 ? (int) number : -1;
  }

  /**
   * Returns whether the digits that give {@code number} have no leading zero, and a table that it
   * indexes stays small beside the file.
   */
  boolean isPlainNumber(long number, int from, int to) {
    boolean isShortest = to == from + 1 || (to > from && at(from) != '0');
    return isShortest && number >= 0 && number <= bytes.length / 8;
  }

  /** Returns whether {@code ::@} follows, with or without blanks. */
  boolean isAtNestedSymbol(int offset) {
    int colons = tokenStart(offset);
    return has(colons, "::") && at(tokenStart(colons + 2)) == '@';
  }

  /** Looks past blanks and comments, without moving a scanner. */
  int tokenStart(int from) {
    int offset = from;
    boolean inComment = false;
    for (int c = at(offset); c != END; c = at(++offset)) {
      if (c == '\n' || c == '\r') {
        inComment = false;
      } else if (c == '/' && at(offset + 1) == '/') {
        inComment = true;
      } else if (!inComment && c != ' ' && c != '\t') {
        break;
      }
    }
    return offset;
  }

  /** Returns the value of a run of digits, or -1 if it is empty or too large for a {@code long}. */
  long decimal(int from, int to) {
    long value = from == to ? -1 : 0;
    for (int i = from; i < to; i++) {
      int digit = bytes[i] - '0';
      if (value >= Long.MAX_VALUE / 10 && value > (Long.MAX_VALUE - digit) / 10) {
        return -1;
      }
      value = value * 10 + digit;
    }
    return value;
  }

  /** Takes time in proportion to {@code offset}, so it serves for errors only. */
  Location.Position position(int offset) {
    int line = firstLine;
    int lineStart = start;
    for (int i = start; i < offset; i++) {
      if (endsLine(i)) {
        line++;
        lineStart = i + 1;
      }
    }
    return new Location.Position(fileName, line, offset - lineStart + 1);
  }

  /** Returns whether only blanks stand before {@code offset} on its line. */
  boolean startsLine(int offset) {
    int before = offset - 1;
    while (before >= start && (at(before) == ' ' || at(before) == '\t')) {
      before--;
    }
    return before < start || endsLine(before);
  }

  /** Returns whether a line ends with this byte: a line feed, or a carriage return on its own. */
  boolean endsLine(int offset) {
    return at(offset) == '\n' || (at(offset) == '\r' && at(offset + 1) != '\n');
  }

  InputException error(int offset, String problem) {
    return new InputException(position(offset), problem);
  }

  /** Makes an error for text that an op's custom form does not allow. */
  InputException misfit(int offset, String problem) {
    return new SyntaxException(position(offset), problem);
  }

  /** Says what should stand at {@code offset}, and what does. */
  InputException expected(int offset, String what) {
    String problem = "expected " + what + ", but found " + describe(offset);
    return at(offset) == END ? error(offset, problem) : misfit(offset, problem);
  }

  private String describe(int offset) {
    int c = at(offset);
    if (c == END) {
      return isPart ? "the end of the part" : "the end of the file";
    }
    if (c == '\n' || c == '\r') {
      return "the end of the line";
    }
    if (c < ' ' || c > '~') {
      return "the byte 0x%02X, which cannot stand here in MLIR text".formatted(c);
    }
    boolean startsName = Grammar.isWordPart(c) || "%^#!@".indexOf(c) >= 0;
    return quote(text(offset, startsName ? wordEnd(offset + 1) : offset + 1));
  }

  /** Quotes a piece of the input for a message, and keeps it short. */
  static String quote(Object piece) {
    String text = piece.toString();
    return text.length() > LONGEST_QUOTE
        ? "'" + text.substring(0, LONGEST_QUOTE) + "...'"
        : "'" + text + "'";
  }
}
