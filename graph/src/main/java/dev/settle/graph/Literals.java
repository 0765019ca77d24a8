package dev.settle.graph;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.eclipse.collections.api.list.primitive.MutableLongList;
import org.eclipse.collections.impl.list.mutable.primitive.LongArrayList;

/** Spells strings, names and floats as MLIR does. */
final class Literals {
  private static final Pattern BARE = Pattern.compile("[A-Za-z_][A-Za-z0-9_$.]*");
  private static final Pattern INTEGER = Pattern.compile("-?[0-9]+|true|false");
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  private Literals() {}

  static String quoted(byte[] bytes) {
    StringBuilder text = new StringBuilder("\"");
    for (byte b : bytes) {
      if (b == '\\') {
        text.append("\\\\");
      } else if (b >= ' ' && b <= '~' && b != '"') {
        text.append((char) b);
      } else {
        text.append('\\').append(HEX.toHexDigits(b));
      }
    }
    return text.append('"').toString();
  }

  static String identifier(String name) {
    return BARE.matcher(name).matches() ? name : quoted(name.getBytes(UTF_8));
  }

  static ImmutableLongList integers(String literal, Type element) {
    MutableLongList values = new LongArrayList();
    int spare = element instanceof Type.Int type ? Math.max(0, Long.SIZE - type.width()) : 0;
    Matcher number = INTEGER.matcher(literal);
    while (number.find()) {
      long value =
          switch (number.group()) {
            case "true" -> 1;
            case "false" -> 0;
            default -> new BigInteger(number.group()).longValue();
          };
      values.add(value << spare >> spare);
    }
    return values.toImmutable();
  }

  static String real(double value, Type type) {
    boolean single = type.equals(Types.F32);
    if (!Double.isFinite(value)) {
      return single
          ? "0x" + HEX.toHexDigits(Float.floatToRawIntBits((float) value))
          : "0x" + HEX.toHexDigits(Double.doubleToRawLongBits(value));
    }
    String brief = String.format(Locale.ROOT, "%e", value);
    double reread = single ? Float.parseFloat(brief) : Double.parseDouble(brief);
    return reread == value ? brief : String.format(Locale.ROOT, single ? "%.9g" : "%.17g", value);
  }
}
