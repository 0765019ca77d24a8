package dev.settle.graph.dialect.tensorflow.shape;

import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.graph.shape.Elements;
import dev.settle.graph.shape.ShapeQuery;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.Sizes;
import dev.settle.lattice.shape.TensorFact;

/** Ops that read or write the elements of a tensor at the indices that another holds. */
final class GatherRules {
  private GatherRules() {}

  static void addTo(RuleTable rules) {
    rules.fact(op -> gather(op, op.fact(0), 0), "Gather");
    rules.fact(op -> gather(op, op.fact(0), op.value(2)), "GatherV2");
    rules.fact(GatherRules::gatherVariable, "ResourceGather");
    rules.shape(op -> gatherNd(op.shape(0), op.shape(1)), "GatherNd");
    rules.shape(op -> gatherNd(VariableRules.read(op).shape(), op.shape(1)), "ResourceGatherNd");
    rules.shape(op -> op.listedShape(2), "ScatterNd");
    rules.shape(op -> op.listedShape(1), "SparseToDense");
    rules.equation(
        "...->...",
        """
        TensorScatterUpdate TensorScatterAdd TensorScatterSub TensorScatterMin TensorScatterMax
        ScatterNdNonAliasingAdd InplaceUpdate InplaceAdd InplaceSub
        """);
    rules.shape(op -> op.shape(0).inserting(op.integer("axis", -1), op.value(1)), "OneHot");
    rules.shape(
        op -> JoinRules.rowsAfter(op.shape(0), op.shape(1)).inserting(0, op.value(2)),
        """
        UnsortedSegmentSum UnsortedSegmentProd UnsortedSegmentMin UnsortedSegmentMax
        """);
    rules.shape(
        op -> op.shape(0).with(0, UNKNOWN),
        """
        SegmentSum SegmentMean SegmentProd SegmentMin SegmentMax SparseSegmentSum
        SparseSegmentMean SparseSegmentSqrtN
        """);
    rules.shape(
        op -> op.shape(0).with(0, op.value(2)),
        "SegmentSumV2 SegmentProdV2 SegmentMinV2 SegmentMaxV2");
    rules.shape(
        op -> op.shape(0).with(0, op.value(3)),
        """
        SparseSegmentSumWithNumSegments SparseSegmentMeanWithNumSegments
        SparseSegmentSqrtNWithNumSegments SparseSegmentSumGrad SparseSegmentMeanGrad
        SparseSegmentSqrtNGrad
        """);
    rules.shape(op -> PartialShape.of(op.value(1)), "Bincount");
    rules.shape(GatherRules::denseBincount, "DenseBincount");
    rules.shape(
        op -> PartialShape.of(Sizes.subtract(op.shape(0).size(0), 1), op.value(2)),
        "RaggedBincount");
    rules.shape(op -> op.listedShape(2).with(-1, op.value(3)), "SparseBincount");
    rules.shape(op -> PartialShape.of(op.value(2)), "HistogramFixedWidth");
    rules.shape(op -> PartialShape.of(UNKNOWN, op.shape(0).rank()), "Where");
    rules.equation("n->u,n,u", "Unique UniqueWithCounts");
    rules.equation("bm,bn->bn", "LowerBound UpperBound");
  }

  private static TensorFact gatherVariable(ShapeQuery op) {
    TensorFact rows = gather(op, VariableRules.read(op), op.integer("batch_dims", 0));
    return rows.meet(TensorFact.of(VariableRules.startingWithKeys(op)));
  }

  private static TensorFact gather(ShapeQuery op, TensorFact source, long axis) {
    PartialShape table = source.shape();
    PartialShape indices = op.shape(1);
    if (!table.hasRank() || !indices.hasRank()) {
      return TensorFact.ANY;
    }
    long batchAxes = op.integer("batch_dims", 0);
    PartialShape picks = indices.from(batchAxes < 0 ? batchAxes + indices.rank() : batchAxes);
    if (axis == UNKNOWN) {
      return TensorFact.of(PartialShape.ofRank(table.rank() - 1L + picks.rank()));
    }
    int at = table.axis(axis);
    PartialShape shape = table.first(at).concat(picks).concat(table.from(at + 1L));
    if (batchAxes != 0 || !op.fact(1).hasValues()) {
      return TensorFact.of(shape);
    }
    long[] chosen = op.fact(1).values();
    TensorFact flat =
        Elements.picked(
            source,
            table.with(at, chosen.length),
            (along, index) -> along == at ? chosen[(int) index] : index);
    return Elements.reshaped(flat, shape);
  }

  private static PartialShape gatherNd(PartialShape table, PartialShape indices) {
    long indexed = indices.size(-1);
    return indexed == UNKNOWN
        ? PartialShape.UNRANKED
        : indices.without(-1).concat(table.from(indexed));
  }

  /** Counts each row of a matrix on its own. */
  private static PartialShape denseBincount(ShapeQuery op) {
    PartialShape input = op.shape(0);
    return input.rank() == 0 ? PartialShape.of(op.value(1)) : input.with(-1, op.value(1));
  }
}
