package dev.settle.sharding.check;

import static java.util.stream.Collectors.toCollection;

import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.sharding.check.faults.Change;
import dev.settle.sharding.check.faults.Detector;
import dev.settle.sharding.check.faults.FaultDescription;
import dev.settle.sharding.check.faults.FaultSite;
import dev.settle.sharding.check.faults.Outcome;
import dev.settle.sharding.support.Saturating;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Tries cures by propagating again, within a budget that all findings of a check share. */
final class CureTrials {
  /** No finding gets more, however small the program. */
  private static final int MOST_FOR_ONE = 24;

  /** A cure that leaves more than this share of the waste is not worth the edit. */
  private static final double MOST_LEFT = 0.9;

  /** A trial of a tiny program costs as much as one of this many ops. */
  private static final int LEAST_OPS = 200;

  /**
   * What the trials for one fault showed.
   *
   * @param tried how many cures were tried
   * @param untried the first cure that the budget had no room for
   */
  record Verdict(Optional<Cure> cure, int tried, Optional<List<Change>> untried) {}

  /**
   * One cure that helps.
   *
   * @param left what the fault still wastes, with all that the cure adds to faults of any kind
   * @param cost the bytes by which cures that leave as much are compared
   */
  private record Trial(List<Change> changes, Outcome outcome, long left, long cost) {}

  private static final Comparator<Trial> BEST_FIRST =
      Comparator.comparingLong(Trial::left)
          .thenComparingLong(Trial::cost)
          .thenComparingInt(trial -> trial.changes().size());

  private final Outcome before;
  private final Map<Detector, List<FaultSite>> sites;
  private long remaining;

  CureTrials(Outcome before, Map<Detector, List<FaultSite>> sites, long trialOps) {
    this.before = before;
    this.sites = sites;
    remaining = trialOps / Math.max(LEAST_OPS, before.program().ops().size());
  }

  /** Tries a fault's cures, and leaves an equal share of the budget for each of those waiting. */
  Verdict judge(Detector detector, List<FaultSite> fault, int waiting) {
    List<List<Change>> cures =
        detector.cures(before, fault).stream().filter(cure -> !cure.isEmpty()).distinct().toList();
    long share = Math.min(MOST_FOR_ONE, -Math.floorDiv(-remaining, waiting + 1));
    int tried = (int) Math.min(share, cures.size());
    remaining -= tried;
    Optional<Cure> best =
        cures.stream()
            .limit(tried)
            .map(changes -> run(detector, fault, changes))
            .filter(trial -> trial.left() <= MOST_LEFT * (double) waste(fault))
            .min(BEST_FIRST)
            .map(this::cureOf);
    return new Verdict(best, tried, cures.stream().skip(tried).findFirst());
  }

  private Trial run(Detector detector, List<FaultSite> fault, List<Change> changes) {
    Outcome after = before.after(changes);
    boolean isGrave = fault.stream().anyMatch(site -> site.severity() != Severity.NOTE);
    long left = 0;
    for (Map.Entry<Detector, List<FaultSite>> kind : sites.entrySet()) {
      if (kind.getKey().equals(detector)) {
        left += remainder(fault, kind.getValue(), detector.sites(after), isGrave);
      } else if (!kind.getKey().isSlow()) {
        left +=
            Math.max(0, waste(grave(kind.getKey().sites(after))) - waste(grave(kind.getValue())));
      }
    }
    boolean isAboutMemory =
        detector.code() == Code.OUT_OF_MEMORY || detector.code() == Code.LARGE_REPLICATED;
    long cost = Saturating.add(after.traffic(), isAboutMemory ? after.peak().bytes() : 0);
    // A note is about traffic alone, so its cure must lower that.
    boolean isFutile = !isGrave && after.traffic() >= before.traffic();
    return new Trial(changes, after, isFutile ? Long.MAX_VALUE : left, cost);
  }

  /** Returns what is wasted at the fault's own sites, and at those that the cure brought about. */
  private static long remainder(
      List<FaultSite> fault, List<FaultSite> was, List<FaultSite> is, boolean isGrave) {
    Set<Object> others = was.stream().map(FaultSite::cause).collect(toCollection(HashSet::new));
    others.remove(fault.get(0).cause());
    List<FaultSite> left = is.stream().filter(site -> !others.contains(site.cause())).toList();
    return waste(isGrave ? grave(left) : left);
  }

  private static List<FaultSite> grave(List<FaultSite> all) {
    return all.stream().filter(site -> site.severity() != Severity.NOTE).toList();
  }

  /** Counts a byte more for each site, so that only the end of all of them gives zero. */
  private static long waste(List<FaultSite> all) {
    return Math.min(FaultDescription.bytes(all), Long.MAX_VALUE / 16) + all.size();
  }

  private Cure cureOf(Trial trial) {
    return new Cure(
        trial.changes().stream()
            .map(change -> PythonAdvice.editOf(before.program(), change))
            .toList(),
        trial.left() == 0,
        new Cure.Effect(before.traffic(), trial.outcome().traffic()),
        new Cure.Effect(before.peak().bytes(), trial.outcome().peak().bytes()));
  }
}
