package dev.settle.graph.dialect.stablehlo.rule;

import static dev.settle.graph.sharding.RuleBuilder.shape;

import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.ods.OdsDialect;
import dev.settle.graph.dialect.ods.OpDefinition;
import dev.settle.graph.sharding.BroadcastRewrite;
import dev.settle.graph.sharding.Passage;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRule;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says, by an op's name, which rule it has and which part it plays in propagation. */
public final class HloSharding {
  private static final String CUSTOM_CALL = "stablehlo.custom_call";

  private HloSharding() {}

  /** Returns the part that an op of the {@code stablehlo} or {@code chlo} dialect plays. */
  public static ShardingRole role(OdsDialect dialect, Op op) {
    return switch (op.name()) {
      case "stablehlo.constant", "stablehlo.iota" -> ShardingRole.CONSTANT;
      case "stablehlo.reshape" -> ShardingRole.RESHAPE;
      case "stablehlo.transpose" -> ShardingRole.TRANSPOSE;
      case "stablehlo.broadcast_in_dim" -> ShardingRole.BROADCAST;
      case "stablehlo.slice" -> ShardingRole.SLICE;
      case "stablehlo.dynamic_slice", "stablehlo.dynamic_update_slice" ->
          ShardingRole.DYNAMIC_SLICE;
      case "stablehlo.while", "stablehlo.case", "stablehlo.optimization_barrier" ->
          ShardingRole.DATA_FLOW;
      case "stablehlo.if" -> ShardingRole.CLOSED_FLOW;
      case "stablehlo.bitcast_convert" ->
          hasOneShape(op) ? ShardingRole.ELEMENTWISE : ShardingRole.OTHER;
      case CUSTOM_CALL ->
          CustomCallRules.isOffload(target(op)) ? ShardingRole.OFFLOAD : ShardingRole.OTHER;
      default -> isElementwise(dialect, op) ? ShardingRole.ELEMENTWISE : ShardingRole.OTHER;
    };
  }

  /** Returns true for the common ops whose rule reads no region and no neighbouring op. */
  public static boolean ruleFollowsFromSignature(Op op, ShardingRole role) {
    return role.keepsConstants()
        || role == ShardingRole.TRANSPOSE
        || op.is("stablehlo.dot_general")
        || op.is("stablehlo.reduce");
  }

  private static boolean isElementwise(OdsDialect dialect, Op op) {
    OpDefinition definition = dialect.definition(op.name());
    return definition.has("Elementwise") || definition.has("BroadcastingElementwise");
  }

  /** Returns the part that an op of the {@code sdy} dialect plays. */
  public static ShardingRole sdyRole(Op op) {
    return switch (op.name()) {
      case "sdy.constant" -> ShardingRole.CONSTANT;
      case "sdy.sharding_constraint" -> ShardingRole.CONSTRAINT;
      case "sdy.reshard" -> ShardingRole.RESHARD;
      case "sdy.propagation_barrier" -> ShardingRole.BARRIER;
      case "sdy.sharding_group" -> ShardingRole.GROUP;
      case "sdy.manual_computation" -> ShardingRole.MANUAL_COMPUTATION;
      case "sdy.named_computation" -> ShardingRole.NAMED_COMPUTATION;
      case "sdy.mesh" -> ShardingRole.MESH;
      default -> ShardingRole.OTHER;
    };
  }

  /** Returns the direction that a {@code sdy.propagation_barrier} allows. */
  public static Passage barrierPassage(Op op) {
    return switch (Dims.named(op, "allowed_direction")) {
      case 1 -> Passage.FORWARD;
      case 2 -> Passage.BACKWARD;
      case 3 -> Passage.BOTH;
      default -> Passage.NONE;
    };
  }

  /** Returns the target of a {@code stablehlo.custom_call}, and nothing for any other op. */
  public static Optional<String> customCallTarget(Op op) {
    return op.is(CUSTOM_CALL) ? Optional.of(target(op)) : Optional.empty();
  }

  private static String target(Op call) {
    return call.attributes().text("call_target_name").orElse("");
  }

