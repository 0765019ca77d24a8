package dev.settle.placer.check;

import dev.settle.placer.PlacedBody;
import dev.settle.placer.PlacedCalls;
import dev.settle.placer.PlacedNode;
import dev.settle.placer.Placement;
import dev.settle.tensorflow.Node;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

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
  private final BigInteger pathCount;

  private CallFrame(PlacedBody body, Optional<Caller> caller, BigInteger pathCount) {
    this.body = body;
    this.caller = caller;
    this.pathCount = pathCount;
  }

  /**
   * Returns the main graph and each different placement of a function that it leads to. What XLA
   * compiles is left out, since its ops do not run as nodes.
   */
  static List<CallFrame> allOf(Placement placement) {
    return allOf(PlacedCalls.of(placement));
  }

  /** Returns a frame for each body that XLA does not compile, under its first call. */
  static List<CallFrame> allOf(PlacedCalls graph) {
    List<CallFrame> frames = new ArrayList<>();
    for (PlacedBody body : graph.bodies()) {
      int index = frames.size();
      Optional<Caller> caller =
          graph.callsTo(index).stream()
              .findFirst()
              .map(call -> new Caller(frames.get(call.caller()), call.node()));
      frames.add(new CallFrame(body, caller, graph.pathCount(index)));
    }
    return frames.stream().filter(frame -> !frame.body.isCompiled()).toList();
  }

  /** Returns how many paths of calls share this placement. */
  BigInteger pathCount() {
    return pathCount;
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
