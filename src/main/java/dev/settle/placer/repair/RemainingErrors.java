package dev.settle.placer.repair;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Edit;
import dev.settle.placer.NodeNames;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.Placement;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.usage.Purpose;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The errors that remain after the edits so far, and the placement that shows them. */
final class RemainingErrors {
  /** A request or a tie has a part in these. Any other error must not count against a trial. */
  private static final Set<Code> CURABLE =
      EnumSet.of(
          Code.MALFORMED_DEVICE,
          Code.NO_SUCH_DEVICE,
          Code.NO_KERNEL_ON_DEVICE,
          Code.RESOURCE_CONFLICT,
          Code.COLOCATION_CONFLICT,
          Code.REQUEST_DROPPED,
          Code.XLA_NO_SINGLE_DEVICE,
          Code.XLA_REMOTE_VARIABLE);

  private final List<Diagnostic> errors;
  private final Model model;
  private final Placement placement;
  private final NodeNames names;
  private final Map<Body, PlacedBody> firstPlacements = new HashMap<>();
  private final Set<Body> hopeless = new HashSet<>();
  private final Set<Node> blamed = new HashSet<>();
  private final List<Edit> advice = new ArrayList<>();

  RemainingErrors(Placement placement, Judge judge) {
    errors = judge.strictErrors(placement);
    this.placement = placement;
    model = placement.model();
    names = new NodeNames(placement);
    placement.distinctBodies().forEach(body -> firstPlacements.putIfAbsent(body.body(), body));
    // What is beyond edits is only a warning where it never runs.
    Stream.concat(errors.stream(), placement.diagnostics().stream())
        .filter(finding -> finding.isError() ? !isCurable(finding) : finding.code().isBeyondEdits())
        .flatMap(finding -> names.in(finding).stream())
        .forEach(node -> hopeless.add(node.body()));
    hopeless.removeIf(body -> !isSpare(body));
    errors.stream().filter(RemainingErrors::isCurable).forEach(this::blame);
  }

  /** Nodes with no device type in common can be parted only if a {@code _class} ties them. */
  static boolean isCurable(Diagnostic finding) {
    return CURABLE.contains(finding.code()) || !finding.fix().edits().isEmpty();
  }

  private void blame(Diagnostic error) {
    names.in(error).stream().filter(this::isEditable).forEach(blamed::add);
    for (Edit edit : error.fix().edits()) {
      Optional<Node> node = edit.nodeIn(model).filter(this::isEditable);
      if (node.isPresent()) {
        advice.add(edit);
        blamed.add(node.get());
      }
    }
  }

  /**
   * A spare function that cannot run whatever its requests are is left alone. And an edit holds
   * only names, so none reaches the second of two nodes that share a name.
   */
  boolean isEditable(Node node) {
    return !hopeless.contains(node.body())
        && node.body().node(node.name()).equals(Optional.of(node));
  }

  /** Returns whether the main graph never leads to a function, as to Keras 2's cuDNN variants. */
  boolean isSpare(Body body) {
    return placement.usage().purpose(body) == Purpose.SPARE;
  }

  /** Returns the nodes that one of the {@link #errors} names. */
  Set<Node> nodesIn(Diagnostic error) {
    return names.in(error);
  }

  List<Diagnostic> errors() {
    return errors;
  }

  /** Returns the nodes that have a part in an error that edits might cure. */
  Set<Node> blamed() {
    return blamed;
  }

  /** Returns the edits that the errors suggest. The model has the node of each. */
  List<Edit> advice() {
    return advice;
  }

  /**
   * Returns the default device for a compiled call that is there, or whose request cannot be met.
   * {@code tf.saved_model.load} makes each variable anew on that device, so the call runs only
   * there.
   */
  Optional<DeviceName> requiredDevice(Node node) {
    PlacedBody body = firstPlacements.get(node.body());
    if (body == null || model.savedObjects().isEmpty() || !node.mustCompile()) {
      return Optional.empty();
    }
    return body.supportedDevices(node).stream()
        .findFirst()
        .map(index -> placement.cluster().device(index).name())
        .filter(device -> body.device(node).orElse(device).equals(device));
  }

  boolean isOnDefaultDevice(Node node) {
    PlacedBody body = firstPlacements.get(node.body());
    return body != null && body.isOnDefaultDevice(node);
  }

  /** Returns a node's device. For a function, that is in its first call. */
  Optional<DeviceName> deviceOf(Node node) {
    return Optional.ofNullable(firstPlacements.get(node.body())).flatMap(body -> body.device(node));
  }
}
