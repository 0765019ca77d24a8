package dev.settle.graph.dialect.stablehlo.shape;

import static dev.settle.graph.shape.Dimensions.RESULT;

import dev.settle.graph.shape.Dimensions;
import dev.settle.graph.shape.Relations;
import dev.settle.lattice.shape.ShapeMismatch;

/** {@code gather} and {@code scatter}, whose second operand holds vectors of indices. */
final class Gathers {
  private Gathers() {}

  static void gather(Dimensions op) {
    DimensionNumbers numbers = DimensionNumbers.of(op, "dimension_numbers");
    long[] offsets = numbers.axes("offset_dims");
    long[] dropped = numbers.axes("collapsed_slice_dims", "operand_batching_dims");
    int rank = offsets.length + dropped.length;
    op.hasRank(0, rank);
    numbers.equate(op, 0, "operand_batching_dims", 1, "start_indices_batching_dims");
    indexes(op, numbers, 1, "start_index_map", RESULT, offsets);
    long[] slice =
        op.operandCount() > 2 ? op.query().values(2, rank) : op.query().integers("slice_sizes");
    ShapeMismatch.unless(slice.length == rank);
    long[] kept = Relations.otherAxes(op.shape(0), dropped);
    ShapeMismatch.unless(kept.length == offsets.length);
    for (int i = 0; i < kept.length; i++) {
      op.has(RESULT, offsets[i], slice[(int) kept[i]]);
    }
  }

  /** The operands are the inputs, the indices, and as many updates as inputs. */
  static void scatter(Dimensions op) {
    DimensionNumbers numbers = DimensionNumbers.of(op, "scatter_dimension_numbers");
    int indices = op.resultCount();
    int updates = indices + 1;
    Relations.pairwise(op);
    for (int i = 1; i < op.resultCount(); i++) {
      op.same(0, i);
      op.same(updates, updates + i);
    }
    long[] window = numbers.axes("update_window_dims");
    op.hasRank(
        0,
        (long) window.length + numbers.axes("inserted_window_dims", "input_batching_dims").length);
    numbers.equate(op, 0, "input_batching_dims", indices, "scatter_indices_batching_dims");
    indexes(op, numbers, indices, "scatter_dims_to_operand_dims", updates, window);
  }

  /** Besides the axes of a window, {@code slices} has one for each that lists index vectors. */
  private static void indexes(
      Dimensions op, DimensionNumbers numbers, int indices, String map, int slices, long[] window) {
    if (op.rank(indices) < 0) {
      return;
    }
    long vector = numbers.axis("index_vector_dim");
    long[] batch = Relations.otherAxes(op.shape(indices));
    if (vector < op.rank(indices)) {
      op.has(indices, vector, numbers.axes(map).length);
      batch = Relations.otherAxes(op.shape(indices), vector);
    }
    op.hasRank(slices, (long) batch.length + window.length);
    long[] places = Relations.otherAxes(op.shape(slices), window);
    ShapeMismatch.unless(places.length == batch.length);
    for (int i = 0; i < batch.length; i++) {
      op.equal(slices, places[i], indices, batch[i]);
    }
  }
}
