package dev.settle.planning.profile;

import dev.settle.graph.InputException;
import dev.settle.planning.profile.Attribution.Unmatched;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.list.primitive.IntList;

/** The time of each op of a model in one step of a profile. */
public final class ProfileMatch {
  /** A profile with less of its time in the model is of another model, or of another step. */
  private static final double LEAST_SHARE = 0.5;

  private final KernelTimes charges;
  private final Trips trips;
  private final double seconds;
  private final double share;
  private final List<String> notes = new ArrayList<>();

  /**
   * Matches a profile to a model.
   *
   * @throws InputException if under half of its time, or of its ops, is of this model
   */
  public ProfileMatch(Profile profile, ModelOps model) {
    List<Attribution> steps = Steps.ofModel(profile.recording, model);
    // The median leaves out a first step, which compiles and allocates.
    Attribution step = steps.get((steps.size() - 1) / 2);
    seconds = step.seconds();
    share = seconds > 0 ? Math.min(1, Tally.total(step.matched(false)) / seconds) : 1;
    requireMatch(profile.file, step);

    Removals removals = new Removals(model);
    charges = new KernelTimes(model, step, removals.constants);
    trips = new Trips(model, charges);
    // A profile that does not say which kernels ran gives no sign of what Grappler did.
    if (step.matched(true).stream().anyMatch(tally -> !tally.type.isEmpty())) {
      removals.explain(charges);
    }
    skipBranches(model);
    if (profile.alternatives > 0) {
      notes.add("The newest profile in the folder is used: " + profile.file + ".");
    }
    if (steps.size() > 1) {
      notes.add("The profile holds " + steps.size() + " steps; the one of median time is used.");
    }
  }

  private void requireMatch(Path file, Attribution step) {
    if (step.matched(false).isEmpty()) {
      throw new InputException(file, "names no op of this model; is it the profile of another?");
    }
    if (share < LEAST_SHARE || !step.matchesMostNodes()) {
      String mismatch =
          share < LEAST_SHARE
              ? "only " + (int) (100 * share) + "% of its time matches ops of this model"
              : "most of its ops are not in this model";
      Tally slowest =
          step.tallies().entrySet().stream()
              .filter(entry -> entry.getKey().target() instanceof Unmatched)
              .map(Map.Entry::getValue)
              .max(Comparator.comparingDouble(Tally::seconds))
              .orElseThrow();
      throw new InputException(
          file,
          "%s; node %s, for one, is missing or has another size. Is it the profile of another model?"
              .formatted(mismatch, slowest.name));
    }
    if (step.matched(true).isEmpty()) {
      throw new InputException(
          file, "names no op of the step that is planned; record that signature or those fetches");
    }
  }

  private void skipBranches(ModelOps model) {
    boolean skipsWork = false;
    for (int op = 0; op < model.size(); op++) {
      if (trips.isSkipped(op)) {
        charges.add(op, Measure.NO_TIME);
        skipsWork |= model.op(op).weight() > 0;
      }
    }
    if (skipsWork) {
      notes.add("A branch that the profile's step did not take costs nothing.");
    }
  }

  /** Returns what the profile gives for an op, or nothing if it does not account for it. */
  public Optional<Measure> measure(int op) {
    return Optional.ofNullable(charges.measures[op]);
  }

  /** Returns how often an op runs in the step, with loops and branches as they were recorded. */
  public double repeats(int op) {
    return trips.repeats(op);
  }

  /** Returns the sets of ops that ran as one kernel, and whose times hold only on one device. */
  public List<IntList> fusedGroups() {
    return List.copyOf(charges.groups);
  }

  /** Returns the time of the step's ops, added up over all threads and devices. */
  public double seconds() {
    return seconds;
  }

  /** Returns the part of {@link #seconds}, from 0 to 1, that was matched to ops of the model. */
  public double share() {
    return share;
  }

  /** Returns sentences for a person about what was picked from the profile. */
  public List<String> notes() {
    return List.copyOf(notes);
  }
}
