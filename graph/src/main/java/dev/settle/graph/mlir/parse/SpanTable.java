package dev.settle.graph.mlir.parse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A map whose keys are stretches of the input, compared by their bytes. A look-up allocates
 * nothing, so text that repeats is parsed once and its meaning shared.
 */
final class SpanTable<T> {
  private static final int MULTIPLIER = 0x9E3779B1;

  /** A slot holds a key's hash, start and end, and its value's place in the list plus one. */
  private static final int SLOT = 4;

  private final byte[] bytes;
  private final List<T> values = new ArrayList<>();
  private int[] slots = new int[16 * SLOT];

  SpanTable(Source source) {
    this.bytes = source.bytes;
  }

  @Nullable T get(int from, int to) {
    int hash = hash(from, to);
    for (int slot = home(hash); slots[slot + 3] != 0; slot = after(slot)) {
      if (slots[slot] == hash
          && Arrays.equals(bytes, from, to, bytes, slots[slot + 1], slots[slot + 2])) {
        return values.get(slots[slot + 3] - 1);
      }
    }
    return null;
  }

  /** Adds a key that is not there yet. */
  void put(int from, int to, T value) {
    values.add(value);
    if (values.size() > slots.length / SLOT / 2) {
      int[] old = slots;
      slots = new int[old.length * 2];
      for (int slot = 0; slot < old.length; slot += SLOT) {
        if (old[slot + 3] != 0) {
          place(old[slot], old[slot + 1], old[slot + 2], old[slot + 3]);
        }
      }
    }
    place(hash(from, to), from, to, values.size());
  }

  private void place(int hash, int from, int to, int number) {
    int slot = home(hash);
    while (slots[slot + 3] != 0) {
      slot = after(slot);
    }
    slots[slot] = hash;
    slots[slot + 1] = from;
    slots[slot + 2] = to;
    slots[slot + 3] = number;
  }

  private int home(int hash) {
    return (hash * SLOT) & (slots.length - 1);
  }

  private int after(int slot) {
    return (slot + SLOT) & (slots.length - 1);
  }

  /** Takes four bytes a step, since the multiplications are what it waits for. */
  private int hash(int from, int to) {
    int hash = 0;
    int i = from;
    for (; i + 3 < to; i += 4) {
      int word = bytes[i] + (bytes[i + 1] << 8) + (bytes[i + 2] << 16) + (bytes[i + 3] << 24);
      hash = Integer.rotateLeft((hash + word) * MULTIPLIER, 15);
    }
    for (; i < to; i++) {
      hash = (hash + bytes[i]) * MULTIPLIER;
    }
    return hash ^ (hash >>> 16);
  }
}
