package dev.settle.graph.dialect.tensorflow.shape;

import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.graph.Op;
import dev.settle.graph.shape.ShapeQuery;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.ShapeMismatch;
import dev.settle.lattice.shape.TensorFact;
import java.util.stream.IntStream;

/** Ops that bring data into a model: iterators, queues, parsers, and ops on strings. */
final class InputRules {
  private InputRules() {}

  static void addTo(RuleTable rules) {
    rules.fact(
        op -> listed(op, "output_shapes"),
        """
        IteratorGetNext IteratorGetNextSync MultiDeviceIteratorGetNextFromShard
        DatasetToSingleElement ReduceDataset
        """);
    rules.fact(op -> listed(op, "Sout"), "XlaCallModule");
    rules.shape(op -> ShapeAttributes.get(op.op(), "shape"), "InfeedDequeue FakeParam");
    rules.fact(op -> listed(op, "shapes"), "InfeedDequeueTuple");
    rules.shape(InputRules::queued, "QueueDequeue QueueDequeueV2");
    rules.shape(op -> queued(op).inserting(0, op.value(1)), "QueueDequeueMany QueueDequeueManyV2");
    rules.shape(op -> queued(op).inserting(0, UNKNOWN), "QueueDequeueUpTo QueueDequeueUpToV2");
    rules.shape(op -> parsed(op, op.integer("Nsparse", 0)), "ParseExample");
    rules.shape(op -> parsed(op, op.integer("num_sparse", 0)), "ParseExampleV2 ParseSingleExample");
    rules.shape(op -> op.shape(0), "DecodeCSV");
    rules.equation("...->...n", "DecodeRaw");
    rules.equation(
        "...->...",
        """
        AsString DecodeBase64 EncodeBase64 RegexFullMatch RegexReplace StaticRegexFullMatch
        StaticRegexReplace StringLength StringLower StringStrip StringToHashBucket
        StringToHashBucketFast StringToHashBucketStrong StringToNumber StringUpper UnicodeScript
        UnicodeTranscode
        """);
    rules.shape(InputRules::joined, "StringJoin");
    rules.equation("->n2,n,2", "StringSplit StringSplitV2");
    rules.equation("*,s->n,s", "StringNGrams");
    rules.equation("nr,n,r->mr,m,b,n", "SparseFillEmptyRows");
    rules.equation("nr,r,s->ns,s", "SparseReshape");
    rules.equation("nr,n->nr,n", "SparseReorder");
    rules.shape(InputRules::padded, "RaggedTensorToTensor");
    rules.equation(
        "->",
        """
        QueueSize QueueSizeV2 ReadFile ShardedFilename StringFormat ScalarSummary HistogramSummary
        ImageSummary MergeSummary
        """);
  }

  /** Returns the shape of the result in an attribute that lists one for each. */
  static TensorFact listed(ShapeQuery op, String attribute) {
    return TensorFact.of(ShapeAttributes.get(op.op(), attribute, op.output()));
  }

  private static PartialShape queued(ShapeQuery op) {
    ShapeMismatch.unless(op.count() > 0);
    Op queue = op.op().operand(0).owner();
    return queue.name().contains("Queue") && !queue.name().contains("PriorityQueue")
        ? ShapeAttributes.get(queue, "shapes", op.output())
        : PartialShape.UNRANKED;
  }

  /** The dense features follow the indices, the values and the shapes of the sparse ones. */
  private static PartialShape parsed(ShapeQuery op, long sparseFeatures) {
    PartialShape batch = op.shape(0);
    long rank = batch.hasRank() ? batch.rank() + 1L : UNKNOWN;
    if (op.output() < sparseFeatures) {
      return PartialShape.of(UNKNOWN, rank);
    }
    if (op.output() < 2 * sparseFeatures) {
      return PartialShape.ofRank(1);
    }
    if (op.output() < 3 * sparseFeatures) {
      return PartialShape.of(rank);
    }
    return batch.concat(
        ShapeAttributes.get(op.op(), "dense_shapes", op.output() - 3 * sparseFeatures));
  }

  private static PartialShape joined(ShapeQuery op) {
    return IntStream.range(0, op.count())
        .mapToObj(op::shape)
        .reduce(PartialShape.SCALAR, PartialShape::broadcast);
  }

  private static PartialShape padded(ShapeQuery op) {
    return op.shape(0).rank() == 1 ? op.listedShape(0) : PartialShape.UNRANKED;
  }
}
