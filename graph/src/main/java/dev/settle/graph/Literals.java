package dev.settle.graph;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.eclipse.collections.api.list.primitive.MutableLongList;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/** Spells strings, names and floats as MLIR does. */
final class Literals {
  private static final Pattern INTEGER = Pattern.compile("-?(?:0x\\p{XDigit}+|[0-9]+)|true|false");
  private static final Pattern BLOB = Pattern.compile("\"0x\\p{XDigit}*\"");
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private Literals() {}

  static String quoted(byte[] bytes) {
    if (needNoEscape(bytes)) {
      return '"' + new String(bytes, ISO_8859_1) + '"';
    }
    StringBuilder text = new StringBuilder("\"");
    for (byte b : bytes) {
      if (b == '\\') {
        text.append("\\\\");
      } else if (isPlain(b)) {
        text.append((char) b);
      } else {
        text.append('\\').append(HEX.toHexDigits(b));
      }
    }
    return text.append('"').toString();
  }

  private static boolean needNoEscape(byte[] bytes) {
    for (byte b : bytes) {
      if (!isPlain(b)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isPlain(byte b) {
    return b >= ' ' && b <= '~' && b != '"' && b != '\\';
  }

  static String identifier(String name) {
    return isBare(name) ? name : quoted(name.getBytes(UTF_8));
  }

  /** Returns whether a name has the form {@code [A-Za-z_][A-Za-z0-9_$.]*}. */
  private static boolean isBare(String name) {
    for (int i = 0; i < name.length(); i++) {
      char c = name.charAt(i);
      boolean mayStart = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
      boolean mayFollow = (c >= '0' && c <= '9') || c == '$' || c == '.';
      if (!mayStart && !(mayFollow && i > 0)) {
        return false;
      }
    }
    return !name.isEmpty();
  }

  static ImmutableLongList integers(String literal, Type type) {
    int width = widthOf(type);
    int spare = Math.max(0, Long.SIZE - width);
    MutableLongList values = new LongArrayList();
    if (BLOB.matcher(literal).matches() && literal.length() % 2 == 0) {
      unpack(HEX.parseHex(literal, 3, literal.length() - 1), (width + 7) / Byte.SIZE, values);
    } else {
      Matcher number = INTEGER.matcher(literal);
      while (number.find()) {
        values.add(lowBits(number.group()));
      }
    }
    return values.collectLong(value -> value << spare >> spare, new LongArrayList()).toImmutable();
  }

  /** Returns the width of the signless integers in a tensor or vector, or else 64. */
  private static int widthOf(Type type) {
    return ShapedType.elementOf(type) instanceof Type.Int integer
        ? Math.max(1, integer.width())
        : Long.SIZE;
  }

  /** The elements of a string of hex digits are little-endian. */
  private static void unpack(byte[] bytes, int size, MutableLongList values) {
    for (int start = 0; start + size <= bytes.length; start += size) {
      long value = 0;
      for (int i = size - 1; i >= 0; i--) {
        value = value << Byte.SIZE | Byte.toUnsignedLong(bytes[start + i]);
      }
      values.add(value);
    }
  }

  private static long lowBits(String number) {
    if (number.equals("true") || number.equals("false")) {
      return number.equals("true") ? 1 : 0;
    }
    int radix = number.contains("0x") ? 16 : 10;
    long value = 0;
    for (char digit : number.replace("0x", "").replace("-", "").toCharArray()) {
      value = value * radix + Character.digit(digit, radix);
    }
    return number.startsWith("-") ? -value : value;
  }

  /** Gives the six digits that MLIR prefers, unless they would read back as another number. */
  static String real(double value, Type type) {
    FloatFormat format = FloatFormat.of(type).orElse(FloatFormat.DOUBLE);
    if (!Double.isFinite(value)) {
      return "0x" + HEX.toHexDigits(format.toBits(value), format.width() / 4);
    }
    // This is the one locale for which a formatter loads no locale data.
    String brief = String.format(Locale.US, "%e", value);
    if (format.round(Double.parseDouble(brief)) == value) {
      return brief;
    }
    String full = String.format(Locale.US, format.width() < Long.SIZE ? "%.9g" : "%.17g", value);
    return full.contains(".") ? full : full + ".0";
  }
}
