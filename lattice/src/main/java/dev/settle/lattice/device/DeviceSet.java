package dev.settle.lattice.device;

import dev.settle.lattice.Lattices;
import dev.settle.lattice.MeetLattice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * An immutable set of devices: a bitmap of any width over the ids of a {@link DeviceInfoCache}.
 *
 * <p>An operation whose result equals one of its operands returns that operand, so a fixpoint
 * iteration allocates only when a set really grows. Iteration is lazy and in ascending order.
 */
public final class DeviceSet implements Iterable<DeviceId> {
  private static final long[] NO_WORDS = {};

  /** The set of no devices. */
  public static final DeviceSet EMPTY = new DeviceSet(0, NO_WORDS);

  /** The set of every device, named or not. It cannot be counted or iterated. */
  public static final DeviceSet ALL = new DeviceSet(-1, NO_WORDS);

  /** "May be on": sets ordered by inclusion and joined by union. Its cell is a DeviceLattice. */
  public static final MeetLattice<DeviceSet> UNION = new Union();

  /**
   * "Allowed on", the dual of {@link #UNION}: it starts from {@link #ALL} and joins by
   * intersection, so its top, the empty set, is a conflict.
   */
  public static final MeetLattice<DeviceSet> INTERSECTION = Lattices.dual(UNION);

  /** Devices 0 to 63, kept inline because most clusters need no more. */
  private final long low;

  /** The later words. The last is never zero, so equal sets have equal arrays. */
  private final long[] high;

  private DeviceSet(long low, long[] high) {
    this.low = low;
    this.high = high;
  }

  /** Returns the set of one device. */
  public static DeviceSet of(DeviceId device) {
    int word = device.index() / Long.SIZE;
    long bit = 1L << device.index();
    if (word == 0) {
      return new DeviceSet(bit, NO_WORDS);
    }
    long[] high = new long[word];
    high[word - 1] = bit;
    return new DeviceSet(0, high);
  }

  /** Returns this set with {@code device} in it. */
  public DeviceSet insert(DeviceId device) {
    return contains(device) ? this : union(of(device));
  }

  /** Returns the devices that are in either set. */
  public DeviceSet union(DeviceSet other) {
    if (containsAll(other)) {
      return this;
    }
    if (other.containsAll(this)) {
      return other;
    }
    long[] words = newWords(Math.max(high.length, other.high.length));
    for (int i = 0; i < words.length; i++) {
      words[i] = word(i + 1) | other.word(i + 1);
    }
    return new DeviceSet(low | other.low, words);
  }

  /** Returns the devices that are in both sets. */
  public DeviceSet intersection(DeviceSet other) {
    if (other.containsAll(this)) {
      return this;
    }
    if (containsAll(other)) {
      return other;
    }
    int length = Math.min(high.length, other.high.length);
    while (length > 0 && (high[length - 1] & other.high[length - 1]) == 0) {
      length--;
    }
    long[] words = newWords(length);
    for (int i = 0; i < length; i++) {
      words[i] = high[i] & other.high[i];
    }
    return new DeviceSet(low & other.low, words);
  }

  /** Returns this set, or {@code other} if this one is empty. */
  public DeviceSet orElse(DeviceSet other) {
    return isEmpty() ? other : this;
  }

  /** Returns whether the set has no member. */
  public boolean isEmpty() {
    return low == 0 && high.length == 0;
  }

  /** Returns whether this is {@link #ALL}. */
  @SuppressWarnings("ReferenceEquality") // ALL is told from the set of devices 0 to 63 by identity.
  public boolean isAll() {
    return this == ALL;
  }

  /** Returns whether {@code device} is a member. */
  public boolean contains(DeviceId device) {
    return isAll() || (word(device.index() / Long.SIZE) & (1L << device.index())) != 0;
  }

  /** Returns whether every member of {@code other} is a member of this set. */
  public boolean containsAll(DeviceSet other) {
    if ((other.low & ~low) != 0) {
      return false;
    }
    if (isAll() || other.isAll()) {
      return isAll();
    }
    for (int i = 0; i < other.high.length; i++) {
      if ((other.high[i] & ~word(i + 1)) != 0) {
        return false;
      }
    }
    return true;
  }

  /**
   * Returns the number of members.
   *
   * @throws IllegalStateException for {@link #ALL}
   */
  public int size() {
    requireFinite();
    int size = Long.bitCount(low);
    for (long word : high) {
      size += Long.bitCount(word);
    }
    return size;
  }

  /**
   * Returns the members in ascending order. Each is found on demand, so stopping early is cheap.
   *
   * @throws IllegalStateException for {@link #ALL}
   */
  @Override
  public Iterator<DeviceId> iterator() {
    requireFinite();
    return new Iterator<>() {
      private int index;
      private long rest = low;

      @Override
      public boolean hasNext() {
        while (rest == 0 && index < high.length) {
          rest = high[index++];
        }
        return rest != 0;
      }

      @Override
      public DeviceId next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        int bit = Long.numberOfTrailingZeros(rest);
        rest &= rest - 1;
        return new DeviceId(index * Long.SIZE + bit);
      }
    };
  }

  private void requireFinite() {
    if (isAll()) {
      throw new IllegalStateException("the set of all devices cannot be listed");
    }
  }

  private long word(int index) {
    if (index == 0) {
      return low;
    }
    return index <= high.length ? high[index - 1] : 0;
  }

  private static long[] newWords(int length) {
    return length == 0 ? NO_WORDS : new long[length];
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DeviceSet set
        && low == set.low
        && isAll() == set.isAll()
        && Arrays.equals(high, set.high);
  }

  @Override
  public int hashCode() {
    return 31 * Long.hashCode(low) + Arrays.hashCode(high);
  }

  /** Returns the ids, as in <code>{0, 65}</code>. {@link DeviceInfoCache#format} gives names. */
  @Override
  public String toString() {
    if (isAll()) {
      return "*";
    }
    StringJoiner text = new StringJoiner(", ", "{", "}");
    forEach(device -> text.add(Integer.toString(device.index())));
    return text.toString();
  }

  private static final class Union implements MeetLattice<DeviceSet> {
    @Override
    public DeviceSet bottom() {
      return EMPTY;
    }

    @Override
    public DeviceSet top() {
      return ALL;
    }

    @Override
    public DeviceSet join(DeviceSet a, DeviceSet b) {
      return a.union(b);
    }

    @Override
    public DeviceSet meet(DeviceSet a, DeviceSet b) {
      return a.intersection(b);
    }

    @Override
    public boolean isDistributive() {
      return true;
    }

    @Override
    public List<DeviceSet> atoms(DeviceSet fact) {
      if (fact.isAll()) {
        return List.of(fact);
      }
      List<DeviceSet> atoms = new ArrayList<>(fact.size());
      fact.forEach(device -> atoms.add(of(device)));
      return atoms;
    }

    @Override
    public DeviceLattice newCell() {
      return new DeviceLattice();
    }
  }
}
