package dev.settle.dataflow.engine;

import org.eclipse.collections.api.IntIterable;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** A solved system that can catch up with changes to its equations. */
public interface Repairable {
  /** Returns the system, which numbers the variables. */
  EquationSystem system();

  /** Adds the variables that read {@code variable} to a list. */
  void addReaders(int variable, IntArrayList to);

  /** Takes the variables whose equations changed, and returns those whose facts then do. */
  IntArrayList repair(IntIterable dirty);
}
