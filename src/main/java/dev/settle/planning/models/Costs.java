package dev.settle.planning.models;

import dev.settle.graph.InputException;
import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Cluster;
import dev.settle.planning.formats.CostSource;
import dev.settle.planning.formats.CostSource.Origin;
import dev.settle.planning.models.Profile.Measure;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Node;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.impl.bag.mutable.HashBag;
import org.jspecify.annotations.Nullable;

/** The time of each task on any device and the size of its outputs, by a profile or by shapes. */
final class Costs {
  static final double MILLISECONDS_IN_A_SECOND = 1000;

  /** What it takes to start an op, which a faster device does not shorten. */
  private static final double LAUNCH_SECONDS = 5e-6;

  /**
   * What is known of one task.
   *
   * @param share the part of the measure that is this task's, where copies have one name
   */
  private record Entry(Work work, List<Extent> outputs, @Nullable Measure measure, double share) {}

  private final StepGraph step;
  private final Expansion expansion;
  private final Cluster cluster;
  private final List<Entry> entries = new ArrayList<>();
  private final HashBag<Body> copiesOfBody = new HashBag<>();
  private final Map<DeviceName, Cluster.Device> measuredDevices = new HashMap<>();
  private final boolean isProfiled;

  Costs(StepGraph step, Setting setting) {
    this.step = step;
    expansion = step.expansion;
    cluster = setting.cluster();
    expansion.copies.forEach(copy -> copiesOfBody.add(copy.placed.body()));
    Optional<Profile> profile = setting.profile().map(Profile::read);
    isProfiled = profile.isPresent();
    expansion.instances.forEach(instance -> entries.add(entry(instance, profile)));
    if (isProfiled && entries.stream().allMatch(entry -> entry.measure() == null)) {
      Path file = setting.profile().orElseThrow();
      throw new InputException(file, "names no op of this model; is it the profile of another?");
    }
  }

  private Entry entry(NodeInstance instance, Optional<Profile> profile) {
    List<Extent> outputs = step.extents.outputs(instance);
    if (instance.isBoundary()) {
      // A profile's time for a call includes that of its body.
      return new Entry(Work.NONE, outputs, null, 1);
    }
    Node node = instance.node();
    Work work = Work.of(node, step.extents.inputs(instance), outputs);
    Optional<Measure> own = profile.flatMap(measures -> measures.find(instance.name()));
    if (own.isPresent()
        || profile.isEmpty()
        || expansion.copies.get(0).placed.body().node(node.name()).isPresent()) {
      return new Entry(work, outputs, own.orElse(null), 1);
    }
    // The ops of a function that TensorFlow did not inline go by their own names.
    Measure shared = profile.get().find(node.name()).orElse(null);
    return new Entry(work, outputs, shared, 1.0 / copiesOfBody.occurrencesOf(node.body()));
  }

  boolean isProfiled() {
    return isProfiled;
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
    Entry entry = entries.get(task);
    return entry.measure() == null
        ? expansion.instances.get(task).repeats()
        : entry.measure().runs() * entry.share();
  }

  /** Returns the size of one output of a task. */
  double bytes(int task, int port) {
    Entry entry = entries.get(task);
    Extent extent = entry.outputs().get(port);
    if (extent.isKnown() || entry.measure() == null) {
      return extent.bytes();
    }
    return entry.measure().outputBytes.getIfAbsent(port, extent.bytes());
  }

  /** Returns the time of each of the problem's tasks on a device, over all of its runs. */
  double[] milliseconds(Cluster.Device device) {
    return Arrays.stream(step.tasks)
        .mapToDouble(
            task ->
                step.pruning.runs(task)
                    ? MILLISECONDS_IN_A_SECOND
                        * repeats(task)
                        * secondsOfOneRun(entries.get(task), device)
                    : 0)
        .toArray();
  }

  /** A measured time carries over to another device in proportion to what the shapes predict. */
  private double secondsOfOneRun(Entry entry, Cluster.Device device) {
    Work work = entry.work();
    Measure measure = entry.measure();
    if (measure == null) {
      return work.equals(Work.NONE) ? 0 : LAUNCH_SECONDS + work.seconds(device);
    }
    double measured = measure.seconds() / measure.runs();
    if (measured <= LAUNCH_SECONDS || work.equals(Work.NONE)) {
      return measured;
    }
    Cluster.Device source = measuredDevices.computeIfAbsent(measure.device, this::nearest);
    return measured
        + (measured - LAUNCH_SECONDS) * (work.seconds(device) / work.seconds(source) - 1);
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
    long unmeasured =
        Arrays.stream(step.tasks)
            .filter(task -> step.pruning.runs(task) && !isMeasured(task))
            .filter(task -> !entries.get(task).work().equals(Work.NONE))
            .count();
    List<String> notes = new ArrayList<>();
    if (isProfiled && unmeasured > 0) {
      notes.add("Ops that the profile lacks are costed by their shapes: " + unmeasured + ".");
    }
    notes.addAll(assumptions.guesses);
    notes.addAll(assumptions.remarks);
    return new CostSource(
        isProfiled ? Origin.PROFILE : Origin.SHAPES, assumptions.unknownShapes, notes);
  }
}
