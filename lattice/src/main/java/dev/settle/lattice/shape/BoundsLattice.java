package dev.settle.lattice.shape;

import dev.settle.lattice.MeetLattice;
import java.util.function.BinaryOperator;

/** The lattice of a type that computes its own upper and lower bounds. */
record BoundsLattice<T>(T bottom, T top, BinaryOperator<T> upper, BinaryOperator<T> lower)
    implements MeetLattice<T> {
  @Override
  public T join(T a, T b) {
    return upper.apply(a, b);
  }

  @Override
  public T meet(T a, T b) {
    return lower.apply(a, b);
  }
}
