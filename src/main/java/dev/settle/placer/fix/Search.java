package dev.settle.placer.fix;

import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Looks for the smallest cure of one zone. It offers a {@link #trial}, is told what the Placer made
 * of it, and offers the next, so that one run of the Placer serves all zones at once.
 */
final class Search {
  /** How often the Placer's own advice is added to a proposal that it refuses. */
  private static final int MOST_AMENDMENTS = 4;

  /** How many smaller sets of edits one zone may try. */
  private static final int MOST_SUBSETS = 3_000;

  private enum Stage {
    /** Tries the edits that the errors suggest, for as long as they are fewer than the proposal. */
    ADVISED,
    /** Tries the zone's proposal, with the Placer's advice if need be. */
    PROPOSING,
    /** Tries the clean slate, to learn whether there is a cure at all. */
    LAST_RESORT,
    /** Takes edits back, first in large runs and then one by one. */
    PRUNING,
    /** Tries every smaller set of edits, the smallest first. */
    ENUMERATING,
    OVER
  }

  private final Zone zone;
  private final Set<Object> unavoidable = new HashSet<>();
  private final List<Change> proposal;
  private Stage stage = Stage.ADVISED;
  private List<Change> trial = List.of();
  private List<Change> best;
  private int amendments;

  // While pruning: the edits that may go, and the run of them that the trial leaves out.
  private List<Change> doubtful = List.of();
  private int runStart;
  private int runLength;

  private Subsets<Change> smaller = new Subsets<>(List.of(), 0);
  private boolean skipsSubsets;

  Search(Zone zone, List<Verdict.Advice> advice) {
    this.zone = zone;
    zone.unavoidable().forEach(change -> unavoidable.add(subject(change)));
    proposal = zone.proposal();
    best = proposal;
    follow(advice);
  }

  /** Returns the edits to try next, or the best ones once the search is over. */
  List<Change> trial() {
    return trial;
  }

  /** Returns the smallest cure so far. An incurable zone gives what cures the most. */
  List<Change> best() {
    return best;
  }

  /** Returns whether it is still open if the zone has a cure at all. */
  boolean seeksCure() {
    return stage == Stage.ADVISED || stage == Stage.PROPOSING || stage == Stage.LAST_RESORT;
  }

  boolean isOver() {
    return stage == Stage.OVER;
  }

  /** Returns whether every smaller set of edits has been tried. */
  boolean isExhaustive() {
    return isOver() && !skipsSubsets;
  }

  /** Moves on from a trial that left no error in the zone. */
  void succeed() {
    best = trial;
    switch (stage) {
      case ADVISED, PROPOSING -> startPruning(1);
      case LAST_RESORT -> startPruning(best.size());
      case PRUNING -> {
        doubtful = doubtfulOf(best);
        prune();
      }
      default -> end();
    }
  }

  /** Moves on from a trial that left errors, for which the Placer has this advice. */
  void fail(List<Verdict.Advice> advice) {
    switch (stage) {
      case ADVISED -> follow(advice);
      case PROPOSING -> amend(advice);
      case LAST_RESORT -> {
        best = trial;
        end();
      }
      case PRUNING -> {
        runStart += runLength;
        prune();
      }
      default -> enumerate();
    }
  }

  /** The proposal counts a function once, so it may move what several calls can keep apart. */
  private void follow(List<Verdict.Advice> advice) {
    trial = amendedBy(advice);
    if (advice.isEmpty() || trial.size() >= proposal.size() || amendments++ == MOST_AMENDMENTS) {
      stage = Stage.PROPOSING;
      amendments = 0;
      trial = proposal;
    }
  }

  private void amend(List<Verdict.Advice> advice) {
    if (advice.isEmpty() || amendments++ == MOST_AMENDMENTS) {
      stage = Stage.LAST_RESORT;
      trial = zone.cleanSlate();
    } else {
      trial = amendedBy(advice);
    }
  }

  private List<Change> amendedBy(List<Verdict.Advice> advice) {
    Map<Object, Change> amended = new LinkedHashMap<>();
    Stream.concat(trial.stream(), advice.stream().map(Verdict.Advice::toChange))
        .forEach(change -> amended.put(subject(change), change));
    return List.copyOf(amended.values());
  }

  private void startPruning(int firstRunLength) {
    stage = Stage.PRUNING;
    doubtful = doubtfulOf(best);
    runLength = Math.max(1, firstRunLength / 2);
    prune();
  }

  private List<Change> doubtfulOf(List<Change> changes) {
    return changes.stream().filter(change -> !unavoidable.contains(subject(change))).toList();
  }

  private void prune() {
    if (runStart >= doubtful.size() && runLength > 1) {
      runStart = 0;
      runLength /= 2;
    }
    // With no edit at all the zone has an error, so a lone edit needs no trial.
    if (runStart >= doubtful.size() || best.size() == 1) {
      startEnumerating();
      return;
    }
    int runEnd = Math.min(doubtful.size(), runStart + runLength);
    Set<Change> leftOut = Set.copyOf(doubtful.subList(runStart, runEnd));
    trial = best.stream().filter(change -> !leftOut.contains(change)).toList();
  }

  private void startEnumerating() {
    stage = Stage.ENUMERATING;
    int mostChoices = best.size() - unavoidable.size() - 1;
    if (mostChoices < 0 || best.size() == 1) {
      end();
    } else {
      List<Change> choices = zone.choices();
      int affordable = Subsets.largestWithin(choices.size(), MOST_SUBSETS);
      skipsSubsets = affordable < Math.min(mostChoices, choices.size());
      smaller = new Subsets<>(choices, Math.min(mostChoices, affordable));
      enumerate();
    }
  }

  private void enumerate() {
    while (smaller.hasNext()) {
      List<Change> changes = new ArrayList<>(smaller.next());
      if (changes.stream().map(Search::subject).distinct().count() == changes.size()) {
        changes.addAll(zone.unavoidable());
        trial = changes;
        return;
      }
    }
    end();
  }

  private void end() {
    stage = Stage.OVER;
    trial = best;
  }

  private record TieSubject(Node node, String target) {}

  /** Returns a key that is equal for changes of which a cure can have only one. */
  private static Object subject(Change change) {
    if (change instanceof Change.Tie tie) {
      return new TieSubject(tie.node(), tie.target());
    }
    return change instanceof Change.Request request ? request.node() : change;
  }
}
