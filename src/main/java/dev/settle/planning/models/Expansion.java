package dev.settle.planning.models;

import dev.settle.placer.PlacedBody;
import dev.settle.placer.Placement;
import dev.settle.planning.models.Copy.Site;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A model with each call, branch and loop replaced by copies of its functions. A dataset's function
 * is not part of the step, and a recursive call stays one op.
 */
final class Expansion {
  private static final Set<String> CALLS = Set.of("PartitionedCall", "StatefulPartitionedCall");
  private static final Set<String> BRANCHES = Set.of("If", "StatelessIf", "Case", "StatelessCase");

  /** The main graph, and then each copy after that of its caller. */
  final List<Copy> copies = new ArrayList<>();

  /** What each task stands for. */
  final List<Step> steps = new ArrayList<>();

  final Loops loops;
  private int branches;

  Expansion(Placement placement) {
    loops = new Loops(placement.model());
    // Asking for the bodies refuses a model whose calls expand past the placer's limit.
    boolean hasCalls = placement.bodies().size() > 1;
    addCopy(placement.main(), null, 1);
    for (int next = 0; hasCalls && next < copies.size(); next++) {
      Copy copy = copies.get(next);
      copy.nodes().forEach(node -> expand(copy, node));
    }
  }

  /** Returns whether any node picks one of several paths, all of which are counted. */
  boolean hasBranches() {
    return branches > 0 || loops.hasBranches();
  }

  private Copy addCopy(PlacedBody placed, @Nullable Site caller, double repeats) {
    Copy copy = new Copy(placed, caller, steps.size());
    copies.add(copy);
    double[] inFrames = loops.repeats(placed.body());
    for (Node node : copy.nodes()) {
      steps.add(new Step(copy, node, false, Loops.product(repeats, inFrames[node.index()])));
    }
    return copy;
  }

  private void expand(Copy copy, Node node) {
    boolean isPlain = node.signature().isFunction() || CALLS.contains(node.type());
    boolean isBranch = BRANCHES.contains(node.type());
    if (!isPlain && !isBranch && !Loops.isLoop(node)) {
      return;
    }
    List<PlacedBody> bodies = copy.placed.calls(node);
    if (bodies.isEmpty() || bodies.stream().anyMatch(body -> Copy.firstInput(node, body) < 0)) {
      return;
    }
    branches += isBranch ? 1 : 0;
    double trips = Loops.isLoop(node) ? loops.trips(node) : 1;
    double repeats = Loops.product(steps.get(copy.task(node)).repeats(), trips);
    boolean waits = !isPlain || node.op().operandCount() > node.inputCount();
    Site site = new Site(copy, node, isPlain, waits ? steps.size() : Copy.NONE);
    copy.sites.put(node, site);
    if (waits) {
      steps.add(new Step(copy, node, true, repeats));
    }
    bodies.forEach(body -> site.callees().add(addCopy(body, site, repeats)));
  }
}
