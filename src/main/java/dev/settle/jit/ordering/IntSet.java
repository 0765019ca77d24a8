package dev.settle.jit.ordering;

import dev.settle.lattice.Lattice;
import java.util.Arrays;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * An immutable set of natural numbers, as a binary trie whose leaves are words of 64 bits. A union
 * shares all that it can with its operands, and skips what they share. So the sets along a chain of
 * n writes take O(n log n) time and memory in all, though they hold O(n²) members.
 */
@SuppressWarnings("ReferenceEquality") // Sharing is what makes the operations fast.
final class IntSet {
  static final IntSet EMPTY = new IntSet(0);

  /** Only the top of the lattice. It has no members to list or to intersect. */
  private static final IntSet ALL = new IntSet(0);

  static final Lattice<IntSet> UNION =
      new Lattice<>() {
        @Override
        public IntSet bottom() {
          return EMPTY;
        }

        @Override
        public IntSet top() {
          return ALL;
        }

        @Override
        public IntSet join(IntSet a, IntSet b) {
          return a == ALL || b == ALL ? ALL : a.union(b);
        }
      };

  /** What {@link #firstShared} gives for disjoint sets. */
  static final int NONE = -1;

  private static final int WORD_BITS = 6;

  /** Zero for a leaf. A branch has the least height that holds its greatest member. */
  private final int height;

  /** The members of a leaf. For a branch, a digest of its halves. */
  private final long word;

  /** The members below {@link #half}. A leaf has itself as both halves. */
  private final IntSet low;

  /** The other members, each less {@link #half}. It is never empty in a branch. */
  private final IntSet high;

  private IntSet(long word) {
    this.height = 0;
    this.word = word;
    this.low = this;
    this.high = this;
  }

  private IntSet(int height, IntSet low, IntSet high) {
    this.height = height;
    this.word = (Long.rotateLeft(low.word, 23) + height) * 0x9E3779B97F4A7C15L + high.word;
    this.low = low;
    this.high = high;
  }

  static IntSet of(int member) {
    IntSet set = new IntSet(1L << (member % Long.SIZE));
    for (int height = 1, rest = member >> WORD_BITS; rest > 0; height++, rest >>= 1) {
      if (rest % 2 == 1) {
        set = new IntSet(height, EMPTY, set);
      }
    }
    return set;
  }

  boolean isEmpty() {
    return this == EMPTY;
  }

  private int half() {
    return 1 << (WORD_BITS + height - 1);
  }

  IntSet union(IntSet other) {
    if (this == other || other.isEmpty()) {
      return this;
    }
    if (isEmpty() || height < other.height) {
      return other.union(this);
    }
    if (height == 0) {
      long both = word | other.word;
      return both == word || both == other.word
          ? pick(both == word, other, both == other.word)
          : new IntSet(both);
    }
    boolean isLevel = height == other.height;
    IntSet bothLow = low.union(isLevel ? other.low : other);
    IntSet bothHigh = isLevel ? high.union(other.high) : high;
    boolean isThis = bothLow == low && bothHigh == high;
    boolean isOther = isLevel && bothLow == other.low && bothHigh == other.high;
    return isThis || isOther ? pick(isThis, other, isOther) : new IntSet(height, bothLow, bothHigh);
  }

  /**
   * Returns the operand that is the union. If both are, every union picks the same one, so that
   * equal parts which arose apart come to be shared. Which one that is shows in no result.
   */
  private IntSet pick(boolean isThis, IntSet other, boolean isOther) {
    if (isThis && isOther) {
      return System.identityHashCode(this) <= System.identityHashCode(other) ? this : other;
    }
    return isThis ? this : other;
  }

  /** Returns the least member of both sets, or {@link #NONE}. */
  int firstShared(IntSet other) {
    if (isEmpty() || other.isEmpty()) {
      return NONE;
    }
    if (height != other.height) {
      return height > other.height ? low.firstShared(other) : firstShared(other.low);
    }
    if (height == 0) {
      long shared = word & other.word;
      return shared == 0 ? NONE : Long.numberOfTrailingZeros(shared);
    }
    int inLow = low.firstShared(other.low);
    if (inLow != NONE) {
      return inLow;
    }
    int inHigh = high.firstShared(other.high);
    return inHigh == NONE ? NONE : half() + inHigh;
  }

  boolean intersects(IntSet other) {
    return firstShared(other) != NONE;
  }

  int size() {
    return height == 0 ? Long.bitCount(word) : low.size() + high.size();
  }

  /** Lists the least members in ascending order, up to a limit. */
  int[] first(int limit) {
    IntArrayList members = new IntArrayList();
    addTo(members, 0, limit);
    return members.toArray();
  }

  private void addTo(IntArrayList members, int offset, int limit) {
    if (height == 0) {
      for (long rest = word; rest != 0 && members.size() < limit; rest &= rest - 1) {
        members.add(offset + Long.numberOfTrailingZeros(rest));
      }
    } else if (members.size() < limit) {
      low.addTo(members, offset, limit);
      high.addTo(members, offset + half(), limit);
    }
  }

  @Override
  public boolean equals(@Nullable Object object) {
    if (!(object instanceof IntSet other) || this == ALL || other == ALL || this == other) {
      return this == object;
    }
    return height == other.height
        && word == other.word
        && (height == 0 || (low.equals(other.low) && high.equals(other.high)));
  }

  @Override
  public int hashCode() {
    return Long.hashCode(word);
  }

  @Override
  public String toString() {
    return this == ALL ? "all" : Arrays.toString(first(Integer.MAX_VALUE));
  }
}
