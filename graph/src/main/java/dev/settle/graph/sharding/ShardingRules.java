package dev.settle.graph.sharding;

import dev.settle.graph.Attribute;
import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.eclipse.collections.api.list.primitive.LongList;

/**
 * Asks the dialects how shardings pass through ops. Equal rules that one instance returns are the
 * same object, so a caller can cache by identity. An instance is for one thread.
 */
public final class ShardingRules {
  /** The attribute in which an op states its own rule, which overrides its dialect's. */
  public static final String ATTRIBUTE = "sdy.sharding_rule";

  private static final DialectSharding UNKNOWN = new DialectSharding() {};

  private final Map<ShardingRule, ShardingRule> shared = new HashMap<>();
  private final Map<String, ShardingRule> parsed = new HashMap<>();

  /** Starts with no rule known. */
  public ShardingRules() {}

  /** Returns the part that an op plays in propagation. */
  public static ShardingRole role(Op op) {
    return dialect(op).shardingRole(op);
  }

  /** Returns whether every op with the same name, attributes and types has an op's rule. */
  public static boolean followsFromSignature(Op op) {
    return dialect(op).ruleFollowsFromSignature(op);
  }

  /** Returns which way a {@link ShardingRole#BARRIER} passes axes, in every stage. */
  public static Passage barrierPassage(Op op) {
    return dialect(op).barrierPassage(op);
  }

  /** Returns the number of the group of a {@link ShardingRole#GROUP}. */
  public static OptionalLong group(Op op) {
    return dialect(op).shardingGroup(op);
  }

  /**
   * Returns which elements an op reads, where its rule does not tell. An op with a dynamic shape
   * has no geometry.
   *
   * @throws InputException if the op's attributes do not fit its shapes
   */
  public static Optional<Geometry> geometry(Op op) {
    try {
      return hasStaticShapes(op) ? dialect(op).geometry(op) : Optional.empty();
    } catch (IllegalArgumentException e) {
      throw misfit(op, e);
    }
  }

  /** Returns what an op sends between devices, if it is a collective. */
  public static Optional<DeviceExchange> exchange(Op op) {
    return dialect(op).exchange(op);
  }

  /** Returns the name of the foreign code that an op runs, if it is a custom call. */
  public static Optional<String> customCallTarget(Op op) {
    return dialect(op).customCallTarget(op);
  }

  /**
   * Returns an op's rule: its own attribute, or else what a dialect says. An op with a dynamic
   * shape has none. Neither has a barrier or an op with a flow, whose values {@link #identity}
   * joins.
   *
   * @throws InputException if the op's attributes do not fit its shapes
   */
  public Optional<ShardingRule> of(Op op) {
    if (!hasStaticShapes(op)) {
      return Optional.empty();
    }
    try {
      Optional<ShardingRule> rule = find(op);
      if (rule.isEmpty()) {
        return rule;
      }
      checkFit(rule.get(), op);
      return Optional.of(share(rule.get()));
    } catch (IllegalArgumentException e) {
      throw misfit(op, e);
    }
  }

  /** Returns the rule that shards alike some operands and results of one type. */
  public ShardingRule identity(Type type, int operands, int results) {
    LongList shape = type instanceof Type.Tensor tensor ? tensor.shape() : null;
    return share(
        ShardingRule.identity(shape == null ? new long[0] : shape.toArray(), operands, results));
  }

  /**
   * Returns what XLA makes of a broadcast before it propagates, unless it leaves it as it is.
   *
   * @throws InputException if the op's attributes do not fit its shapes
   */
  public Optional<BroadcastRewrite> broadcastRewrite(Op op) {
    try {
      Optional<BroadcastRewrite> found =
          hasStaticShapes(op) ? dialect(op).broadcastRewrite(op) : Optional.empty();
      return found.map(
          rewrite ->
              new BroadcastRewrite(
                  share(rewrite.reshape()),
                  rewrite.reshaped(),
                  rewrite.broadcast().map(this::share)));
    } catch (IllegalArgumentException e) {
      throw misfit(op, e);
    }
  }

  private Optional<ShardingRule> find(Op op) {
    Optional<Attribute> own = op.attributes().get(ATTRIBUTE);
    if (own.isPresent()) {
      return Optional.of(parsed.computeIfAbsent(own.get().toString(), ShardingRule::parse));
    }
    DialectSharding dialect = dialect(op);
    Optional<String> target = dialect.customCallTarget(op);
    Optional<ShardingRule> given =
        target.isEmpty() ? Optional.empty() : givenForCustomCall(target.get(), op);
    return given.isPresent() ? given : dialect.shardingRule(op);
  }

  private static Optional<ShardingRule> givenForCustomCall(String target, Op call) {
    return call.graph().dialects().extensions().stream()
        .filter(DialectSharding.class::isInstance)
        .flatMap(dialect -> ((DialectSharding) dialect).customCallRule(target, call).stream())
        .findFirst();
  }

  private ShardingRule share(ShardingRule rule) {
    ShardingRule known = shared.putIfAbsent(rule, rule);
    return known == null ? rule : known;
  }

  private static DialectSharding dialect(Op op) {
    return op.kind().dialect(DialectSharding.class).orElse(UNKNOWN);
  }

  private static void checkFit(ShardingRule rule, Op op) {
    int[] ranks = RuleBuilder.ranks(op);
    boolean fits = rule.operandCount() == op.operandCount() && rule.tensorCount() == ranks.length;
    for (int tensor = 0; fits && tensor < ranks.length; tensor++) {
      fits = rule.rank(tensor) == ranks[tensor];
    }
    if (!fits) {
      throw new IllegalArgumentException(
          "%s does not fit operands and results of the ranks %s"
              .formatted(rule, Arrays.toString(ranks)));
    }
  }

  private static InputException misfit(Op op, IllegalArgumentException cause) {
    return new InputException(
        op.location(), "no sharding rule for " + op.name() + ": " + cause.getMessage(), cause);
  }

  private static boolean hasStaticShapes(Op op) {
    int operands = op.operandCount();
    for (int i = 0; i < operands + op.resultCount(); i++) {
      Value value = i < operands ? op.operand(i) : op.result(i - operands);
      if (value.type() instanceof Type.Tensor tensor) {
        LongList shape = tensor.shape();
        if (shape == null || shape.contains(Type.Tensor.DYNAMIC)) {
          return false;
        }
      }
    }
    return true;
  }
}
