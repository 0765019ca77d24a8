package dev.settle.graph.dialect.stablehlo.shape;

import static dev.settle.graph.shape.Dimensions.RESULT;
import static dev.settle.lattice.shape.PartialShape.UNKNOWN;

import dev.settle.graph.shape.Dimensions;
import dev.settle.graph.shape.Elements;
import dev.settle.graph.shape.Equalities;
import dev.settle.graph.shape.LiteralShapes;
import dev.settle.graph.shape.Relations;
import dev.settle.graph.shape.ShapeFlow;
import dev.settle.graph.shape.ShapeRelation;
import dev.settle.graph.shape.ShapeRule;
import dev.settle.lattice.shape.TensorFact;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the shape rule of an op of StableHLO, CHLO or Shardy. The elementwise ops are not here:
 * their definitions say that they are.
 */
public final class HloShapes {
  private HloShapes() {}

  /** Returns the rule of the op of that name. */
  public static Optional<ShapeRule> rule(String opName) {
    ShapeRule rule =
        switch (opName) {
          case "stablehlo.constant", "chlo.constant", "sdy.constant" -> LiteralShapes::ofValue;
          case "stablehlo.get_dimension_size" ->
              op -> TensorFact.scalar(op.shape(0).size(op.integer("dimension", 0)));
          case "stablehlo.reshape" -> keepingValues(op -> Relations.sameCount(op, 0, RESULT));
          case "stablehlo.convert" -> keepingValues(Relations::pairwise);
          case "stablehlo.concatenate" -> concatenate();
          case "stablehlo.add" -> ShapeRule.arithmetic(Math::addExact);
          case "stablehlo.subtract" -> ShapeRule.arithmetic(Math::subtractExact);
          case "stablehlo.multiply" -> ShapeRule.arithmetic(Math::multiplyExact);
          case "stablehlo.dot" -> ShapeRule.of(Contractions::dot);
          case "stablehlo.einsum", "stablehlo.unary_einsum" ->
              ShapeRule.choosing(op -> Equalities.einsum(op.text("einsum_config", "")));
          default -> null;
        };
    return Optional.ofNullable(rule)
        .or(() -> Optional.ofNullable(relation(opName)).map(ShapeRule::of));
  }

  private static @Nullable ShapeRelation relation(String opName) {
    return switch (opName) {
      case "stablehlo.all_reduce",
          "stablehlo.cholesky",
          "stablehlo.collective_broadcast",
          "stablehlo.collective_permute",
          "stablehlo.collective_reduce",
          "stablehlo.reverse",
          "stablehlo.sort" ->
          Relations::pairwise;
      case "chlo.zeta" -> Relations::elementwise;
      case "stablehlo.select" -> op -> withScalars(op, 1, 2, 0);
      case "stablehlo.clamp" -> op -> withScalars(op, 1, 1, 0, 2);
      case "stablehlo.partition_id", "stablehlo.replica_id" -> op -> op.hasRank(RESULT, 0);
      case "stablehlo.rng_bit_generator" -> op -> op.same(0, RESULT);
      case "stablehlo.rng" -> op -> op.has(RESULT, op.query().listedShape(2));
      case "stablehlo.dynamic_iota" -> op -> op.has(RESULT, op.query().listedShape(0));
      case "stablehlo.dot_general" -> Contractions::dotGeneral;
      case "stablehlo.triangular_solve" -> Contractions::triangularSolve;
      case "stablehlo.convolution" -> Windows::convolution;
      case "stablehlo.reduce_window" -> Windows::reduce;
      case "stablehlo.select_and_scatter" -> Windows::selectAndScatter;
      case "stablehlo.gather", "stablehlo.dynamic_gather" -> Gathers::gather;
      case "stablehlo.scatter" -> Gathers::scatter;
      case "stablehlo.all_gather" -> Collectives::allGather;
      case "stablehlo.reduce_scatter" -> Collectives::reduceScatter;
      case "stablehlo.all_to_all" -> Collectives::allToAll;
      case "stablehlo.reduce" -> HloShapes::reduce;
      case "stablehlo.batch_norm_inference" -> op -> batchNorm(op, 5);
      case "stablehlo.batch_norm_training" -> op -> batchNorm(op, 3);
      case "stablehlo.batch_norm_grad" -> op -> batchNorm(op, 4);
      case "stablehlo.fft" -> HloShapes::fft;
      case "chlo.top_k" -> HloShapes::topK;
      default ->
          opName.startsWith("chlo.broadcast_") ? HloShapes::broadcasting : Layouts.of(opName);
    };
  }

