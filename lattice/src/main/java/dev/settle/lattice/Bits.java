package dev.settle.lattice;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A fact of {@link Lattices#bitSet}: an immutable set of small numbers, such as the definitions of
 * a gen/kill problem. A union or intersection that equals one of its operands returns that operand.
 */
public final class Bits {
  private static final long[] NO_WORDS = {};

  /** The set with no bit. */
  public static final Bits EMPTY = new Bits(0, NO_WORDS);

  /** The numbers below 64. Most sets have no others, and so need no array of their own. */
  private final long low;

  /** The words after the first. The last is never zero, so equal sets have equal arrays. */
  private final long[] high;

  private Bits(long low, long[] high) {
    this.low = low;
    this.high = high;
  }

  /** Returns the set of the given numbers, none of which may be negative. */
  public static Bits of(int... indexes) {
    long low = 0;
    long[] high = NO_WORDS;
    for (int index : indexes) {
      if (index < 0) {
        throw new IndexOutOfBoundsException("a bit cannot be negative: " + index);
      } else if (index < Long.SIZE) {
        low |= 1L << index;
      } else {
        high = setHigh(high, index);
      }
    }
    return trimmed(low, high);
  }

  /** Returns the set of the numbers from 0 up to, but not including, {@code size}. */
  public static Bits below(int size) {
    BitSet bits = new BitSet();
    bits.set(0, size);
    long[] words = bits.toLongArray();
    return size == 0 ? EMPTY : trimmed(words[0], Arrays.copyOfRange(words, 1, words.length));
  }

  /** Sets a bit from 64 on, in place if there is room. */
  private static long[] setHigh(long[] high, int index) {
    int word = index / Long.SIZE - 1;
    long[] grown =
        word < high.length ? high : Arrays.copyOf(high, Math.max(word + 1, 2 * high.length));
    grown[word] |= 1L << index;
    return grown;
  }

  private static Bits trimmed(long low, long[] high) {
    int length = high.length;
    while (length > 0 && high[length - 1] == 0) {
      length--;
    }
    if (length == 0) {
      return low == 0 ? EMPTY : new Bits(low, NO_WORDS);
    }
    return new Bits(low, length == high.length ? high : Arrays.copyOf(high, length));
  }

  /** Returns whether no bit is set. */
  public boolean isEmpty() {
    return low == 0 && high.length == 0;
  }

  /** Returns how many bits are set. */
  public int size() {
    int size = Long.bitCount(low);
    for (long word : high) {
      size += Long.bitCount(word);
    }
    return size;
  }

  /** Returns whether {@code index} is in the set. */
  public boolean contains(int index) {
    return index >= 0 && (word(index / Long.SIZE) & (1L << index)) != 0;
  }

  /** Returns whether every bit of {@code other} is in this set. */
  public boolean containsAll(Bits other) {
    for (int i = 0; i < other.high.length; i++) {
      if ((other.high[i] & ~word(i + 1)) != 0) {
        return false;
      }
    }
    return (other.low & ~low) == 0;
  }

  /** Returns this set with one more number, which may not be negative. */
  public Bits with(int index) {
    return union(of(index));
  }

  /** Returns the bits that are in either set. */
  public Bits union(Bits other) {
    if (containsAll(other)) {
      return this;
    }
    return other.containsAll(this) ? other : combine(other, (a, b) -> a | b);
  }

  /** Returns the bits that are in both sets. */
  public Bits intersection(Bits other) {
    if (other.containsAll(this)) {
      return this;
    }
    return containsAll(other) ? other : combine(other, (a, b) -> a & b);
  }

  /** Returns the bits of this set that are not in {@code other}. */
  public Bits without(Bits other) {
    return thisIfEqual(combine(other, (a, b) -> a & ~b));
  }

  /**
   * Returns the set of what a function makes of each number, leaving out its negative answers. If
   * that equals this set, it returns this set.
   */
  public Bits map(IntUnaryOperator function) {
    long newLow = 0;
    long[] newHigh = NO_WORDS;
    for (int i = 0; i <= high.length; i++) {
      for (long rest = word(i); rest != 0; rest &= rest - 1) {
        int index = function.applyAsInt(i * Long.SIZE + Long.numberOfTrailingZeros(rest));
        if (index >= Long.SIZE) {
          newHigh = setHigh(newHigh, index);
        } else if (index >= 0) {
          newLow |= 1L << index;
        }
      }
    }
    return newLow == low && newHigh == high ? this : thisIfEqual(trimmed(newLow, newHigh));
  }

  /** Returns the numbers in ascending order. */
  public IntStream stream() {
    return toBitSet().stream();
  }

  private long word(int index) {
    if (index == 0) {
      return low;
    }
    return index <= high.length ? high[index - 1] : 0;
  }

  private Bits combine(Bits other, LongBinaryOperator byWord) {
    int length = Math.max(high.length, other.high.length);
    long[] words = length == 0 ? NO_WORDS : new long[length];
    for (int i = 0; i < length; i++) {
      words[i] = byWord.applyAsLong(word(i + 1), other.word(i + 1));
    }
    return trimmed(byWord.applyAsLong(low, other.low), words);
  }

  private Bits thisIfEqual(Bits other) {
    return equals(other) ? this : other;
  }

  private BitSet toBitSet() {
    long[] words = new long[high.length + 1];
    words[0] = low;
    System.arraycopy(high, 0, words, 1, high.length);
    return BitSet.valueOf(words);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bits bits && low == bits.low && Arrays.equals(high, bits.high);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(high) + Long.hashCode(low);
  }

  /** Returns the numbers, as in <code>{0, 65}</code>. */
  @Override
  public String toString() {
    return toBitSet().toString();
  }
}
