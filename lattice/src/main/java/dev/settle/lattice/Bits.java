package dev.settle.lattice;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A fact of {@link Lattices#bitSet}: an immutable set of small numbers, such as the definitions of
 * a gen/kill problem. A union or intersection that equals one of its operands returns that operand.
 */
public final class Bits {
  /** The set with no bit. */
  public static final Bits EMPTY = new Bits(new BitSet());

  /** The last word is never zero, so equal sets have equal arrays. */
  private final long[] words;

  private Bits(BitSet bits) {
    this.words = bits.toLongArray();
  }

  /** Returns the set of the given numbers, none of which may be negative. */
  public static Bits of(int... indexes) {
    BitSet bits = new BitSet();
    for (int index : indexes) {
      bits.set(index);
    }
    return new Bits(bits);
  }

  /** Returns the set of the numbers from 0 up to, but not including, {@code size}. */
  public static Bits below(int size) {
    BitSet bits = new BitSet();
    bits.set(0, size);
    return new Bits(bits);
  }

  /** Returns whether no bit is set. */
  public boolean isEmpty() {
    return words.length == 0;
  }

  /** Returns whether {@code index} is in the set. */
  public boolean contains(int index) {
    return index >= 0 && (word(index / Long.SIZE) & (1L << index)) != 0;
  }

  /** Returns whether every bit of {@code other} is in this set. */
  public boolean containsAll(Bits other) {
    for (int i = 0; i < other.words.length; i++) {
      if ((other.words[i] & ~word(i)) != 0) {
        return false;
      }
    }
    return true;
  }

  /** Returns the bits that are in either set. */
  public Bits union(Bits other) {
    if (containsAll(other)) {
      return this;
    }
    return other.containsAll(this) ? other : combine(other, BitSet::or);
  }

  /** Returns the bits that are in both sets. */
  public Bits intersection(Bits other) {
    if (other.containsAll(this)) {
      return this;
    }
    return containsAll(other) ? other : combine(other, BitSet::and);
  }

  /** Returns the bits of this set that are not in {@code other}. */
  public Bits without(Bits other) {
    return combine(other, BitSet::andNot);
  }

  /** Returns the numbers in ascending order. */
  public IntStream stream() {
    return BitSet.valueOf(words).stream();
  }

  private long word(int index) {
    return index < words.length ? words[index] : 0;
  }

  private Bits combine(Bits other, BiConsumer<BitSet, BitSet> inPlace) {
    BitSet result = BitSet.valueOf(words);
    inPlace.accept(result, BitSet.valueOf(other.words));
    return new Bits(result);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bits bits && Arrays.equals(words, bits.words);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(words);
  }

  /** Returns the numbers, as in <code>{0, 65}</code>. */
  @Override
  public String toString() {
    return BitSet.valueOf(words).toString();
  }
}
