package dev.settle.placer.repair;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Journal;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.ObjectHandles;
import dev.settle.tensorflow.SavedObject;
import java.util.HashMap;
import java.util.Map;

/** Makes a SavedModel's object graph ask for devices that exist, and follow the moved variables. */
final class ObjectGraphRepair {
  private final Model model;
  private final Journal journal;
  private final TargetDevices targets;

  private final RemainingErrors cured;

  ObjectGraphRepair(Model model, Journal journal, TargetDevices targets, RemainingErrors cured) {
    this.model = model;
    this.journal = journal;
    this.targets = targets;
    this.cured = cured;
  }

  /** Returns the objects that followed a variable, each with the node of that variable. */
  Map<SavedObject, Node> repair() {
    Map<SavedObject, Node> moved = new HashMap<>(ObjectHandles.of(model));
    moved.values().removeIf(node -> journal.formerDevice(node).equals(node.device()));
    moved.values().removeIf(node -> cured.deviceOf(node).isEmpty());
    for (SavedObject object : model.savedObjects()) {
      ParsedRequest parsed = ParsedRequest.of(object.device());
      Node variable = moved.get(object);
      if (variable != null) {
        DeviceName home = cured.deviceOf(variable).orElseThrow();
        boolean needsRequest = object.device().isEmpty() && !cured.isOnDefaultDevice(variable);
        if (needsRequest || !parsed.admits(home)) {
          journal.setDevice(object, targets.pins(home).get(0).toString());
        }
      } else if (!parsed.admits(targets.nearest(parsed.name()))) {
        journal.setDevice(object, targets.withinCluster(parsed.name()).toString());
      }
    }
    return moved;
  }
}
