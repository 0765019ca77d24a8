package dev.settle.tensorflow.wire;

import java.util.Arrays;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Numbers the distinct byte strings among ranges of one array, from 0 in order of appearance. A
 * large graph names millions of inputs, and this finds each without making a string of it.
 */
public final class RangeTable {
  public static final int ABSENT = -1;

  private final byte[] bytes;
  private final IntArrayList bounds;

  /** Open addressing. A slot holds a hash in its upper half, and the number plus one below. */
  private long[] slots;

  public RangeTable(byte[] bytes, int expected) {
    this.bytes = bytes;
    this.bounds = new IntArrayList(2 * expected);
    this.slots = new long[Integer.highestOneBit(Math.max(expected, 2)) * 4];
  }

  int size() {
    return bounds.size() / 2;
  }

  /** Returns the number of the string in the range, or {@link #ABSENT}. */
  int find(int start, int end) {
    return (int) slots[slotOf(hash(start, end), start, end)] - 1;
  }

  /** Returns the number of the string in the range, giving it the next one if it is new. */
  public int add(int start, int end) {
    int hash = hash(start, end);
    int slot = slotOf(hash, start, end);
    if (slots[slot] != 0) {
      return (int) slots[slot] - 1;
    }
    bounds.add(start);
    bounds.add(end);
    slots[slot] = (long) hash << Integer.SIZE | size();
    if (size() > slots.length / 2) {
      grow();
    }
    return size() - 1;
  }

  public Wire get(int number) {
    return new Wire(bytes, bounds.get(2 * number), bounds.get(2 * number + 1));
  }

  private int slotOf(int hash, int start, int end) {
    int mask = slots.length - 1;
    int slot = hash & mask;
    while (slots[slot] != 0 && !holds(slots[slot], hash, start, end)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private boolean holds(long entry, int hash, int start, int end) {
    int at = 2 * ((int) entry - 1);
    return (int) (entry >> Integer.SIZE) == hash
        && Arrays.equals(bytes, bounds.get(at), bounds.get(at + 1), bytes, start, end);
  }

  private void grow() {
    long[] old = slots;
    slots = new long[old.length * 2];
    int mask = slots.length - 1;
    for (long entry : old) {
      if (entry != 0) {
        int slot = (int) (entry >> Integer.SIZE) & mask;
        while (slots[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        slots[slot] = entry;
      }
    }
  }

  /** A multiplicative hash that takes four bytes a step. */
  private int hash(int start, int end) {
    long golden = 0x9E3779B97F4A7C15L;
    long hash = (long) end - start;
    int at = start;
    for (; at + 4 <= end; at += 4) {
      int word = bytes[at] ^ bytes[at + 1] << 8 ^ bytes[at + 2] << 16 ^ bytes[at + 3] << 24;
      hash = (hash + word) * golden;
    }
    for (; at < end; at++) {
      hash = (hash + bytes[at]) * golden;
    }
    return (int) (((hash ^ hash >>> Integer.SIZE) * golden) >>> Integer.SIZE);
  }
}
