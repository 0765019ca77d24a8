package dev.settle.planning.bounds;

import dev.settle.planning.Budget;

/**
 * Divides the loads up to {@code limit} into columns, and a device's memory into rows. Cells are
 * numbered column by column. A grid of one row ignores memory.
 */
record Grid(double limit, int columns, int rows) {
  /** The fraction of its memory that a device may fill, allowing for rounding. */
  static final double FULL = 1 + Budget.TOLERANCE;

  boolean contains(double load, double memory) {
    return load <= limit && (rows == 1 || memory <= FULL);
  }

  int cells() {
    return (columns + 2) * rows;
  }
}
