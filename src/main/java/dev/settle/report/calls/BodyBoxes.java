package dev.settle.report.calls;

import dev.settle.placer.PlacedCalls;
import dev.settle.placer.PlacedCalls.Call;
import dev.settle.placer.PlacedNode;
import dev.settle.tensorflow.Node;

/**
 * Numbers the boxes of a placed model. Each body has a run of boxes, one for each node. A body that
 * several calls share has one more at the end, which stands in for whichever call the user entered.
 */
public final class BodyBoxes {
  private final PlacedCalls graph;
  private final int[] starts;

  /** Numbers the bodies in their order. */
  public BodyBoxes(PlacedCalls graph) {
    this.graph = graph;
    starts = new int[graph.bodies().size() + 1];
    for (int body = 0; body < graph.bodies().size(); body++) {
      int nodes = graph.bodies().get(body).body().nodes().size();
      starts[body + 1] = starts[body] + nodes + (isShared(body) ? 1 : 0);
    }
  }

  /** Returns the bodies and their calls. */
  public PlacedCalls graph() {
    return graph;
  }

  /** Returns the number of boxes. */
  public int size() {
    return starts[starts.length - 1];
  }

  /** Returns whether a body has several calls, and so a stand-in. */
  public boolean isShared(int body) {
    return graph.callsTo(body).size() > 1;
  }

  /** Returns the first box of a body. */
  public int start(int body) {
    return starts[body];
  }

  /** Returns the box of a node of a body. */
  public int of(int body, Node node) {
    return starts[body] + node.index();
  }

  /** Returns the box of a placed node. */
  public int of(PlacedNode placed) {
    return of(graph.indexOf(placed.body()), placed.node());
  }

  /** Returns the box of the node that makes a call. */
  public int of(Call call) {
    return of(call.caller(), call.node());
  }

  /** Returns the box that hands a function its arguments and takes back its results. */
  public int boundaryOf(int function) {
    return isShared(function) ? starts[function + 1] - 1 : of(graph.callsTo(function).get(0));
  }
}
