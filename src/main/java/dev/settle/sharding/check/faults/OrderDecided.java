package dev.settle.sharding.check.faults;

import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.placer.Diagnostics;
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
 * Finds the values that only the order of ops decides. If the rivals also meet at an op, {@link
 * Conflicts} has the finding.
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
  public List<Site> sites(Outcome outcome) {
    if (outcome.program().ops().size() > MOST_OPS) {
      return List.of();
    }
    BitSet covered = DisplacedBatch.displaced(outcome);
    for (Site conflict : new Conflicts().sites(outcome)) {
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
    List<Site> sites = new ArrayList<>();
    for (Contest contest : outcome.contests()) {
      int[] decided = Outcome.decidedBy(contest);
      int value = contest.value();
      if (outcome.isStored(value) && IntStream.of(decided).noneMatch(covered::get)) {
        long bytes = IntStream.of(decided).mapToLong(moved::get).sum();
        Severity severity = bytes > 0 ? Severity.WARNING : Severity.NOTE;
        Object cause = List.of(Places.likeness(program, value), contest.other().axes());
        sites.add(new Site(cause, severity, value, Optional.empty(), bytes));
      }
    }
    return sites;
  }

  private static Contest contestAt(Outcome outcome, Site site) {
    return outcome.contestOver(site.value()).orElseThrow();
  }

  @Override
  public Account describe(Outcome outcome, List<Site> fault) {
    Contest contest = contestAt(outcome, fault.get(0));
    int decided = fault.stream().mapToInt(site -> contestAt(outcome, site).decided().size()).sum();
    String message =
        "Annotations compete for %s, and only the order of ops decides the sharding of %s."
            .formatted(ValueNames.described(contest.row()), Diagnostics.count(decided, "value"));
    return new Account(outcome, message).contest(contest).origins(contest.value());
  }

  @Override
  public List<List<Change>> cures(Outcome outcome, List<Site> fault) {
    Proposals proposals = new Proposals(outcome);
    return Proposals.together(
        fault,
        site ->
            List.of(
                proposals.annotate(site.value(), contestAt(outcome, site).sharding()),
                proposals.annotate(site.value(), contestAt(outcome, site).other())));
  }
}
