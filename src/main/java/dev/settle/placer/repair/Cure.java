package dev.settle.placer.repair;

import dev.settle.placer.Cluster;
import dev.settle.placer.Edit;
import dev.settle.placer.Journal;
import dev.settle.placer.Placer;
import dev.settle.placer.PlacerOptions;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.SavedObject;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The edits that remove every error that edits can remove. They are applied through a journal. */
public final class Cure {
  /** Curing one error can reveal another, as in the body of a call. */
  private static final int MOST_PASSES = 8;

  private final Model model;
  private final Cluster cluster;
  private final PlacerOptions options;
  private final Judge judge;
  private final Journal journal;
  private final RemainingErrors before;
  private final Map<SavedObject, Node> followedVariables;
  private @Nullable Decomposition parts;
  private boolean isExhaustive = true;

  private Cure(Model model, Cluster cluster, PlacerOptions options, Judge judge, Journal journal) {
    this.model = model;
    this.cluster = cluster;
    this.options = options;
    this.judge = judge;
    this.journal = journal;
    dropDanglingTies();
    before = evaluate();
    TargetDevices targets = new TargetDevices(cluster);
    RemainingErrors after = before.blamed().isEmpty() ? before : search(targets);
    followedVariables = new ObjectGraphRepair(model, journal, targets, after).repair();
  }

  /**
   * Edits the model. The object graph also follows the variables that the journal moved earlier.
   *
   * @param options the client and what to make of custom ops; soft placement plays no part
   */
  public static Cure apply(
      Model model, Cluster cluster, PlacerOptions options, Judge judge, Journal journal) {
    return new Cure(model, cluster, options, judge, journal);
  }

  /** Returns whether every smaller set of edits was tried. */
  public boolean isExhaustive() {
    return isExhaustive;
  }

  /** Returns the errors that the search started from. */
  RemainingErrors before() {
    return before;
  }

  /** Returns a key that is equal for the nodes whose edits may depend on each other. */
  Object componentOf(Node node) {
    return parts().componentOf(node);
  }

  /** An object that follows a variable belongs to its component, and any other stands alone. */
  Object componentOf(Edit edit) {
    if (edit instanceof Edit.SetObjectDevice set) {
      SavedObject object = model.savedObjects().get(set.index());
      Node variable = followedVariables.get(object);
      return variable == null ? object : componentOf(variable);
    }
    return edit.nodeIn(model).map(this::componentOf).orElse(edit);
  }

  private Decomposition parts() {
    if (parts == null) {
      parts = new Decomposition(model);
    }
    return parts;
  }

  private void dropDanglingTies() {
    for (Body body : model.bodies()) {
      for (Node node : body.nodes()) {
        node.danglingColocations().forEach(target -> journal.dropColocation(node, target));
      }
    }
  }

  private RemainingErrors evaluate() {
    return new RemainingErrors(Placer.placeStrictly(model, cluster, options), judge);
  }

  private RemainingErrors search(TargetDevices targets) {
    Trials trials = new Trials(model, parts(), targets, this::evaluate);
    RemainingErrors remaining = before;
    for (int pass = 0; pass < MOST_PASSES && !remaining.blamed().isEmpty(); pass++) {
      List<Edit> edits = trials.cure(remaining);
      if (edits.isEmpty()) {
        break;
      }
      edits.forEach(journal::apply);
      remaining = evaluate();
    }
    isExhaustive = trials.isExhaustive();
    return remaining;
  }
}
