package dev.settle.placer.check;

import dev.settle.placer.PlacedBody;
import dev.settle.placer.PlacedNode;
import dev.settle.placer.Placement;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A placed body, with the call that leads to it. Compared by identity. */
final class CallFrame {
  /** The node that runs a body, and the frame that holds the node. */
  record Caller(CallFrame frame, Node node) {
    PlacedNode placed() {
      return frame.at(node);
    }
  }

  private final PlacedBody body;
  private final Optional<Caller> caller;

  private CallFrame(PlacedBody body, Optional<Caller> caller) {
    this.body = body;
    this.caller = caller;
  }

  /**
   * Returns the main graph and each different placement of a function that it leads to. What XLA
   * compiles is left out, since its ops do not run as nodes.
   */
  static List<CallFrame> allOf(Placement placement) {
    return among(placement, placement.distinctBodies());
  }

  /** Does as {@link #allOf}, but follows the calls that lead to the given bodies. */
  static List<CallFrame> among(Placement placement, List<PlacedBody> bodies) {
    Set<String> paths = new HashSet<>();
    bodies.forEach(body -> paths.add(body.path()));
    List<CallFrame> frames =
        new ArrayList<>(List.of(new CallFrame(placement.main(), Optional.empty())));
    for (int next = 0; next < frames.size() && paths.size() > 1; next++) {
      CallFrame frame = frames.get(next);
      for (Node node : frame.nodes()) {
        if (node.op().attributes().symbols().isEmpty()) {
          continue;
        }
        for (PlacedBody callee : frame.body.calls(node)) {
          if (!callee.isCompiled() && paths.contains(callee.path())) {
            frames.add(new CallFrame(callee, Optional.of(new Caller(frame, node))));
          }
        }
      }
    }
    return frames;
  }

  PlacedBody body() {
    return body;
  }

  List<Node> nodes() {
    return body.body().nodes();
  }

  Optional<Caller> caller() {
    return caller;
  }

  PlacedNode at(Node node) {
    return new PlacedNode(body, node);
  }
}
