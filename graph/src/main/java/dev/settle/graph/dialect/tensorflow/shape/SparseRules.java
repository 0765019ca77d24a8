package dev.settle.graph.dialect.tensorflow.shape;

import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.graph.Attribute;
import dev.settle.graph.shape.Equalities;
import dev.settle.graph.shape.ShapeQuery;
import dev.settle.graph.shape.ShapeRule;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.Sizes;
import dev.settle.lattice.shape.TensorFact;
import java.util.List;

/**
 * Sparse and ragged tensors. How many values they hold depends on the data, but how many rows they
 * have does not, and that gives the shape of the dense tensor that a model makes of one.
 */
final class SparseRules {
  /** A sparse tensor is its indices, its values and its dense shape, in that order. */
  static final int PARTS = 3;

  private static final ShapeRule RESHAPE = Equalities.of("nr,r,s->ns,s");
  private static final ShapeRule FILL = Equalities.of("nr,n,r->mr,m,*,n");

  private SparseRules() {}

  static void addTo(RuleTable rules) {
    rules.equation("nr,n->nr,n", "SparseReorder");
    rules.fact(SparseRules::reshape, "SparseReshape");
    rules.fact(
        op -> op.output() == 2 ? TensorFact.of(op.listedShape(2).first(1)) : FILL.infer(op),
        "SparseFillEmptyRows");
    rules.equation(
        "nr,n->n", "SparseSoftmax SparseDenseCwiseMul SparseDenseCwiseDiv SparseDenseCwiseAdd");
    rules.equation("*,*,*,...->...", "SparseTensorDenseAdd");
    rules.shape(SparseRules::padded, "RaggedTensorToTensor");
  }

  /** Returns one part of a sparse tensor that has a row of any length for each of {@code rows}. */
  static TensorFact ofRows(PartialShape rows, long part) {
    PartialShape dense = rows.inserting(-1, UNKNOWN);
    if (part == 0) {
      return TensorFact.of(PartialShape.of(UNKNOWN, dense.rank()));
    }
    return part == 1 ? TensorFact.of(PartialShape.ofRank(1)) : IndexRules.sizesOf(dense);
  }

  private static TensorFact reshape(ShapeQuery op) {
    TensorFact shaped = RESHAPE.infer(op);
    return op.output() == 0 ? shaped : shaped.meet(IndexRules.sizesOf(op.listedShape(2)));
  }

  /** Where the wanted shape leaves the number of rows open, the first partition gives it. */
  private static PartialShape padded(ShapeQuery op) {
    List<Attribute> partitions = op.op().attributes().elements("row_partition_types");
    boolean startsWithCount = partitions.indexOf(Attribute.of("FIRST_DIM_SIZE")) == 0;
    boolean startsWithSplits = partitions.indexOf(Attribute.of("ROW_SPLITS")) == 0;
    if (!startsWithCount && !startsWithSplits) {
      return PartialShape.UNRANKED;
    }
    long rows = startsWithCount ? op.value(3) : Sizes.subtract(op.shape(3).size(0), 1);
    int raggedRank = startsWithCount ? partitions.size() - 1 : partitions.size();
    PartialShape open =
        PartialShape.ofRank(raggedRank + 1L)
            .concat(PartialShape.ofRank(op.shape(1).from(1).rank()));
    PartialShape wanted = op.shape(0).rank() == 1 ? op.listedShape(0).unify(open) : open;
    long[] listed = op.fact(0).values();
    return listed.length > 0 && listed[0] == -1 ? wanted.with(0, rows) : wanted;
  }
}
