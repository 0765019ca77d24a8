package dev.settle.placer.repair;

import dev.settle.placer.Edit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Looks for the smallest cure of one component. It offers a {@link #trial}, is told what the Placer
 * made of it, and offers the next, so that one run of the Placer serves all components at once.
 */
final class RepairSearch {
  /** How often the Placer's own advice is added to a proposal that it refuses. */
  private static final int MOST_AMENDMENTS = 4;

  private enum Stage {
    /** Tries the edits that the errors suggest, for as long as they are fewer than the proposal. */
    ADVISED,
    /** Tries the component's proposal, with the Placer's advice if need be. */
    PROPOSING,
    /** Tries the full reset, to learn whether there is a cure at all. */
    LAST_RESORT,
    /** Takes edits back, first in large runs and then one by one. */
    PRUNING,
    /** Tries every smaller set of edits, the smallest first. */
    ENUMERATING,
    OVER
  }

  private final Component component;
  private final Set<Object> unavoidable = new HashSet<>();
  private final List<Edit> proposal;
  private final int mostTrials;
  private boolean hasCure;
  private Stage stage = Stage.ADVISED;
  private List<Edit> trial = List.of();
  private List<Edit> best;
  private int amendments;

  // While pruning: the edits that may go, and the run of them that the trial leaves out.
  private List<Edit> removable = List.of();
  private int runStart;
  private int runLength;

  private Subsets<Edit> smaller = new Subsets<>(List.of(), 0);
  private boolean skipsSubsets;

  /** A stage that would take more than {@code mostTrials} is skipped, since it could not end. */
  RepairSearch(Component component, List<Edit> advice, int mostTrials) {
    this.mostTrials = mostTrials;
    this.component = component;
    component.unavoidable().forEach(edit -> unavoidable.add(subject(edit)));
    proposal = component.proposal();
    best = proposal;
    follow(advice);
  }

  /** Returns the edits to try next, or the best ones once the search is over. */
  List<Edit> trial() {
    return trial;
  }

  /** Returns the smallest cure so far. An incurable component gives what cures the most. */
  List<Edit> best() {
    return best;
  }

  /** Returns whether it is still open if the component has a cure at all. */
  boolean seeksCure() {
    return stage == Stage.ADVISED || stage == Stage.PROPOSING || stage == Stage.LAST_RESORT;
  }

  boolean hasCure() {
    return hasCure;
  }

  boolean isOver() {
    return stage == Stage.OVER;
  }

  /** Returns whether every smaller set of edits has been tried. */
  boolean isExhaustive() {
    return isOver() && !skipsSubsets;
  }

  /** Moves on from a trial that left no error in the component. */
  void succeed() {
    best = trial;
    hasCure = true;
    switch (stage) {
      case ADVISED, PROPOSING -> startPruning(1);
      case LAST_RESORT -> startPruning(best.size());
      case PRUNING -> {
        removable = removableOf(best);
        prune();
      }
      default -> end();
    }
  }

  /** Moves on from a trial that left errors, for which the Placer has this advice. */
  void fail(List<Edit> advice) {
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

  /** Advice is tried first, since the proposal forces one device on all the calls of a function. */
  private void follow(List<Edit> advice) {
    trial = amendedBy(advice);
    if (advice.isEmpty() || trial.size() >= proposal.size() || amendments++ == MOST_AMENDMENTS) {
      stage = Stage.PROPOSING;
      amendments = 0;
      trial = proposal;
    }
  }

  private void amend(List<Edit> advice) {
    if (advice.isEmpty() || amendments++ == MOST_AMENDMENTS) {
      stage = Stage.LAST_RESORT;
      trial = component.fullReset();
    } else {
      trial = amendedBy(advice);
    }
  }

  private List<Edit> amendedBy(List<Edit> advice) {
    Map<Object, Edit> amended = new LinkedHashMap<>();
    Stream.concat(trial.stream(), advice.stream())
        .forEach(edit -> amended.put(subject(edit), edit));
    return List.copyOf(amended.values());
  }

  private void startPruning(int firstRunLength) {
    stage = Stage.PRUNING;
    removable = removableOf(best);
    runLength = Math.max(1, firstRunLength / 2);
    prune();
  }

  private List<Edit> removableOf(List<Edit> edits) {
    return edits.stream().filter(edit -> !unavoidable.contains(subject(edit))).toList();
  }

  private void prune() {
    if (runStart >= removable.size() && runLength > 1) {
      runStart = 0;
      runLength /= 2;
    }
    // With no edit at all the component has an error, so a lone edit needs no trial.
    boolean isTooLong = removable.size() / runLength > mostTrials;
    if (runStart >= removable.size() || best.size() == 1 || isTooLong) {
      startEnumerating();
      return;
    }
    int runEnd = Math.min(removable.size(), runStart + runLength);
    Set<Edit> leftOut = Set.copyOf(removable.subList(runStart, runEnd));
    trial = best.stream().filter(edit -> !leftOut.contains(edit)).toList();
  }

  private void startEnumerating() {
    stage = Stage.ENUMERATING;
    int mostChoices = best.size() - unavoidable.size() - 1;
    if (mostChoices < 0 || best.size() == 1) {
      end();
    } else {
      List<Edit> choices = component.choices();
      int affordable = Subsets.largestWithin(choices.size(), mostTrials);
      skipsSubsets = affordable < Math.min(mostChoices, choices.size());
      smaller = new Subsets<>(choices, Math.min(mostChoices, affordable));
      enumerate();
    }
  }

  private void enumerate() {
    while (smaller.hasNext()) {
      List<Edit> edits = new ArrayList<>(smaller.next());
      if (edits.stream().map(RepairSearch::subject).distinct().count() == edits.size()) {
        edits.addAll(component.unavoidable());
        trial = edits;
        return;
      }
    }
    end();
  }

  private void end() {
    stage = Stage.OVER;
    trial = best;
  }

  /** Returns a key that is equal for edits of which a cure can have only one. */
  private static Object subject(Edit edit) {
    return edit instanceof Edit.SetDevice ? List.of(edit.function(), edit.node()) : edit;
  }
}
