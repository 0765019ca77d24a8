package dev.settle.planning.models;

import dev.settle.graph.InputException;
import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Cluster;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Journal;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.Placement;
import dev.settle.placer.Placer;
import dev.settle.placer.PlacerOptions;
import dev.settle.placer.check.Check;
import dev.settle.placer.fix.Fixer;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.ModelWriter;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.ObjectHandles;
import dev.settle.tensorflow.SavedObject;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes a copy of a model that asks for the devices of a plan. */
final class PlanWriter {
  private final Model model;
  private final Cluster cluster;
  private final PlacerOptions strict;
  private final StepGraph step;
  private final Expansion expansion;

  PlanWriter(Model model, Setting setting, StepGraph step) {
    this.model = model;
    this.step = step;
    expansion = step.expansion;
    cluster = setting.cluster();
    strict = setting.options().withSoft(false);
  }

  /**
   * Writes the model with a device for each task of the expansion, and leaves it as it was. Other
   * meta graphs are no part of the plan, and get the fewest edits with which they place.
   *
   * @throws InputException if TensorFlow would not follow the plan with soft placement off
   */
  void write(int[] devices, Path file) {
    Journal journal = new Journal(model);
    try {
      requestOps(devices, journal);
      requestObjects(journal);
      releaseOtherFunctions(journal);
      confirm(devices, file);
      List<Model> graphs = model.readEveryGraph();
      for (Model other : graphs) {
        if (!other.equals(model)) {
          Fixer.fix(other, cluster, strict, List.of());
        }
      }
      ModelWriter.write(graphs, file);
    } finally {
      journal.undo();
    }
  }

  /** Returns what a user must know to load the written model so that the plan holds. */
  static List<String> howToLoad(Model model, Path file) {
    if (model.savedObjects().stream().noneMatch(SavedObject::isVariable)) {
      return List.of();
    }
    String path = file.toString().replace("\\", "\\\\").replace("\"", "\\\"");
    return List.of(
        "tf.saved_model.load ignores the devices of variables unless it is told to keep them:",
        "  policy = tf.saved_model.experimental.VariablePolicy.SAVE_VARIABLE_DEVICES",
        "  options = tf.saved_model.LoadOptions(experimental_variable_policy=policy)",
        "  model = tf.saved_model.load(\"" + path + "\", options=options)",
        "A Session's loader follows the plan as it is.");
  }

  /** A body that runs where its call does asks for nothing, as other calls may be elsewhere. */
  private void requestOps(int[] devices, Journal journal) {
    expansion.instances.stream()
        .filter(instance -> instance.copy().placed.followsCaller())
        .forEach(instance -> journal.setDevice(instance.node(), ""));
    for (int task = 0; task < devices.length; task++) {
      NodeInstance instance = expansion.instances.get(task);
      if (!instance.isStart() && !instance.copy().placed.followsCaller()) {
        journal.setDevice(instance.node(), cluster.device(devices[task]).name().toString());
      }
    }
  }

  private void requestObjects(Journal journal) {
    Map<SavedObject, Node> handles = ObjectHandles.of(model);
    for (SavedObject object : model.savedObjects()) {
      Node handle = handles.get(object);
      if (handle != null) {
        journal.setDevice(object, handle.device());
      } else if (!exists(object.device())) {
        journal.setDevice(object, "");
      }
    }
  }

  /**
   * A function that the plan does not cover may still be called, so it asks only for what exists.
   */
  private void releaseOtherFunctions(Journal journal) {
    Set<Body> planned =
        expansion.copies.stream().map(copy -> copy.placed.body()).collect(Collectors.toSet());
    model.functions().stream()
        .filter(function -> !planned.contains(function))
        .flatMap(function -> function.nodes().stream())
        .filter(node -> !exists(node.device()))
        .forEach(node -> journal.setDevice(node, ""));
  }

  private boolean exists(String request) {
    return request.isEmpty() || DeviceName.parse(request).filter(cluster::has).isPresent();
  }

  /** The Placer accepts a compiled call whose ops XLA then refuses. */
  private void requireCompilable(Placement placement, Path file) {
    Set<String> compiled =
        Arrays.stream(step.tasks)
            .mapToObj(expansion.instances::get)
            .map(instance -> instance.copy().placed)
            .filter(PlacedBody::isCompiled)
            .map(PlacedBody::path)
            .collect(Collectors.toSet());
    if (compiled.isEmpty()) {
      return;
    }
    for (Diagnostic error : Check.strictErrors(placement)) {
      if (error.code() == Code.XLA_UNSUPPORTED_OP
          && error.nodes().stream().anyMatch(call -> compiled.contains(call + "/"))) {
        throw new InputException(file, "not written, as the step cannot run: " + error.message());
      }
    }
  }

  private void confirm(int[] planned, Path file) {
    Placement placement = Placer.place(model, cluster, strict);
    if (placement.hasErrors()) {
      throw new InputException(
          file, "not written: with this plan, " + ModelWorkload.refusal(placement));
    }
    requireCompilable(placement, file);
    int[] devices = expansion.devicesIn(placement);
    for (int task = 0; task < devices.length; task++) {
      NodeInstance instance = expansion.instances.get(task);
      if (devices[task] != planned[task] && !instance.isStart()) {
        throw new InputException(
            file,
            "not written: TensorFlow would not keep node %s on %s"
                .formatted(instance.name(), cluster.device(planned[task]).name()));
      }
    }
  }
}
