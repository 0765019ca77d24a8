package dev.settle.sharding.check.faults;

import dev.settle.graph.sharding.Factor;
import dev.settle.graph.sharding.RuleBuilder;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRules;
import dev.settle.lattice.sharding.Axes;
import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.sharding.cost.Collective;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.OpInstance.Kind;
import dev.settle.sharding.source.ValueNames;
import dev.settle.sharding.support.Saturating;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.list.primitive.LongList;

/** Finds the ops whose sharded operands are gathered, since they have no sharding rule. */
final class MissingRules implements Detector {
  @Override
  public Code code() {
    return Code.NO_SHARDING_RULE;
  }

  static boolean isCauseOf(Collective collective) {
    OpInstance op = collective.op();
    ShardingRole role = ShardingRules.role(op.op());
    boolean hasNoRule =
        op.kind() == Kind.FLOW
            ? role == ShardingRole.CLOSED_FLOW
            : op.kind() == Kind.OP
                && op.rule().isEmpty()
                && (role == ShardingRole.OTHER || role == ShardingRole.ELEMENTWISE);
    return hasNoRule && collective.operand().isPresent() && collective.conversion().isPresent();
  }

  @Override
  public List<FaultSite> sites(Outcome outcome) {
    Map<OpInstance, FaultSite> sites = new LinkedHashMap<>();
    for (Collective collective : outcome.collectives()) {
      if (isCauseOf(collective)) {
        OpInstance op = collective.op();
        FaultSite earlier = sites.get(op);
        int value = earlier == null ? collective.value() : earlier.value();
        long bytes = Saturating.add(collective.totalBytes(), earlier == null ? 0 : earlier.bytes());
        Object cause = SourcePositions.likeness(outcome.program(), op, value);
        sites.put(op, new FaultSite(cause, Severity.WARNING, value, Optional.of(op), bytes));
      }
    }
    return List.copyOf(sites.values());
  }

  @Override
  public FaultDescription describe(Outcome outcome, List<FaultSite> fault) {
    FaultSite site = fault.get(0);
    OpInstance op = site.op().orElseThrow();
    String message =
        "%s has no sharding rule, so each device gathers its operands (%s) and runs all of it.%s"
            .formatted(
                ValueNames.of(op),
                FaultDescription.size(site.bytes()),
                FaultDescription.others(fault, "op"));
    String operand = ValueNames.described(outcome.program(), site.value());
    FaultDescription account = new FaultDescription(outcome, message);
    account.fact(
        op, site.value(), "reads " + operand + ", which is " + outcome.of(site.value()) + ".");
    return account
        .origins(site.value())
        .otherwise(
            "An op of your own can get a rule from jax.experimental.custom_partitioning instead.");
  }

  /** No constraint helps, since the op would gather whatever it is given. */
  @Override
  public List<List<Change>> cures(Outcome outcome, List<FaultSite> fault) {
    return Proposals.together(
        fault, site -> List.of(onShards(outcome, site, true), onShards(outcome, site, false)));
  }

  /** Keeps the sharded dimensions that the results have too: all of them, or only the first. */
  private static List<Change> onShards(Outcome outcome, FaultSite site, boolean keepsAll) {
    OpInstance op = site.op().orElseThrow();
    if (op.resultCount() == 0) {
      return List.of();
    }
    int tensors = op.tensorCount();
    Sharding given = outcome.of(site.value());
    RuleBuilder rule = new RuleBuilder(op.op());
    List<Sharding> shardings = new ArrayList<>();
    for (int tensor = 0; tensor < tensors; tensor++) {
      int rank = outcome.shape(op.tensor(tensor)).size();
      shardings.add(Sharding.closed(given.mesh(), Collections.nCopies(rank, Axes.NONE)));
    }
    boolean keptOne = false;
    for (int dimension = 0; dimension < given.rank() && (keepsAll || !keptOne); dimension++) {
      int[] sharers = sharersOf(outcome, site, dimension);
      if (canStaySharded(outcome, site, dimension, sharers)) {
        keptOne = true;
        rule.add(Factor.plain(outcome.shape(site.value()).get(dimension)), sharers);
        for (int tensor = 0; tensor < tensors; tensor++) {
          if (sharers[tensor] != RuleBuilder.ABSENT) {
            shardings.set(tensor, shardings.get(tensor).withAxes(dimension, given.axes(dimension)));
          }
        }
      }
    }
    blockTheRest(outcome, op, shardings, rule);
    return keptOne ? List.of(new Change.MapShards(op, rule.build(), shardings)) : List.of();
  }

  private static boolean canStaySharded(
      Outcome outcome, FaultSite site, int dimension, int[] sharers) {
    Axes axes = outcome.of(site.value()).axes(dimension);
    int firstResult = site.op().orElseThrow().operandCount();
    return !axes.isEmpty()
        && axes.list().stream().noneMatch(Axis::isSubAxis)
        && outcome.shape(site.value()).get(dimension) % axes.shards() == 0
        && Arrays.stream(sharers, firstResult, sharers.length).allMatch(d -> d == dimension);
  }

  /** Returns, for each tensor of the op, the dimension if it seems to have it too. */
  private static int[] sharersOf(Outcome outcome, FaultSite site, int dimension) {
    OpInstance op = site.op().orElseThrow();
    LongList shape = outcome.shape(site.value());
    int[] sharers = new int[op.tensorCount()];
    for (int tensor = 0; tensor < sharers.length; tensor++) {
      int value = op.tensor(tensor);
      LongList own = outcome.shape(value);
      boolean fits = dimension < own.size() && own.get(dimension) == shape.get(dimension);
      boolean isAlike =
          fits
              && (tensor >= op.operandCount()
                  || own.equals(shape)
                  || !outcome.of(value).axes(dimension).isEmpty());
      sharers[tensor] = isAlike ? dimension : RuleBuilder.ABSENT;
    }
    return sharers;
  }

  private static void blockTheRest(
      Outcome outcome, OpInstance op, List<Sharding> shardings, RuleBuilder rule) {
    for (int tensor = 0; tensor < shardings.size(); tensor++) {
      LongList shape = outcome.shape(op.tensor(tensor));
      for (int dimension = 0; dimension < shape.size(); dimension++) {
        if (shardings.get(tensor).axes(dimension).isEmpty()) {
          int[] only = new int[shardings.size()];
          Arrays.fill(only, RuleBuilder.ABSENT);
          only[tensor] = dimension;
          rule.add(Factor.blocked(shape.get(dimension)), only);
        }
      }
    }
  }
}
