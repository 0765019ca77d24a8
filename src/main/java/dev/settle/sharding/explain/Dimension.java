package dev.settle.sharding.explain;

import dev.settle.sharding.program.Program;

/** One dimension of a numbered value. */
record Dimension(int value, int index) {
  long size(Program program) {
    return program.shape(value).get(index);
  }
}
