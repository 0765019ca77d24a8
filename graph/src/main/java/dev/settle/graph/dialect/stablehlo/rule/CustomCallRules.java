package dev.settle.graph.dialect.stablehlo.rule;

import static dev.settle.graph.dialect.stablehlo.rule.Dims.size;
import static dev.settle.graph.sharding.RuleBuilder.ABSENT;
import static dev.settle.graph.sharding.RuleBuilder.shape;

import dev.settle.graph.Op;
import dev.settle.graph.sharding.Factor;
import dev.settle.graph.sharding.RuleBuilder;
import dev.settle.graph.sharding.ShardingRule;
import org.jspecify.annotations.Nullable;

/** The rules of the custom calls that Shardy knows. */
final class CustomCallRules {
  private CustomCallRules() {}

  static boolean isOffload(String target) {
    return target.equals("MoveToDevice") || target.equals("MoveToHost");
  }

  static @Nullable ShardingRule of(String target, Op call) {
    return switch (target) {
      case "annotate_device_placement",
          "Cholesky",
          "CompactWyHelper",
          "InspectSharding",
          "InvertDiagBlocksLowerTriangular",
          "InvertDiagBlocksUpperTriangular",
          "LayoutConstraint",
          "mhlo.erf",
          "MoveToDevice",
          "MoveToHost",
          "X64SplitHigh",
          "X64SplitLow",
          "xla.megascale.provide_metadata",
          "_SPMDInternalOp_MultiPad",
          "_SPMDInternalOp_MultiRotate",
          "_SPMDInternalOp_MultiSlice",
          "_SPMDInternalOp_RotateRight",
          "_SPMDInternalOp_Wrap" ->
          HloSharding.elementwise(call);
      case "X64Combine" -> combine(call);
      case "Eigh" -> eigh(having(call, 1, 2));
      case "Qr", "QrDecompositionBlock" -> qr(having(call, 1, 2));
      case "ProductOfElementaryHouseholderReflectors" -> householder(having(call, 2, 1));
      case "mhlo.topk" -> SliceRules.cut(having(call, 1, 2));
      case "ApproxTopK", "PartialReduce" -> approximateTopK(having(call, 4, 2));
      default -> null;
    };
  }

  private static Op having(Op call, int operands, int results) {
    Dims.require(
        call.operandCount() == operands && call.resultCount() == results,
        "its target takes " + operands + " operands and gives " + results + " results");
    return call;
  }

  /** The state of a random generator must be whole, and XLA cannot move 64-bit words. */
  private static @Nullable ShardingRule combine(Op call) {
    boolean makesState =
        call.results().stream()
            .flatMap(result -> result.uses().stream())
            .anyMatch(use -> use.user().is("stablehlo.rng_bit_generator"));
    return makesState
        ? new RuleBuilder(call).aligned(Factor.blocked(size(shape(call.result(0)), 0)), 0).build()
        : HloSharding.elementwise(call);
  }

  /** The results are the eigenvectors, one in each column, and the eigenvalues. */
  private static ShardingRule eigh(Op call) {
    long[] matrix = shape(call.operand(0));
    int rows = matrix.length - 2;
    int columns = rows + 1;
    return BatchedRules.batch(call, 2)
        .add(Factor.plain(matrix[rows]), rows, rows, ABSENT)
        .add(Factor.plain(matrix[columns]), columns, columns, rows)
        .build();
  }

  /** The results are the reflectors, in the operand's shape, and their scales. */
  private static ShardingRule qr(Op call) {
    long[] matrix = shape(call.operand(0));
    int rows = matrix.length - 2;
    int columns = rows + 1;
    return BatchedRules.batch(call, 2)
        .add(BatchedRules.whole(matrix, rows), rows, rows, ABSENT)
        .add(BatchedRules.whole(matrix, columns), columns, columns, ABSENT)
        .add(BatchedRules.whole(shape(call.result(1)), rows), ABSENT, ABSENT, rows)
        .build();
  }

  /** The operands are the reflectors and their scales. */
  private static ShardingRule householder(Op call) {
    long[] matrix = shape(call.operand(0));
    int rows = matrix.length - 2;
    int columns = rows + 1;
    return BatchedRules.batch(call, 2)
        .add(BatchedRules.whole(matrix, rows), rows, ABSENT, rows)
        .add(BatchedRules.whole(matrix, columns), columns, ABSENT, columns)
        .add(BatchedRules.whole(shape(call.operand(1)), rows), ABSENT, rows, ABSENT)
        .build();
  }

  /** The operands are the values, their positions and an initial scalar for each. */
  private static ShardingRule approximateTopK(Op call) {
    long[] from = shape(call.operand(0));
    long[] to = shape(call.result(0));
    RuleBuilder rule = new RuleBuilder(call);
    for (int d = 0; d < from.length; d++) {
      if (from[d] == size(to, d)) {
        rule.aligned(Factor.plain(from[d]), d);
      } else {
        rule.add(Factor.plain(from[d]), d, d, ABSENT, ABSENT, ABSENT, ABSENT);
        rule.add(Factor.blocked(to[d]), ABSENT, ABSENT, ABSENT, ABSENT, d, d);
      }
    }
    return rule.build();
  }
}
