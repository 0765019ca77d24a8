package dev.settle.planning.models;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Cluster;
import dev.settle.planning.formats.CostSource;
import dev.settle.planning.formats.CostSource.MatchedProfile;
import dev.settle.planning.formats.CostSource.Origin;
import dev.settle.planning.profile.Measure;
import dev.settle.planning.profile.RecordedOutput;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The time of each task on any device and the size of its outputs, by a profile or by shapes. */
final class Costs {
  static final double MILLISECONDS_IN_A_SECOND = 1000;

  private static final double CALL_SECONDS = 1e-6;
  private static final double KERNEL_LAUNCH_SECONDS = 5e-6;

  /**
   * What is known of one task.
   *
   * @param recordedWork its work on the inputs with which it was measured
   */
  private record Entry(
      Work work, List<Extent> outputs, @Nullable Measure measure, Work recordedWork) {}

  private final StepGraph step;
  private final Cluster cluster;
  private final @Nullable ProfiledStep profile;
  private final boolean isResized;
  private final List<Entry> entries = new ArrayList<>();
  private final Map<DeviceName, Cluster.Device> measuredDevices = new HashMap<>();

  Costs(StepGraph step, Cluster cluster, @Nullable ProfiledStep profile) {
    this.step = step;
    this.cluster = cluster;
    this.profile = profile;
    isResized = profile != null && profile.isResized();
    for (int task = 0; task < step.expansion.instances.size(); task++) {
      Work work = work(step, task);
      entries.add(
          new Entry(
              work,
              step.extents.outputs(step.expansion.instances.get(task)),
              profile == null ? null : profile.match.measure(task).orElse(null),
              profile != null && isResized ? work(profile.recorded, task) : work));
    }
  }

  /** Returns what it takes to start an op, which a faster device of the type does not shorten. */
  static double launchSeconds(Cluster.Device device) {
    return device.isProcessor() ? CALL_SECONDS : KERNEL_LAUNCH_SECONDS;
  }

  /** Returns the work of one run of a task. That of a call is in the tasks of its body. */
  static Work work(StepGraph step, int task) {
    NodeInstance instance = step.expansion.instances.get(task);
    return instance.isBoundary()
        ? Work.NONE
        : Work.of(instance.node(), step.extents.inputs(instance), step.extents.outputs(instance));
  }

  boolean isProfiled() {
    return profile != null;
  }

  /** Returns whether the profile accounts for a task. */
  boolean isMeasured(int task) {
    return entries.get(task).measure() != null;
  }

  /** Returns whether the shapes of a task's outputs are all known. */
  boolean knowsShapes(int task) {
    return entries.get(task).outputs().stream().allMatch(Extent::isKnown);
  }

  /** Returns how often a task runs in one step. */
  double repeats(int task) {
    return profile == null
        ? step.expansion.instances.get(task).repeats()
        : profile.match.repeats(task) * lengthening(task, profile);
  }

  /** Returns how many times as often a task runs as was recorded: inputs may lengthen a loop. */
  private double lengthening(int task, ProfiledStep profiled) {
    double recorded = profiled.recorded.expansion.instances.get(task).repeats();
    return recorded > 0 ? step.expansion.instances.get(task).repeats() / recorded : 1;
  }

  /** Returns the size of one output of a task. A recorded size comes before a guess. */
  double bytes(int task, int port) {
    Entry entry = entries.get(task);
    Extent extent = entry.outputs().get(port);
    boolean isCertain = extent.isKnown() && step.inputs.assumed.isEmpty();
    if (isCertain || isResized || entry.measure() == null) {
      return extent.bytes();
    }
    return entry.measure().outputs().stream()
        .filter(output -> output.port() == port && output.bytes() > 0)
        .mapToDouble(RecordedOutput::bytes)
        .findFirst()
        .orElse(extent.bytes());
  }

  /** Returns the time of each of the problem's tasks on a device, over all of its runs. */
  double[] milliseconds(Cluster.Device device) {
    return Arrays.stream(step.tasks)
        .mapToDouble(task -> step.pruning.runs(task) ? seconds(task, device) : 0)
        .map(seconds -> MILLISECONDS_IN_A_SECOND * seconds)
        .toArray();
  }

  /** A measured time carries over to another device or size in the ratio that shapes predict. */
  private double seconds(int task, Cluster.Device device) {
    Entry entry = entries.get(task);
    Work work = entry.work();
    Measure measure = entry.measure();
    if (measure == null || profile == null) {
      return work.equals(Work.NONE)
          ? 0
          : repeats(task) * (launchSeconds(device) + work.seconds(device));
    }
    double measured = measure.seconds() * lengthening(task, profile);
    if (measure.share() == 0 || work.equals(Work.NONE)) {
      return measured;
    }
    Cluster.Device source = measuredDevices.computeIfAbsent(measure.device(), this::nearest);
    double recordedLaunches =
        Math.min(measured, launchSeconds(source) * measure.share() * repeats(task));
    double launches = recordedLaunches * (launchSeconds(device) / launchSeconds(source));
    double recorded = entry.recordedWork().seconds(source);
    double scaled = launches + (measured - recordedLaunches) * work.seconds(device) / recorded;
    // On a small batch an op may be all launch, which tells nothing of its time on a large one.
    double growth = work.seconds(device) - entry.recordedWork().seconds(device);
    return Math.max(scaled, launches + repeats(task) * growth);
  }

  /**
   * Returns the cluster's device of that name, or else one of its type, or else the default one.
   */
  private Cluster.Device nearest(DeviceName name) {
    return cluster.devices().stream()
        .filter(device -> device.name().refines(name))
        .findFirst()
        .or(
            () ->
                cluster.devices().stream()
                    .filter(device -> device.type().equals(name.type()))
                    .findFirst())
        .orElseGet(() -> Cluster.Device.withDefaults(name));
  }

  /** Returns where the costs come from, and what had to be assumed. */
  CostSource source(Assumptions assumptions) {
    List<String> notes = new ArrayList<>(profile == null ? List.of() : profile.notes());
    int[] working =
        Arrays.stream(step.tasks)
            .filter(task -> step.pruning.runs(task) && !entries.get(task).work().equals(Work.NONE))
            .toArray();
    int[] unmeasured = Arrays.stream(working).filter(task -> !isMeasured(task)).toArray();
    if (profile != null && unmeasured.length > 0) {
      notes.add(
          "Ops that the profile lacks are costed by their shapes: " + unmeasured.length + ".");
    }
    notes.addAll(assumptions.guesses);
    notes.addAll(assumptions.remarks);
    if (profile == null) {
      return new CostSource(Origin.SHAPES, assumptions.unknownShapes, notes, Optional.empty());
    }
    // A profile of a smaller model may match in full, and still leave out most of this one.
    boolean coversMost = 2 * predicted(unmeasured) <= predicted(working);
    MatchedProfile matched =
        new MatchedProfile(
            MILLISECONDS_IN_A_SECOND * profile.match.seconds(), profile.match.share());
    return new CostSource(
        coversMost ? Origin.PROFILE : Origin.SHAPES,
        assumptions.unknownShapes,
        notes,
        Optional.of(matched));
  }

  private double predicted(int[] tasks) {
    return Arrays.stream(tasks)
        .mapToDouble(task -> repeats(task) * entries.get(task).work().seconds(cluster.device(0)))
        .sum();
  }
}
