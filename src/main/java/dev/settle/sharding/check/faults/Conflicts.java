package dev.settle.sharding.check.faults;

import dev.settle.graph.sharding.ShardingRule;
import dev.settle.graph.sharding.ShardingRules;
import dev.settle.lattice.sharding.Axes;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.sharding.cost.Collective;
import dev.settle.sharding.order.Contest;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.OpInstance.Kind;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.source.ValueNames;
import dev.settle.sharding.support.Saturating;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Finds the ops at which the axes of two annotations meet and disagree, so that data moves. A
 * constraint or a result that asks for another sharding is a conversion that the user wants.
 */
final class Conflicts implements Detector {
  /** Two operands of an op, by position, that disagree. */
  private record Rivals(int first, int second) {}

  @Override
  public Code code() {
    return Code.COMPETING_ANNOTATIONS;
  }

  @Override
  public List<FaultSite> sites(Outcome outcome) {
    Map<OpInstance, Long> traffic = new LinkedHashMap<>();
    for (Collective collective : outcome.collectives()) {
      if (collective.conversion().isPresent() && collective.op().rule().isPresent()) {
        traffic.merge(collective.op(), collective.totalBytes(), Saturating::add);
      }
    }
    BitSet displaced = DisplacedBatch.displaced(outcome);
    List<FaultSite> sites = new ArrayList<>();
    traffic.forEach(
        (op, bytes) ->
            rivalsAt(outcome, op)
                .filter(rivals -> !displaced.get(op.operand(rivals.first())))
                .filter(rivals -> !displaced.get(op.operand(rivals.second())))
                .ifPresent(rivals -> sites.add(site(outcome, op, rivals, bytes))));
    return sites;
  }

  private static FaultSite site(Outcome outcome, OpInstance op, Rivals rivals, long bytes) {
    int first = op.operand(rivals.first());
    List<Axes> second = outcome.of(op.operand(rivals.second())).axes();
    Optional<Contest> contest = contestAt(outcome, op);
    Program program = outcome.program();
    Object cause =
        contest.isPresent()
            ? SourcePositions.likeness(program, contest.get().value())
            : List.of(
                SourcePositions.likeness(program, op, first), outcome.of(first).axes(), second);
    // Weights that are sharded along two axes meet other axes at their products by design.
    boolean isUsual = Batch.isProduct(op) && contest.isEmpty();
    return new FaultSite(
        cause, isUsual ? Severity.NOTE : Severity.WARNING, first, Optional.of(op), bytes);
  }

  private static Optional<Contest> contestAt(Outcome outcome, OpInstance op) {
    return IntStream.range(0, op.tensorCount())
        .mapToObj(tensor -> outcome.contestOver(op.tensor(tensor)))
        .flatMap(Optional::stream)
        .findFirst();
  }

  private static Optional<Rivals> rivalsAt(Outcome outcome, OpInstance op) {
    // Comparing each operand with the first sharded one keeps a wide op linear.
    int first = 0;
    while (first < op.operandCount() && outcome.of(op.operand(first)).isReplicated()) {
      first++;
    }
    for (int second = first + 1; second < op.operandCount(); second++) {
      Rivals rivals = new Rivals(first, second);
      if (disagree(outcome, op, rivals)) {
        return Optional.of(rivals);
      }
    }
    return Optional.empty();
  }

  /**
   * They do if one factor has different axes or, where the op is elementwise, two share an axis.
   */
  private static boolean disagree(Outcome outcome, OpInstance op, Rivals rivals) {
    ShardingRule rule = op.rule().orElseThrow();
    Sharding first = outcome.of(op.operand(rivals.first()));
    Sharding second = outcome.of(op.operand(rivals.second()));
    boolean isElementwise = op.kind() == Kind.EDGE || ShardingRules.role(op.op()).isElementwise();
    for (int left = 0; left < first.rank(); left++) {
      for (int right = 0; right < second.rank(); right++) {
        Axes axes = second.axes(right);
        boolean clashes =
            rule.factorAt(rivals.first(), left, 0) == rule.factorAt(rivals.second(), right, 0)
                ? first.axes(left).commonExtension(axes).isEmpty()
                : isElementwise && first.axes(left).list().stream().anyMatch(axes::conflictsWith);
        if (clashes) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public FaultDescription describe(Outcome outcome, List<FaultSite> fault) {
    FaultSite site = fault.get(0);
    OpInstance op = site.op().orElseThrow();
    int first = site.value();
    int second = op.operand(rivalsAt(outcome, op).orElseThrow().second());
    Program program = outcome.program();
    String message =
        "Two annotations compete at %s, so the devices exchange %s.%s"
            .formatted(
                ValueNames.of(op),
                FaultDescription.size(site.bytes()),
                FaultDescription.others(fault, "op"));
    String reads =
        "reads %s as %s and %s as %s."
            .formatted(
                ValueNames.described(program, first),
                outcome.of(first),
                ValueNames.described(program, second),
                outcome.of(second));
    FaultDescription account = new FaultDescription(outcome, message).fact(op, first, reads);
    account.origins(first).origins(second);
    contestAt(outcome, op).ifPresent(account::contest);
    return account;
  }

  @Override
  public List<List<Change>> cures(Outcome outcome, List<FaultSite> fault) {
    return Proposals.together(fault, site -> curesAt(outcome, site));
  }

  /** Either operand gives way: by a constraint of its own, or at the annotation that it follows. */
  private static List<List<Change>> curesAt(Outcome outcome, FaultSite site) {
    OpInstance op = site.op().orElseThrow();
    Rivals rivals = rivalsAt(outcome, op).orElseThrow();
    Proposals proposals = new Proposals(outcome);
    int first = op.operand(rivals.first());
    int second = op.operand(rivals.second());
    Sharding likeSecond = following(outcome, op, rivals.first(), rivals.second());
    Sharding likeFirst = following(outcome, op, rivals.second(), rivals.first());
    return List.of(
        proposals.redirect(second, likeFirst),
        proposals.redirect(first, likeSecond),
        proposals.annotate(second, likeFirst),
        proposals.annotate(first, likeSecond));
  }

  /** Returns an operand's sharding with the axes of another in the dimensions that they share. */
  private static Sharding following(Outcome outcome, OpInstance op, int operand, int leader) {
    ShardingRule rule = op.rule().orElseThrow();
    Sharding sharding = outcome.of(op.operand(operand));
    for (int dimension = 0; dimension < sharding.rank(); dimension++) {
      int shared = rule.dimensionOf(leader, rule.factorAt(operand, dimension, 0));
      if (shared >= 0) {
        sharding =
            Proposals.moved(sharding, dimension, outcome.of(op.operand(leader)).axes(shared));
      }
    }
    return sharding;
  }
}