  /** Returns what the flow edges of the op of that name do to shapes. */
  public static ShapeFlow flow(String opName) {
    return switch (opName) {
      case "stablehlo.while" -> ShapeFlow.Plain.KEEPS_SHAPES;
      case "sdy.manual_computation" -> new ManualShards();
      case "stablehlo.reduce",
          "stablehlo.reduce_window",
          "stablehlo.all_reduce",
          "stablehlo.reduce_scatter",
          "stablehlo.collective_reduce",
          "stablehlo.map",
          "stablehlo.async_start",
          "stablehlo.sort",
          "stablehlo.scatter",
          "stablehlo.select_and_scatter",
          "chlo.scan" ->
          ShapeFlow.Plain.ELEMENTS;
      default -> ShapeFlow.Plain.COPIES;
    };
  }

  /** A value that the new element type cannot hold is dropped later, as after any rule. */
  private static ShapeRule keepingValues(ShapeRelation relation) {
    ShapeRule shapes = ShapeRule.of(relation);
    ShapeRule values = op -> Elements.reshaped(op.fact(0), shapes.infer(op).shape());
    return values.with(relation);
  }

  private static ShapeRule concatenate() {
    ShapeRule values =
        op ->
            Elements.concatenated(
                IntStream.range(0, op.count()).mapToObj(op::fact).toList(),
                op.integer("dimension", 0));
    return values.with(
        op -> Relations.concatenated(op, 0, op.operandCount(), op.query().integer("dimension", 0)));
  }

  /** Two operands have the result's shape, and others have it unless they are scalars. */
  private static void withScalars(Dimensions op, int first, int second, int... others) {
    op.same(first, RESULT);
    op.same(second, RESULT);
    for (int other : others) {
      if (op.rank(other) > 0 || op.rank(RESULT) == 0) {
        op.same(other, RESULT);
      }
    }
  }

  private static void reduce(Dimensions op) {
    for (int i = 0; i < op.resultCount(); i++) {
      op.same(0, i);
      op.hasRank(op.resultCount() + i, 0);
      Relations.without(op, i, Dimensions.result(i), op.query().integers("dimensions"));
    }
  }

  /** The operands from 1 up to {@code end}, and the later results, have an entry per feature. */
  private static void batchNorm(Dimensions op, int end) {
    long feature = op.query().integer("feature_index", 0);
    op.same(0, RESULT);
    for (int operand = end; operand < op.operandCount(); operand++) {
      op.same(0, operand);
    }
    op.hasRank(1, 1);
    op.equal(1, 0, 0, feature);
    for (int operand = 2; operand < end; operand++) {
      op.same(1, operand);
    }
    for (int result = 1; result < op.resultCount(); result++) {
      op.same(1, Dimensions.result(result));
    }
  }

  /** The spectrum of a real signal has only the first half of the last axis. */
  private static void fft(Dimensions op) {
    String kind = op.query().op().attributes().get("fft_type").map(Object::toString).orElse("");
    long[] lengths = op.query().integers("fft_length");
    if (!kind.contains("RFFT") || lengths.length == 0) {
      op.same(0, RESULT);
      return;
    }
    boolean isInverse = kind.contains("IRFFT");
    op.sameExcept(0, RESULT, -1);
    for (int i = 0; i < lengths.length; i++) {
      op.has(isInverse ? RESULT : 0, i - lengths.length, lengths[i]);
    }
    long last = lengths[lengths.length - 1];
    op.has(isInverse ? 0 : RESULT, -1, last == 0 ? 0 : last / 2 + 1);
  }

  private static void topK(Dimensions op) {
    op.same(RESULT, Dimensions.result(1));
    op.sameExcept(0, RESULT, -1);
    op.has(RESULT, -1, op.query().integer("k", UNKNOWN));
  }

  /** Listed dimensions say where the axes of the operand of lower rank go. */
  private static void broadcasting(Dimensions op) {
    long[] axes = op.query().integers("broadcast_dimensions");
    if (axes.length == 0) {
      Relations.broadcast(op);
    } else if (op.rank(0) >= 0 && op.rank(1) >= 0) {
      int rank = Math.max(op.rank(0), op.rank(1));
      op.hasRank(RESULT, rank);
      for (int operand = 0; operand < 2; operand++) {
        boolean isFull = op.rank(operand) == rank;
        Relations.stretched(op, operand, isFull ? LongStream.range(0, rank).toArray() : axes);
      }
    }
  }
}
