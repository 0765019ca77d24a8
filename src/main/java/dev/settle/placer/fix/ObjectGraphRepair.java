package dev.settle.placer.fix;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Journal;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.SavedObject;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Makes a SavedModel's object graph ask for devices that exist, and follow the moved variables. */
final class ObjectGraphRepair {
  private final Model model;
  private final Journal journal;
  private final TargetDevices targets;

  // Where variables have moved to. An entry is empty if they stayed, or went different ways.
  private final Map<String, Optional<DeviceName>> byName = new HashMap<>();
  private final Map<String, Optional<DeviceName>> byFormerRequest = new HashMap<>();

  /** Learns where the variables are after the cure, from the placement behind {@code remaining}. */
  ObjectGraphRepair(
      Model model, Journal journal, TargetDevices targets, RemainingErrors remaining) {
    this.model = model;
    this.journal = journal;
    this.targets = targets;
    for (Node node : model.main().nodes()) {
      if (node.type().equals("VarHandleOp")) {
        String former = journal.formerDevice(node);
        Optional<DeviceName> home =
            former.equals(node.device()) ? Optional.empty() : remaining.deviceOf(node);
        byName.put(node.op().attributes().text("shared_name").orElse(""), home);
        byFormerRequest.merge(
            former, home, (one, other) -> one.equals(other) ? one : Optional.empty());
      }
    }
  }

  void repair() {
    for (SavedObject object : model.savedObjects()) {
      ParsedRequest parsed = ParsedRequest.of(object.device());
      Optional<DeviceName> moved = newHome(object);
      DeviceName home = moved.orElseGet(() -> targets.nearest(parsed.name()));
      if (!parsed.admits(home)) {
        DeviceName request =
            moved.isPresent()
                ? targets.pins(home).get(0)
                : TargetDevices.narrow(parsed.name(), home);
        journal.setDevice(object, request.toString());
      }
    }
  }

  /**
   * Matches by name, or by request where TensorFlow added a suffix to the name in the main graph.
   */
  private Optional<DeviceName> newHome(SavedObject object) {
    if (!object.isVariable()) {
      return Optional.empty();
    }
    return byName.getOrDefault(
        object.name(), byFormerRequest.getOrDefault(object.device(), Optional.empty()));
  }
}
