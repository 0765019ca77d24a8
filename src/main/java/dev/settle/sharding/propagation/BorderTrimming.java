package dev.settle.sharding.propagation;

import dev.settle.lattice.ChangeResult;
import dev.settle.lattice.sharding.Axes;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.LongList;
import org.jspecify.annotations.Nullable;

/**
 * The last step of a propagation. It removes the axes that do not divide a dimension evenly from
 * values that enter or leave the program or a manual computation. It also removes sub-axes from the
 * program's signature, since JAX cannot name them.
 */
final class BorderTrimming {
  private final Program program;
  private final ShardingCells cells;
  private final @Nullable StepListener listener;

  BorderTrimming(Program program, ShardingCells cells, @Nullable StepListener listener) {
    this.program = program;
    this.cells = cells;
    this.listener = listener;
  }

  void trim() {
    trimSignature(program.arguments());
    trimSignature(program.results());
    for (OpInstance op : program.ops()) {
      if (op.crossesManualBorder()) {
        trim(op.result(0), false);
      }
    }
  }

  private void trimSignature(IntList values) {
    for (int i = 0; i < values.size(); i++) {
      trim(values.get(i), true);
    }
  }

  private void trim(int value, boolean isInSignature) {
    Sharding before = cells.get(value);
    Sharding after = before;
    LongList shape = program.shape(value);
    for (int d = 0; d < before.rank(); d++) {
      Axes axes = before.axes(d);
      if (shape.get(d) >= 0) {
        axes = Divisors.longestPrefix(axes, shape.get(d));
      }
      if (isInSignature && before.dimensions().get(d).open()) {
        axes = wholeAxes(axes);
      }
      if (!axes.equals(before.axes(d))) {
        after = after.withAxes(d, axes);
      }
    }
    if (cells.set(value, after) == ChangeResult.CHANGE && listener != null) {
      listener.trim(value, before, after);
    }
  }

  /** Returns the axes before the first sub-axis. */
  private static Axes wholeAxes(Axes axes) {
    int count = 0;
    while (count < axes.size() && !axes.get(count).isSubAxis()) {
      count++;
    }
    return axes.take(count);
  }
}
