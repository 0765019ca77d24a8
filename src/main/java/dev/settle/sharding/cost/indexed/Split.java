package dev.settle.sharding.cost.indexed;

import dev.settle.lattice.sharding.Axis;
import dev.settle.sharding.cost.layout.Layout;
import java.util.List;

/**
 * One way to cut a gather or scatter into a smaller one for each group of devices, with the layouts
 * that its tensors need for that.
 *
 * @param group the parts of the mesh that tell the groups apart
 */
record Split(Kind kind, List<Axis> group, Layout operand, Layout indices, Layout slices) {
  /** The dimensions along which the groups differ, in XLA's order of preference. */
  enum Kind {
    /** Those in which operand and indices run in step. The groups are independent. */
    BATCH,
    /** Those that each slice covers in full, such as the width of an embedding table. */
    WINDOW,
    /** Those that indices pick one element of. Each group answers for the rows that it holds. */
    ROWS,
    /** Those that list the indices. Each group needs the whole operand. */
    INDICES
  }
}
