package dev.settle.sharding.program;

import dev.settle.graph.Op;
import dev.settle.graph.sharding.BroadcastRewrite;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRule;
import dev.settle.graph.sharding.ShardingRules;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Asks the dialects about ops, and only once about those that a model repeats in each layer. */
final class OpDescriptions {
  /**
   * What the dialect says of an op.
   *
   * @param rewrite what XLA makes of a broadcast, if that is wanted
   */
  record Description(
      ShardingRole role, @Nullable ShardingRule rule, @Nullable BroadcastRewrite rewrite) {}

  /**
   * An op, as a key that is equal for ops of the same kind, attributes and types. Types are
   * compared by identity, which is quick, since a reader shares them.
   */
  @SuppressWarnings("ReferenceEquality")
  private record Signature(Op op) {
    @Override
    public boolean equals(@Nullable Object other) {
      if (!(other instanceof Signature that)
          || op.kind() != that.op.kind()
          || op.operandCount() != that.op.operandCount()
          || op.resultCount() != that.op.resultCount()) {
        return false;
      }
      for (int i = 0; i < op.operandCount(); i++) {
        if (op.operand(i).type() != that.op.operand(i).type()) {
          return false;
        }
      }
      for (int i = 0; i < op.resultCount(); i++) {
        if (op.result(i).type() != that.op.result(i).type()) {
          return false;
        }
      }
      return op.attributes() == that.op.attributes()
          || op.attributes().equals(that.op.attributes());
    }

    @Override
    public int hashCode() {
      int hash = 31 * op.name().hashCode() + op.attributes().hashCode();
      for (int i = 0; i < op.operandCount(); i++) {
        hash = 31 * hash + System.identityHashCode(op.operand(i).type());
      }
      for (int i = 0; i < op.resultCount(); i++) {
        hash = 31 * hash + System.identityHashCode(op.result(i).type());
      }
      return hash;
    }
  }

  private final ShardingRules rules;
  private final boolean rewritesBroadcasts;
  private final Map<Signature, Description> known = new HashMap<>();

  OpDescriptions(ShardingRules rules, boolean rewritesBroadcasts) {
    this.rules = rules;
    this.rewritesBroadcasts = rewritesBroadcasts;
  }

  Description of(Op op) {
    // A constant's attributes may be large, and it has no rule to save.
    if (op.operandCount() == 0) {
      return ask(op);
    }
    Signature signature = new Signature(op);
    Description description = known.get(signature);
    if (description == null) {
      description = ask(op);
      if (ShardingRules.followsFromSignature(op)) {
        known.put(signature, description);
      }
    }
    return description;
  }

  private Description ask(Op op) {
    ShardingRole role = ShardingRules.role(op);
    if (role.hasShardedRegions() || role == ShardingRole.GROUP) {
      return new Description(role, null, null);
    }
    if (role == ShardingRole.BARRIER) {
      return new Description(role, rules.identity(op.result(0).type(), 1, 1), null);
    }
    boolean mayRewrite = rewritesBroadcasts && role == ShardingRole.BROADCAST;
    return new Description(
        role,
        rules.of(op).orElse(null),
        mayRewrite ? rules.broadcastRewrite(op).orElse(null) : null);
  }
}
