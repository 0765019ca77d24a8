package dev.settle.lattice;

/**
 * A fact of {@link Lattices#product}.
 *
 * @param first the fact of the first lattice
 * @param second the fact of the second
 */
public record Pair<A, B>(A first, B second) {
  @Override
  public String toString() {
    return "(" + first + ", " + second + ")";
  }
}
