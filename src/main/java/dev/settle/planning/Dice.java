package dev.settle.planning;

import java.util.SplittableRandom;

/** Seeded random numbers that are the same on every JVM. Not for sharing among threads. */
public final class Dice {
  private final SplittableRandom bits;

  /** Makes the sequence of a seed. */
  public Dice(long seed) {
    bits = new SplittableRandom(seed);
  }

  /** Returns a number from 0 to {@code bound - 1}. */
  public int below(int bound) {
    return (int) (((bits.nextLong() >>> 32) * bound) >>> 32);
  }

  /** Returns a number from 0 up to 1. */
  public double fraction() {
    return (bits.nextLong() >>> 11) * 0x1p-53;
  }

  /** Returns true with the given probability. */
  public boolean chance(double probability) {
    return fraction() < probability;
  }

  /** Returns an independent sequence, for another thread. */
  public Dice fork() {
    return new Dice(bits.nextLong());
  }

  /** Puts {@code values} in a random order, and returns them. */
  public int[] shuffle(int[] values) {
    for (int i = values.length - 1; i > 0; i--) {
      int other = below(i + 1);
      int value = values[i];
      values[i] = values[other];
      values[other] = value;
    }
    return values;
  }
}
