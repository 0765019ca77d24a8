package dev.settle.io;

/** Makes a noun agree with its number. */
public final class Plurals {
  private Plurals() {}

  /** Returns a number with a regular noun, such as {@code 1 node} or {@code 2 nodes}. */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
