package dev.settle.planning.models;

import dev.settle.graph.Trait;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.Placement;
import dev.settle.planning.models.BodyInstance.CallSite;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A model with each call, branch and loop replaced by copies of its functions. A dataset's function
 * is not part of the step, and a recursive call stays one op.
 */
final class Expansion {
  /** The main graph, and then each copy after that of its caller. */
  final List<BodyInstance> copies = new ArrayList<>();

  /** What each task stands for. */
  final List<NodeInstance> instances = new ArrayList<>();

  final Loops loops;
  private int branches;

  Expansion(Placement placement) {
    loops = new Loops(placement.model());
    // Asking for the bodies refuses a model whose calls expand past the placer's limit.
    boolean hasCalls = placement.bodies().size() > 1;
    addCopy(placement.main(), null, 1);
    for (int next = 0; hasCalls && next < copies.size(); next++) {
      BodyInstance copy = copies.get(next);
      copy.nodes().forEach(node -> expand(copy, node));
    }
  }

  /** Returns whether any node picks one of several paths, all of which are counted. */
  boolean hasBranches() {
    return branches > 0 || loops.hasBranches();
  }

  private BodyInstance addCopy(PlacedBody placed, @Nullable CallSite caller, double repeats) {
    BodyInstance copy = new BodyInstance(placed, caller, instances.size());
    copies.add(copy);
    double[] inFrames = loops.repeats(placed.body());
    for (Node node : copy.nodes()) {
      instances.add(
          new NodeInstance(copy, node, false, Loops.product(repeats, inFrames[node.index()])));
    }
    return copy;
  }

  private void expand(BodyInstance copy, Node node) {
    if (Loops.flowThroughFunctions(node).isEmpty()) {
      return;
    }
    List<PlacedBody> bodies = copy.placed.calls(node);
    if (bodies.isEmpty()
        || bodies.stream().anyMatch(body -> BodyInstance.firstInput(node, body) < 0)) {
      return;
    }
    boolean isPlain = node.op().has(Trait.CALL);
    boolean isLoop = Loops.isLoop(node);
    branches += isPlain || isLoop ? 0 : 1;
    double trips = isLoop ? loops.trips(node) : 1;
    double repeats = Loops.product(instances.get(copy.task(node)).repeats(), trips);
    boolean waits = !isPlain || node.op().operandCount() > node.inputCount();
    CallSite site = new CallSite(copy, node, isPlain, waits ? instances.size() : BodyInstance.NONE);
    copy.sites.put(node, site);
    if (waits) {
      instances.add(new NodeInstance(copy, node, true, repeats));
    }
    bodies.forEach(body -> site.callees().add(addCopy(body, site, repeats)));
  }
}