  /** Returns the rule of an op of the {@code stablehlo} dialect. */
  public static Optional<ShardingRule> rule(OdsDialect dialect, Op op) {
    return Optional.ofNullable(
        switch (op.name()) {
          case "stablehlo.broadcast_in_dim" -> LayoutRules.broadcast(op);
          case "stablehlo.reshape" -> ReshapeRule.of(shape(op.operand(0)), shape(op.result(0)));
          case "stablehlo.transpose" -> LayoutRules.transpose(op);
          case "stablehlo.bitcast_convert" -> LayoutRules.bitcast(op);
          case "stablehlo.reverse" -> LayoutRules.reverse(op);
          case "stablehlo.concatenate" -> SliceRules.concatenate(op);
          case "stablehlo.slice", "stablehlo.pad" -> SliceRules.shifted(op);
          case "stablehlo.dynamic_slice" -> SliceRules.cut(op);
          case "stablehlo.dynamic_update_slice" -> SliceRules.update(op);
          case "stablehlo.gather" -> GatherRules.gather(op);
          case "stablehlo.scatter" -> GatherRules.scatter(op);
          case "stablehlo.dot_general" -> ContractionRules.dotGeneral(op);
          case "stablehlo.dot" -> ContractionRules.dot(op);
          case "stablehlo.reduce" -> ContractionRules.reduce(op);
          case "stablehlo.convolution" -> WindowRules.convolution(op);
          case "stablehlo.reduce_window" -> WindowRules.reduce(op);
          case "stablehlo.select_and_scatter" -> WindowRules.selectAndScatter(op);
          case "stablehlo.sort" -> BatchedRules.sort(op);
          case "stablehlo.fft" -> BatchedRules.fft(op);
          case "stablehlo.cholesky" -> BatchedRules.cholesky(op);
          case "stablehlo.triangular_solve" -> BatchedRules.triangularSolve(op);
          case "stablehlo.batch_norm_inference" -> BatchedRules.batchNorm(op);
          case "stablehlo.rng_bit_generator" -> BatchedRules.randomBits(op);
          case "stablehlo.all_gather" -> LayoutRules.exchange(op, "all_gather_dim");
          case "stablehlo.reduce_scatter" -> LayoutRules.exchange(op, "scatter_dimension");
          case "stablehlo.all_to_all" ->
              LayoutRules.exchange(op, "split_dimension", "concat_dimension");
          case "stablehlo.all_reduce",
              "stablehlo.collective_broadcast",
              "stablehlo.collective_permute",
              "stablehlo.cross-replica-sum" ->
              elementwise(op);
          case "stablehlo.uniform_quantize", "stablehlo.uniform_dequantize" -> null;
          case CUSTOM_CALL -> CustomCallRules.of(target(op), op);
          default -> isElementwise(dialect, op) ? elementwise(op) : null;
        });
  }

  /** Returns the rule of what XLA turns an op of the {@code chlo} dialect into. */
  public static Optional<ShardingRule> chloRule(Op op) {
    return Optional.ofNullable(
        switch (op.name()) {
          case "chlo.top_k" -> SliceRules.cut(op);
          // XLA keeps this one as a single op, for which it has no rule.
          case "chlo.erf" -> null;
          default -> hasOneShape(op) ? elementwise(op) : null;
        });
  }

  /** Returns what XLA makes of a {@code stablehlo.broadcast_in_dim}. */
  public static Optional<BroadcastRewrite> broadcastRewrite(Op op) {
    return op.is("stablehlo.broadcast_in_dim") ? LayoutRules.rewrite(op) : Optional.empty();
  }

  /** An op that gives no tensor has no elementwise rule. */
  static @Nullable ShardingRule elementwise(Op op) {
    return op.resultCount() > 0 && op.result(0).type() instanceof Type.Tensor
        ? ShardingRule.elementwise(op)
        : null;
  }

  private static boolean hasOneShape(Op op) {
    if (op.resultCount() == 0) {
      return false;
    }
    long[] first = shape(op.result(0));
    return allHave(op.operands(), first) && allHave(op.results(), first);
  }

  private static boolean allHave(List<Value> values, long[] shape) {
    for (Value value : values) {
      if (!Arrays.equals(shape(value), shape)) {
        return false;
      }
    }
    return true;
  }
}
