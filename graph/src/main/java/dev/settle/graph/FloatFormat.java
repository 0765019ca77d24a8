package dev.settle.graph;

import java.math.BigInteger;
import java.util.Optional;

/** An IEEE 754 format whose every number is also a {@code double}. */
public record FloatFormat(int exponentBits, int fractionBits) {
  static final FloatFormat SINGLE = new FloatFormat(8, 23);
  static final FloatFormat DOUBLE = new FloatFormat(11, 52);

  /** Returns the format of {@code f16}, {@code bf16}, {@code f32} or {@code f64}. */
  public static Optional<FloatFormat> of(Type type) {
    return switch (type.toString()) {
      case "f16" -> Optional.of(new FloatFormat(5, 10));
      case "bf16" -> Optional.of(new FloatFormat(8, 7));
      case "f32" -> Optional.of(SINGLE);
      case "f64" -> Optional.of(DOUBLE);
      default -> Optional.empty();
    };
  }

  /** Returns the number of bits. */
  public int width() {
    return 1 + exponentBits + fractionBits;
  }

  /** Returns the least positive number that is not denormal. */
  public double minNormal() {
    return Math.scalb(1.0, 1 - bias());
  }

  /** Returns the quiet NaN that an operation makes of {@code nan}, with its sign and payload. */
  public static double quiet(double nan) {
    long quietBit = 1L << (DOUBLE.fractionBits - 1);
    return Double.longBitsToDouble(Double.doubleToRawLongBits(nan) | quietBit);
  }

  private int bias() {
    return (1 << (exponentBits - 1)) - 1;
  }

  /** Returns the exponent of the last bit of a finite number's fraction. */
  private int lastPlace(double number) {
    return Math.max(Math.getExponent(number), 1 - bias()) - fractionBits;
  }

  /**
   * Returns the nearest number of this format, or the even one of two. A NaN keeps its sign and as
   * much of its payload as fits.
   */
  public double round(double number) {
    if (!Double.isFinite(number)) {
      return fromBits(toBits(number));
    }
    int place = lastPlace(number);
    double rounded = Math.scalb(Math.rint(Math.scalb(number, -place)), place);
    return Math.getExponent(rounded) > bias() ? rounded * Double.POSITIVE_INFINITY : rounded;
  }

  /** Rounds once: going through the nearest {@code double} could make a tie of what is none. */
  public double round(BigInteger number) {
    BigInteger magnitude = number.abs();
    int dropped = Math.max(0, magnitude.bitLength() - fractionBits - 3);
    BigInteger kept = magnitude.shiftRight(dropped);
    if (dropped > 0 && magnitude.getLowestSetBit() < dropped) {
      kept = kept.setBit(0);
    }
    return round(number.signum() * Math.scalb(kept.doubleValue(), dropped));
  }

  /** Returns the encoding of a number of this format. */
  public long toBits(double number) {
    long raw = Double.doubleToRawLongBits(number);
    long sign = (raw >>> (Long.SIZE - 1)) << (exponentBits + fractionBits);
    if (!Double.isFinite(number)) {
      long payload = DOUBLE.fraction(raw) >>> (DOUBLE.fractionBits - fractionBits);
      if (payload == 0 && Double.isNaN(number)) {
        // With no bit of its payload left, a NaN would read as an infinity.
        payload = 1L << (fractionBits - 1);
      }
      return sign | (reservedExponent() << fractionBits) | payload;
    }
    int place = lastPlace(number);
    long significand = (long) Math.scalb(Math.abs(number), -place);
    // The leading one of a normal number carries into the exponent.
    return sign | (((place + fractionBits + bias() - 1L) << fractionBits) + significand);
  }

  /** Returns the number that {@code bits} encode. */
  public double fromBits(long bits) {
    long sign = (bits >>> (exponentBits + fractionBits)) << (Long.SIZE - 1);
    int exponent = (int) ((bits >>> fractionBits) & reservedExponent());
    if (exponent == reservedExponent()) {
      long payload = fraction(bits) << (DOUBLE.fractionBits - fractionBits);
      long infinity = Double.doubleToRawLongBits(Double.POSITIVE_INFINITY);
      return Double.longBitsToDouble(sign | infinity | payload);
    }
    long significand = exponent == 0 ? fraction(bits) : fraction(bits) | (1L << fractionBits);
    int place = Math.max(exponent, 1) - bias() - fractionBits;
    double magnitude = Math.scalb((double) significand, place);
    return sign == 0 ? magnitude : -magnitude;
  }

  /** Returns the exponent of infinities and NaNs. */
  private long reservedExponent() {
    return (1L << exponentBits) - 1;
  }

  private long fraction(long bits) {
    return bits & ((1L << fractionBits) - 1);
  }
}
