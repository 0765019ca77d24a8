package dev.settle.placer.fix;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Cluster;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Edit;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.Placement;
import dev.settle.placer.Placer;
import dev.settle.placer.PlacerOptions;
import dev.settle.placer.check.Check;
import dev.settle.placer.check.NodeNames;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The errors that remain after the edits so far, and the placement that shows them. */
final class RemainingErrors {
  /** No request or tie has a part in these, so they must not count against a trial. */
  private static final Set<Code> BEYOND_EDITS =
      EnumSet.of(
          Code.UNKNOWN_OP,
          Code.INVALID_NODE,
          Code.MISSING_INPUT,
          Code.MISSING_FUNCTION,
          Code.RECURSIVE_CALL,
          Code.CYCLE,
          Code.NO_KERNEL);

  private final List<Diagnostic> errors;
  private final boolean hasObjectGraph;
  private final Map<Body, PlacedBody> firstPlacements = new HashMap<>();
  private final Set<Node> blamed = new HashSet<>();
  private final List<Edit> advice = new ArrayList<>();

  RemainingErrors(Model model, Cluster cluster, PlacerOptions options) {
    Placement placement = Placer.placeStrictly(model, cluster, options);
    errors = Check.strictErrors(placement);
    hasObjectGraph = !model.savedObjects().isEmpty();
    placement.distinctBodies().forEach(body -> firstPlacements.putIfAbsent(body.body(), body));
    NodeNames names = new NodeNames(placement);
    for (Diagnostic error : errors) {
      if (!BEYOND_EDITS.contains(error.code())) {
        blame(error, names, model);
      }
    }
  }

  /**
   * Takes only an error's first node: the others may have TensorFlow's names, which lack a path.
   */
  private void blame(Diagnostic error, NodeNames names, Model model) {
    error.nodes().stream().findFirst().flatMap(names::find).ifPresent(blamed::add);
    error.cause().forEach(step -> names.find(step.node()).ifPresent(blamed::add));
    for (Edit edit : error.fix().edits()) {
      Optional<Node> node = edit.nodeIn(model);
      if (node.isPresent()) {
        advice.add(edit);
        blamed.add(node.get());
      }
    }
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
   * Returns whether a node is a compiled call that {@code tf.saved_model.load} can run only where
   * it is, since that makes each variable anew on the default device.
   */
  boolean mustStay(Node node) {
    PlacedBody body = firstPlacements.get(node.body());
    return hasObjectGraph && node.mustCompile() && body != null && body.isOnDefaultDevice(node);
  }

  /** Returns a node's device. For a function, that is in its first call. */
  Optional<DeviceName> deviceOf(Node node) {
    return Optional.ofNullable(firstPlacements.get(node.body())).flatMap(body -> body.device(node));
  }
}
