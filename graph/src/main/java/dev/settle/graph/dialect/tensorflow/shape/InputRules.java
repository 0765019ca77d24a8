package dev.settle.graph.dialect.tensorflow.shape;

import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.graph.Op;
import dev.settle.graph.shape.ShapeQuery;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.ShapeMismatch;
import dev.settle.lattice.shape.Sizes;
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
    rules.fact(op -> parsed(op, op.integer("Nsparse", 0)), "ParseExample");
    rules.fact(op -> parsed(op, op.integer("num_sparse", 0)), "ParseExampleV2 ParseSingleExample");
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
    rules.fact(op -> SparseRules.ofRows(op.shape(0, 1), op.output()), "StringSplit StringSplitV2");
    rules.shape(InputRules::joined, "StringJoin");
    rules.equation("*,s->n,s", "StringNGrams");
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
  private static TensorFact parsed(ShapeQuery op, long sparseFeatures) {
    long dense = op.output() - Sizes.multiply(SparseRules.PARTS, sparseFeatures);
    if (sparseFeatures > 0 && dense < 0) {
      return SparseRules.ofRows(op.shape(0), op.output() / sparseFeatures);
    }
    return TensorFact.of(op.shape(0).concat(ShapeAttributes.get(op.op(), "dense_shapes", dense)));
  }

  private static PartialShape joined(ShapeQuery op) {
    return IntStream.range(0, op.count())
        .mapToObj(op::shape)
        .reduce(PartialShape.SCALAR, PartialShape::broadcast);
  }
}
