package dev.settle.sharding.check.faults;

import dev.settle.io.Plurals;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.sharding.cost.Collective;
import dev.settle.sharding.order.Contest;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.source.ValueNames;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.map.mutable.primitive.IntLongHashMap;

/**
 * Finds the values whose sharding depends on the order of ops. If the competing annotations also
 * meet at an op, {@link Conflicts} reports them instead.
 */
final class OrderDecided implements Detector {
  /** Beyond this many ops, trying other orders takes longer than all the rest of a check. */
  private static final int MOST_OPS = 20_000;

  @Override
  public Code code() {
    return Code.COMPETING_ANNOTATIONS;
  }

  @Override
  public boolean isSlow() {
    return true;
  }

  @Override
  public List<FaultSite> sites(Outcome outcome) {
    if (outcome.program().ops().size() > MOST_OPS) {
      return List.of();
    }
    BitSet covered = DisplacedBatch.displaced(outcome);
    for (FaultSite conflict : new Conflicts().sites(outcome)) {
      OpInstance op = conflict.op().orElseThrow();
      IntStream.range(0, op.tensorCount()).map(op::tensor).forEach(covered::set);
    }
    IntLongHashMap moved = new IntLongHashMap();
    for (Collective collective : outcome.collectives()) {
      if (collective.conversion().isPresent() && !outcome.batch().isWeight(collective.value())) {
        moved.addToValue(collective.value(), collective.totalBytes());
      }
    }
    Program program = outcome.program();
    List<FaultSite> sites = new ArrayList<>();
    for (Contest contest : outcome.contests()) {
      int[] decided = Outcome.decidedBy(contest);
      int value = contest.value();
      if (outcome.isStored(value) && IntStream.of(decided).noneMatch(covered::get)) {
        long bytes = IntStream.of(decided).mapToLong(moved::get).sum();
        Severity severity = bytes > 0 ? Severity.WARNING : Severity.NOTE;
        Object cause = List.of(SourcePositions.likeness(program, value), contest.other().axes());
        sites.add(new FaultSite(cause, severity, value, Optional.empty(), bytes));
      }
    }
    return sites;
  }

  private static Contest contestAt(Outcome outcome, FaultSite site) {
    return outcome.contestOver(site.value()).orElseThrow();
  }

  @Override
  public FaultDescription describe(Outcome outcome, List<FaultSite> fault) {
    Contest contest = contestAt(outcome, fault.get(0));
    int decided = fault.stream().mapToInt(site -> contestAt(outcome, site).decided().size()).sum();
    String message =
        "Annotations compete for %s, and only the order of ops decides the sharding of %s."
            .formatted(ValueNames.described(contest.row()), Plurals.count(decided, "value"));
    return new FaultDescription(outcome, message).contest(contest).origins(contest.value());
  }

  @Override
  public List<List<Change>> cures(Outcome outcome, List<FaultSite> fault) {
    Proposals proposals = new Proposals(outcome);
    return Proposals.together(
        fault,
        site ->
            List.of(
                proposals.annotate(site.value(), contestAt(outcome, site).sharding()),
                proposals.annotate(site.value(), contestAt(outcome, site).other())));
  }
}
