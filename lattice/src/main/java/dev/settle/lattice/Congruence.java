package dev.settle.lattice;

/**
 * The integers that leave one remainder when divided by a power of two, such as {@code 16n + 4}.
 * These are the numbers with the same low bits, so the fact survives arithmetic that wraps around.
 *
 * @param bits how many low bits are known: 0 for any number, 64 for a single one, and -1 for none
 * @param residue those bits. The others are set to zero.
 */
public record Congruence(int bits, long residue) {
  /** No number: bottom. */
  public static final Congruence NONE = new Congruence(-1, 0);

  /** Any number: top. */
  public static final Congruence ANY = new Congruence(0, 0);

  /** Drops the bits of the residue that are not known. */
  public Congruence {
    if (bits < -1 || bits > Long.SIZE) {
      throw new IllegalArgumentException("a number cannot have " + bits + " known bits");
    }
    residue &= maskOf(bits);
  }

  /** Returns the set of one number. */
  public static Congruence of(long number) {
    return new Congruence(Long.SIZE, number);
  }

  private static long maskOf(int bits) {
    return bits <= 0 ? 0 : -1L >>> (Long.SIZE - bits);
  }

  /** Returns a one for each bit that is known. */
  public long mask() {
    return maskOf(bits);
  }

  /** Returns whether there is no such number. */
  public boolean isEmpty() {
    return bits < 0;
  }

  /** Returns whether {@link #residue} is the only such number. */
  public boolean isSingle() {
    return bits == Long.SIZE;
  }

  /** Returns whether a number is one of these. */
  public boolean contains(long number) {
    return !isEmpty() && (number & mask()) == residue;
  }

  /** Returns the exponent of the largest power of two that divides all of these, at most 64. */
  public int trailingZeros() {
    return isEmpty() ? Long.SIZE : Math.min(bits, Long.numberOfTrailingZeros(residue));
  }

  /** Returns whether {@code divisor} divides all of these. */
  public boolean isMultipleOf(long divisor) {
    if (isSingle() && divisor != 0) {
      return residue % divisor == 0;
    }
    boolean isPowerOfTwo = Long.bitCount(Math.abs(divisor)) == 1;
    return isEmpty() || (isPowerOfTwo && Long.numberOfTrailingZeros(divisor) <= trailingZeros());
  }

  /** Returns what is left if at most {@code count} low bits are known. */
  public Congruence lowBits(int count) {
    return count >= bits ? this : new Congruence(count, residue);
  }

  /** Returns the smallest congruence that holds the numbers of both. */
  public Congruence join(Congruence other) {
    if (isEmpty() || other.isEmpty()) {
      return isEmpty() ? other : this;
    }
    return lowBits(Math.min(other.bits, Long.numberOfTrailingZeros(residue ^ other.residue)));
  }

  /** Returns the numbers that are in both. */
  public Congruence meet(Congruence other) {
    Congruence finer = bits >= other.bits ? this : other;
    return contains(finer.residue) && other.contains(finer.residue) ? finer : NONE;
  }

  /**
   * Gives {@code 16n}, {@code 16n + 4}, a single number, {@code *} for any or {@code -} for none.
   */
  @Override
  public String toString() {
    if (bits <= 0) {
      return isEmpty() ? "-" : "*";
    }
    if (isSingle()) {
      return Long.toString(residue);
    }
    return Long.toUnsignedString(1L << bits) + (residue == 0 ? "n" : "n + " + residue);
  }
}
