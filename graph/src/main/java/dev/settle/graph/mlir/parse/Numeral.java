package dev.settle.graph.mlir.parse;

import dev.settle.graph.Attribute;
import dev.settle.graph.FloatFormat;
import dev.settle.graph.InputException;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.mlir.text.Grammar;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Optional;

/** A number as it is written, which gets its value from the type that follows it. */
record Numeral(Source source, int offset, String text, Form form) {
  enum Form {
    DECIMAL,
    HEX,
    FRACTION
  }

  /** Enough for any 64-bit number with leading zeros, and quick to convert. */
  private static final int SPARE_DIGITS = 64;

  static boolean isNext(Scanner in) {
    return in.peek() == '-' || Grammar.isDigit(in.peek());
  }

  static Numeral read(Scanner in) {
    Source source = in.source;
    int offset = in.next();
    String sign = in.accept('-') ? "-" : "";
    int start = in.next();
    int end = source.digitsEnd(start);
    if (end == start) {
      throw in.expected("a number");
    }
    Form form = Form.DECIMAL;
    if (source.has(start, "0x") && HexFormat.isHexDigit(source.at(start + 2))) {
      form = Form.HEX;
      end = start + 2;
      while (HexFormat.isHexDigit(source.at(end))) {
        end++;
      }
    } else if (source.at(end) == '.') {
      form = Form.FRACTION;
      end = exponentEnd(source, source.digitsEnd(end + 1));
    }
    return new Numeral(source, offset, sign.concat(in.take(end)), form);
  }

  private static int exponentEnd(Source source, int start) {
    if (source.at(start) != 'e' && source.at(start) != 'E') {
      return start;
    }
    int digits = source.at(start + 1) == '+' || source.at(start + 1) == '-' ? start + 2 : start + 1;
    return Grammar.isDigit(source.at(digits)) ? source.digitsEnd(digits) : start;
  }

  /** Returns the number of bits of an integer type or {@code index}, or else -1. */
  static int widthOf(Type type) {
    if (type instanceof Type.Int integer) {
      return integer.width();
    }
    String name = type instanceof Type.Named named ? named.text() : "";
    if (name.startsWith("si") || name.startsWith("ui")) {
      return Integer.parseInt(name.substring(2));
    }
    return name.equals("index") ? Long.SIZE : -1;
  }

  /** Returns the type that the number has if none is given. */
  Type defaultType() {
    return form == Form.FRACTION ? new Type.Named("f64") : Types.I64;
  }

  Attribute as(Type type) {
    if (TypeReader.isFloat(type)) {
      return real(type);
    }
    BigInteger value = integer(type);
    return type instanceof Type.Int signless && signless.width() == 1
        ? Attribute.of(value.signum() != 0)
        : new Attribute.Int(value, type);
  }

  /** A signless type takes the values of the signed and the unsigned one, and holds them signed. */
  BigInteger integer(Type type) {
    int width = widthOf(type);
    if (width < 0 || form == Form.FRACTION) {
      throw misfit(type);
    }
    BigInteger value = value(width, type);
    boolean fitsSigned = value.signum() == 0 || value.bitLength() < width;
    boolean fitsUnsigned = value.signum() >= 0 && value.bitLength() <= width;
    if (type instanceof Type.Int && fitsUnsigned && !fitsSigned) {
      return value.subtract(BigInteger.ONE.shiftLeft(width));
    }
    boolean unsigned = type instanceof Type.Named named && named.text().startsWith("ui");
    if (unsigned ? !fitsUnsigned : !fitsSigned) {
      throw misfit(type);
    }
    return value;
  }

  private BigInteger value(int width, Type type) {
    if (text.length() > width / 3 + SPARE_DIGITS) {
      throw misfit(type);
    }
    return form == Form.HEX ? new BigInteger(text.replace("0x", ""), 16) : new BigInteger(text);
  }

  /** A float whose format does not fit in a {@code double} is kept as text. */
  private Attribute real(Type type) {
    if (form == Form.DECIMAL) {
      throw source.error(offset, "a float needs a point, as in " + Source.quote(text + ".0"));
    }
    Optional<FloatFormat> format = FloatFormat.of(type);
    if (format.isEmpty()) {
      return new Attribute.Opaque(text + " : " + type);
    }
    if (form == Form.FRACTION) {
      return new Attribute.Real(format.get().round(Double.parseDouble(text)), type);
    }
    BigInteger bits = value(Long.SIZE, type);
    if (text.startsWith("-") || bits.bitLength() > format.get().width()) {
      throw misfit(type);
    }
    return new Attribute.Real(format.get().fromBits(bits.longValue()), type);
  }

  private InputException misfit(Type type) {
    return source.error(offset, Source.quote(text) + " is no value of type " + Source.quote(type));
  }
}
