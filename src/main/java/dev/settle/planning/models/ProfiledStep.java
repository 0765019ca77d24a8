package dev.settle.planning.models;

import dev.settle.graph.Value;
import dev.settle.placer.Placement;
import dev.settle.planning.profile.Measure;
import dev.settle.planning.profile.Profile;
import dev.settle.planning.profile.ProfileMatch;
import dev.settle.planning.profile.RecordedOutput;
import dev.settle.tensorflow.Node;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;

/**
 * The step that a profile recorded, and the one to plan. They differ only where the user asks for
 * other input shapes than the profile shows. Both give their tasks the same numbers.
 */
final class ProfiledStep {
  final StepGraph recorded;
  final StepGraph planned;
  final ProfileMatch match;

  /** Whether the model leaves the batch size open, and neither profile nor user gives it. */
  final boolean hidesBatch;

  ProfiledStep(Placement placement, Step step, Path file) {
    Profile profile = new Profile(file);
    StepGraph asked = new StepGraph(placement, step, Map.of());
    ProfileMatch first = new ProfileMatch(profile, ProfiledOps.of(asked));
    Map<Value, ImmutableLongList> fed = recordedInputs(asked, first);
    OptionalLong batch = fed.isEmpty() ? recordedBatch(asked, first) : OptionalLong.empty();
    boolean isSized = step.batch().isPresent() || !step.shapes().isEmpty();
    boolean showsShapes = !fed.isEmpty() || batch.isPresent();
    hidesBatch = asked.inputs.batch().isPresent() && !showsShapes && !isSized;
    if (!showsShapes) {
      recorded = asked;
      planned = asked;
      match = first;
      return;
    }
    Map<Value, ImmutableLongList> shapes = new HashMap<>(asked.inputs.given);
    shapes.putAll(fed);
    Step unsized = new Step(step.signature(), step.fetches(), batch, new TreeMap<>());
    recorded = new StepGraph(placement, unsized, shapes);
    planned = isSized ? new StepGraph(placement, step, fed) : recorded;
    match = new ProfileMatch(profile, ProfiledOps.of(recorded));
  }

  /** Returns whether the planned inputs have other shapes than the recorded ones. */
  boolean isResized() {
    return !planned.inputs.bound.equals(recorded.inputs.bound);
  }

  /** Returns sentences for a person about what was taken from the profile. */
  List<String> notes() {
    List<String> notes = new ArrayList<>(match.notes());
    if (isResized()) {
      OptionalLong batch = recorded.inputs.batch();
      boolean isOtherBatch = batch.isPresent() && !batch.equals(planned.inputs.batch());
      String inputs = isOtherBatch ? "a batch of " + batch.getAsLong() : "other input shapes";
      notes.add("The profile is of " + inputs + "; its times are scaled as shapes predict.");
    }
    return notes;
  }

  /** A session records what it is fed. Returns the shapes that the model leaves open. */
  private static Map<Value, ImmutableLongList> recordedInputs(StepGraph step, ProfileMatch match) {
    Map<Value, ImmutableLongList> shapes = new HashMap<>();
    BodyInstance main = step.expansion.copies.get(0);
    for (Value input : step.endpoints.inputs().values()) {
      for (RecordedOutput output : outputs(match, main.task(Node.of(input.owner())))) {
        if (output.port() == input.index() && InputShapes.canBind(input, output.shape())) {
          shapes.put(input, output.shape());
        }
      }
    }
    return shapes;
  }

  /**
   * A trace has only the outputs that ops allocate. The first dimension of each suggests a batch
   * size, and the one with the most bytes behind it wins.
   */
  private static OptionalLong recordedBatch(StepGraph step, ProfileMatch match) {
    if (step.inputs.batch().isEmpty()) {
      return OptionalLong.empty();
    }
    Map<Long, Double> votes = new TreeMap<>();
    for (int task : step.tasks) {
      List<RecordedOutput> outputs = outputs(match, task);
      NodeInstance instance = step.expansion.instances.get(task);
      if (!outputs.isEmpty() && instance.outputCount() > 0 && !Work.isFree(instance.node())) {
        RecordedOutput output = outputs.get(0);
        suggestedBatch(step, instance, output.shape())
            .ifPresent(size -> votes.merge(size, output.bytes(), Double::sum));
      }
    }
    return votes.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(vote -> OptionalLong.of(vote.getKey()))
        .orElse(OptionalLong.empty());
  }

  private static OptionalLong suggestedBatch(
      StepGraph step, NodeInstance instance, ImmutableLongList recorded) {
    Extent inferred = step.extents.outputs(instance).get(0);
    if (!inferred.isKnown()
        || recorded.isEmpty()
        || recorded.size() != inferred.shape().size()
        || !InputShapes.isFirstOpen(instance.output(0))) {
      return OptionalLong.empty();
    }
    long batch = step.inputs.batch().orElseThrow();
    // A dimension may be the batch times a length, and a guessed length would mislead.
    boolean isComparable = inferred.dimension(0) == batch || step.inputs.assumed.isEmpty();
    double size = (double) recorded.get(0) * batch / inferred.dimension(0);
    return isComparable && size >= 1 && size == Math.rint(size) && Double.isFinite(size)
        ? OptionalLong.of((long) size)
        : OptionalLong.empty();
  }

  private static List<RecordedOutput> outputs(ProfileMatch match, int task) {
    return match.measure(task).map(Measure::outputs).orElse(List.of());
  }
}
