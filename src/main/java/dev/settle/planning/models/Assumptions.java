package dev.settle.planning.models;

import static dev.settle.planning.models.InputShapes.ASSUMED_LENGTH;

import dev.settle.graph.InputException;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What is not known about a step, and what was taken in its place. */
final class Assumptions {
  /** The number of ops with an output or a variable whose shape is not known. */
  final int unknownShapes;

  /** The tasks, as the problem numbers them, that hold a variable or a table of unknown size. */
  final Set<Integer> unsized = new HashSet<>();

  /** A sentence for each kind of guess. */
  final List<String> guesses = new ArrayList<>();

  /** A sentence for each other thing that a reader should know. */
  final List<String> remarks = new ArrayList<>();

  /**
   * Goes through the step's tasks.
   *
   * @throws InputException if nothing at all can be said of the cost of one
   */
  Assumptions(Model model, StepGraph step, Costs costs) {
    int unknown = 0;
    int guessedTensors = 0;
    int strings = 0;
    int iterators = 0;
    boolean guessesInputs = false;
    Set<Node> loops = new HashSet<>();
    List<NodeInstance> opaque = new ArrayList<>();
    for (int index = 0; index < step.tasks.length; index++) {
      int task = step.tasks[index];
      NodeInstance instance = step.expansion.instances.get(task);
      boolean isHeldKnown = step.extents.held(task).isKnown();
      boolean areOutputsKnown = instance.isBoundary() || costs.knowsShapes(task);
      unknown += isHeldKnown && areOutputsKnown ? 0 : 1;
      if (!isHeldKnown) {
        unsized.add(index);
      }
      if (!step.pruning.runs(task) || costs.isMeasured(task)) {
        continue;
      }
      guessedTensors += areOutputsKnown ? 0 : 1;
      guessesInputs |= !instance.isBoundary() && !Work.isFree(instance.node());
      strings += Extents.makesStrings(instance) ? 1 : 0;
      iterators += instance.node().type().startsWith("IteratorGetNext") ? 1 : 0;
      if (step.expansion.loops.isAssumed(instance)) {
        loops.add(instance.node());
      }
      if (OpaqueOps.isOpaque(instance)) {
        opaque.add(instance);
      }
    }
    if (!opaque.isEmpty()) {
      throw new InputException(model.path(), refusal(opaque, costs.isProfiled()));
    }
    unknownShapes = unknown;
    if (guessesInputs && !step.inputs.assumed.isEmpty()) {
      guesses.add(
          "Open dimensions other than the batch count as %d; give the real ones, as in --shape %s."
              .formatted(ASSUMED_LENGTH, String.join(" --shape ", step.inputs.assumed)));
    }
    guess(guessedTensors, "Outputs of unknown shape count as large as the step's largest tensor");
    if (guessedTensors > 0 && !step.inputs.unranked().isEmpty()) {
      remarks.add(
          "The file gives no shape for some inputs; use --shape, and %s."
              .formatted(Endpoints.choose(step.inputs.unranked())));
    }
    guess(unsized.size(), "Variables and tables of unknown size are missing from the memory");
    guess(strings, "Ops that make strings count " + ASSUMED_LENGTH + " bytes for each");
    if (guessesInputs) {
      guess(loops.size(), "Loops of unknown length count as " + ASSUMED_LENGTH + " iterations");
      if (step.expansion.hasBranches(step.pruning)) {
        remarks.add("Every branch of a conditional counts as taken.");
      }
    }
    if (iterators > 0) {
      remarks.add("The input pipeline is taken to have each batch ready.");
    }
  }

  private void guess(int count, String what) {
    if (count > 0) {
      guesses.add(what + ": " + count + ".");
    }
  }

  private static String refusal(List<NodeInstance> opaque, boolean isProfiled) {
    NodeInstance first = opaque.get(0);
    String others = opaque.size() == 1 ? "" : " (and " + (opaque.size() - 1) + " more)";
    String wayOn =
        isProfiled
            ? "the profile has no time for it; record a profile of this step"
            : "it needs a profile; record one, and give it with --profile";
    return "cannot cost node %s%s: the graph does not show what its %s op runs, and %s"
        .formatted(first.name(), others, first.node().type(), wayOn);
  }
}
