package dev.settle.graph.dialect.ods;

import dev.settle.graph.InputException;

/** The parts of an op whose format has been read, or is about to be printed. */
public interface Parts {
  /** Returns the op's name, with its namespace. */
  String opName();

  /** Returns the operands, results or attribute that the op's definition calls {@code name}. */
  Slot slot(String name);

  /** Returns an error at the op. Thrown while printing, it makes the op print in generic form. */
  InputException error(String problem);
}
