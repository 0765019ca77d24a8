package dev.settle.planning.models;

import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import dev.settle.placer.Cluster;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.Placement;
import dev.settle.planning.models.BodyInstance.CallSite;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.CallKind;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.shape.TensorShapes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;
import org.tensorflow.proto.AttrValue;

/**
 * A model with each call, branch and loop replaced by copies of its functions. A dataset's function
 * is not part of the step, and a recursive call stays one op.
 */
final class Expansion {
  /** Stands for no device. */
  static final int UNPLACED = -1;

  /** The main graph, and then each copy after that of its caller. */
  final List<BodyInstance> copies = new ArrayList<>();

  /** What each task stands for. */
  final List<NodeInstance> instances = new ArrayList<>();

  final Cluster cluster;
  final TensorShapes shapes;
  final Loops loops;

  /** The tasks of the branching nodes whose choice is not known. */
  private final IntArrayList openBranches = new IntArrayList();

  Expansion(Placement placement, TensorShapes shapes) {
    this.shapes = shapes;
    cluster = placement.cluster();
    loops = new Loops(placement.model(), shapes);
    // Asking for the bodies refuses a model whose calls expand past the placer's limit.
    boolean hasCalls = placement.bodies().size() > 1;
    addCopy(placement.main(), null, BodyInstance.NONE, 1);
    for (int next = 0; hasCalls && next < copies.size(); next++) {
      BodyInstance copy = copies.get(next);
      copy.nodes().forEach(node -> expand(copy, node));
    }
  }

  /** Returns whether any node of the step picks one of several paths, all of which are counted. */
  boolean hasBranches(Pruning pruning) {
    return openBranches.anySatisfy(pruning::runs)
        || Arrays.stream(pruning.kept())
            .anyMatch(task -> Loops.isBranch(instances.get(task).node()));
  }

  /**
   * Returns the device of each task, or {@link #UNPLACED}. Tasks are found by name, as the
   * placement may be of another copy of the model.
   */
  int[] devicesIn(Placement placement) {
    Map<List<String>, PlacedBody> bodies = new HashMap<>();
    placement.bodies().forEach(body -> bodies.put(key(body), body));
    return instances.stream()
        .mapToInt(
            instance -> deviceOf(instance.node().name(), bodies.get(key(instance.copy().placed))))
        .toArray();
  }

  /** Returns a different name for each task. A node of a call may be named like one outside. */
  List<String> names() {
    Set<String> taken = new HashSet<>(2 * instances.size());
    List<String> names = new ArrayList<>(instances.size());
    for (NodeInstance instance : instances) {
      String name = instance.name();
      names.add(taken.add(name) ? name : instance.name("#" + names.size()));
    }
    return names;
  }

  private static List<String> key(PlacedBody body) {
    return List.of(body.path(), body.body().name());
  }

  private static int deviceOf(String name, @Nullable PlacedBody body) {
    if (body == null) {
      return UNPLACED;
    }
    return body.body()
        .node(name)
        .map(node -> body.deviceIndex(node).orElse(UNPLACED))
        .orElse(UNPLACED);
  }

  private BodyInstance addCopy(
      PlacedBody placed, @Nullable CallSite caller, int gate, double repeats) {
    BodyInstance copy = new BodyInstance(placed, caller, gate, instances.size());
    copies.add(copy);
    double[] inFrames = loops.repeats(placed.body(), copy.calls);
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
    // A compiled call is one program, which needs all its inputs and gives all its results at once.
    boolean isProgram = bodies.get(0).isCompiled() && !copy.placed.isCompiled();
    boolean isPlain = node.op().has(Trait.CALL) && !isProgram && !staysWhole(node, bodies.get(0));
    double trips = Loops.isLoop(node) ? loops.trips(node, copy.calls) : 1;
    double repeats = Loops.product(instances.get(copy.task(node)).repeats(), trips);
    boolean waits = !isPlain || node.op().operandCount() > node.inputCount();
    CallSite site = new CallSite(copy, node, isPlain, waits ? instances.size() : BodyInstance.NONE);
    copy.sites.put(node, site);
    if (waits) {
      instances.add(new NodeInstance(copy, node, true, repeats));
    }
    OptionalInt taken = takenBranch(site, bodies.size());
    boolean isOpen = CallKind.of(node).isBranch() && taken.isEmpty();
    if (isOpen) {
      openBranches.add(copy.task(node));
    }
    int gate = waits ? site.start() : copy.gate;
    for (int i = 0; i < bodies.size(); i++) {
      if (isOpen && i > 0) {
        // Branches never run side by side, so each gets a start that waits for the one before.
        gate = instances.size();
        instances.add(new NodeInstance(copy, node, true, repeats));
      }
      BodyInstance callee = addCopy(bodies.get(i), site, gate, repeats);
      callee.isSkipped = taken.orElse(i) != i;
      site.callees().add(callee);
    }
  }

  /**
   * Returns whether Grappler leaves a call in place, so that its tensors pass through its device. A
   * variable's handle does not, so a call that takes one counts as inlined.
   */
  private static boolean staysWhole(Node call, PlacedBody callee) {
    Body function = callee.body();
    boolean isKept =
        function.attribute("api_implements").isPresent()
            || function.attribute("_noinline").filter(AttrValue::getB).isPresent();
    return isKept && call.op().operands().stream().noneMatch(Value::isResource);
  }

  /** Returns the branch that a node takes, if it has branches and the step leaves no choice. */
  private OptionalInt takenBranch(CallSite site, int branches) {
    CallKind kind = CallKind.of(site.node());
    if (!kind.isBranch()) {
      return OptionalInt.empty();
    }
    OptionalLong selector = shapes.integer(site.owner().calls, site.node().op().operand(0));
    if (selector.isEmpty()) {
      return OptionalInt.empty();
    }
    long value = selector.getAsLong();
    if (kind == CallKind.IF) {
      return OptionalInt.of(value == 0 ? 1 : 0);
    }
    return OptionalInt.of(value < 0 || value >= branches ? branches - 1 : (int) value);
  }
}
