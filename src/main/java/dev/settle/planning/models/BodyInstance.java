package dev.settle.planning.models;

import dev.settle.graph.Op;
import dev.settle.placer.PlacedBody;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The main graph, or the copy of a function for one call. Its nodes are consecutive tasks. */
final class BodyInstance {
  /** Stands for no task. */
  static final int NONE = -1;

  /**
   * A node whose functions are copied. Its own task ends when they do.
   *
   * @param isPlain whether it is a plain call, whose tensors pass straight between the caller's ops
   *     and the body's; those of a loop, a branch or a call that is not inlined pass through the
   *     node's device
   * @param start the added task that the functions wait for, or {@link #NONE}
   */
  record CallSite(
      BodyInstance owner, Node node, boolean isPlain, int start, List<BodyInstance> callees) {
    CallSite(BodyInstance owner, Node node, boolean isPlain, int start) {
      this(owner, node, isPlain, start, new ArrayList<>());
    }
  }

  final PlacedBody placed;
  final @Nullable CallSite caller;
  final Map<Node, CallSite> sites = new HashMap<>();

  /** Whether this is a branch that the step's shapes and constants rule out. */
  boolean isSkipped;

  /** The task that a node with no input in this body waits for, or {@link #NONE}. */
  final int gate;

  /** The calls, branches and loops that lead here, innermost last. */
  final List<Op> calls;

  private final int firstTask;

  BodyInstance(PlacedBody placed, @Nullable CallSite caller, int gate, int firstTask) {
    this.placed = placed;
    this.caller = caller;
    this.firstTask = firstTask;
    this.gate = gate;
    calls = caller == null ? List.of() : through(caller.owner().calls, caller.node());
  }

  /** Returns the calls that lead into the functions of a node. */
  static List<Op> through(List<Op> calls, Node node) {
    return Stream.concat(calls.stream(), Stream.of(node.op())).toList();
  }

  List<Node> nodes() {
    return placed.body().nodes();
  }

  int task(Node node) {
    return firstTask + node.index();
  }

  /** A function's last arguments are always the last inputs of its node. */
  static int firstInput(Node caller, PlacedBody callee) {
    return caller.inputCount() - callee.body().definition().orElseThrow().getInputArgCount();
  }
}
