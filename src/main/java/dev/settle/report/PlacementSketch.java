package dev.settle.report;

import static dev.settle.report.Drawing.NONE;

import dev.settle.graph.Value;
import dev.settle.jit.ClusteredBody;
import dev.settle.jit.XlaCluster;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.PlacedNode;
import dev.settle.placer.Placement;
import dev.settle.placer.check.Check;
import dev.settle.placer.check.Copy;
import dev.settle.report.Drawing.Arrow;
import dev.settle.report.Drawing.ArrowKind;
import dev.settle.report.Drawing.Box;
import dev.settle.report.Drawing.Crossing;
import dev.settle.report.Drawing.Finding;
import dev.settle.report.Drawing.Place;
import dev.settle.report.Drawing.Reason;
import dev.settle.report.Drawing.Sentence;
import dev.settle.report.Drawing.Tensor;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.shape.TensorSizes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;

/**
 * Draws a model as TensorFlow places it. A function is placed anew for each call, so its body is
 * drawn once for each, in a group that has the name of the call. The call's box hands out the
 * arguments and takes back the results.
 */
final class PlacementSketch {
  /** Identifies a {@link PlacedBody}, of which each request makes a new object. */
  private record Instance(String path, Body body) {
    Instance(PlacedBody placed) {
      this(placed.path(), placed.body());
    }
  }

  private record Output(int box, Value value) {}

  private record Input(int box, int tensor) {}

  private final Drawing drawing = new Drawing(List.of("device"));
  private final DeviceFacts facts;
  private final List<Place> devices;
  private final List<PlacedNode> nodes = new ArrayList<>();
  private final ObjectIntHashMap<String> boxesByName = new ObjectIntHashMap<>();
  private final ObjectIntHashMap<Instance> firstBoxes = new ObjectIntHashMap<>();
  private final ObjectIntHashMap<Instance> callers = new ObjectIntHashMap<>();
  private final ObjectIntHashMap<Output> tensors = new ObjectIntHashMap<>();
  private final Map<Input, Integer> crossings = new LinkedHashMap<>();
  private final Set<Input> drawnCrossings = new HashSet<>();

  /** Draws the nodes and edges of the bodies, each of which must come after its caller. */
  PlacementSketch(Placement placement, List<PlacedBody> bodies) {
    this.facts = new DeviceFacts(placement.model().graph());
    this.devices =
        placement.cluster().devices().stream()
            .map(device -> new Place(List.of(device.name().toString())))
            .toList();
    bodies.forEach(this::addBoxes);
    Check.copiesIn(dev.settle.placer.CallGraph.among(placement, bodies)).stream()
        .filter(copy -> copy.code() != Code.HOST_MEMORY_COPY)
        .forEach(this::addCrossing);
    bodies.forEach(this::addEdges);
    // The branches of a lowered If take their inputs straight from the sources, past the call.
    for (Input input : crossings.keySet()) {
      if (!drawnCrossings.contains(input)) {
        addDataEdge(input);
      }
    }
  }

  Drawing drawing() {
    return drawing;
  }

  /** Adds the reason for each node's device, and the findings. */
  void explain(List<Diagnostic> diagnostics) {
    for (int box = 0; box < nodes.size(); box++) {
      for (Diagnostic.Step step : nodes.get(box).why()) {
        drawing.reasons.add(new Reason(box, sentenceOf(step)));
      }
    }
    for (Diagnostic diagnostic : diagnostics) {
      List<Integer> boxes =
          diagnostic.nodes().stream().map(this::boxNamed).filter(box -> box != NONE).toList();
      List<Sentence> chain = diagnostic.cause().stream().map(this::sentenceOf).toList();
      drawing.findings.add(new Finding(diagnostic, boxes, chain));
    }
  }

  /** Adds each node's XLA cluster. The bodies must be those that were drawn, in the same order. */
  void addClusters(List<ClusteredBody> bodies) {
    for (ClusteredBody body : bodies) {
      for (Node node : body.placed().body().nodes()) {
        int afterName = ("'" + body.placed().path() + node.name() + "'").length();
        String cluster = body.cluster(node).map(XlaCluster::name).orElse("");
        String reason =
            body.whyUnclustered(node).map(why -> why.text().substring(afterName)).orElse("");
        drawing.memberships.add(new Drawing.Membership(cluster, reason));
      }
    }
  }

  private Sentence sentenceOf(Diagnostic.Step step) {
    return new Sentence(boxNamed(step.node()), step.text());
  }

  private int boxNamed(String name) {
    return boxesByName.getIfAbsent(name, NONE);
  }

  private int boxOf(PlacedNode placed) {
    return firstBoxes.getOrThrow(new Instance(placed.body())) + placed.node().index();
  }

  private void addBoxes(PlacedBody body) {
    firstBoxes.put(new Instance(body), drawing.boxes.size());
    if (!body.body().isMain()) {
      drawing.root.declareFunction(body.path());
      int caller = callers.getOrThrow(new Instance(body));
      body.body().function().arguments().forEach(argument -> addTensor(caller, argument));
    }
    for (Node node : body.body().nodes()) {
      int box = addBox(new PlacedNode(body, node));
      node.op().results().forEach(result -> addTensor(box, result));
      body.calls(node).forEach(callee -> callers.put(new Instance(callee), box));
    }
  }

  private int addBox(PlacedNode placed) {
    Node node = placed.node();
    Place request = facts.place(node.op().devices());
    String function = node.body().isMain() ? "" : node.body().name();
    String name = placed.name();
    String source = Box.sourceOf(node.op().location());
    Box row = new Box(name, node.type(), function, source, request, List.of(deviceOf(placed)));
    int box = Drawing.append(drawing.boxes, row);
    nodes.add(placed);
    boxesByName.getIfAbsentPut(name, box);
    drawing.root.addScoped(box, name);
    return box;
  }

  private Place deviceOf(PlacedNode placed) {
    OptionalInt index = placed.body().deviceIndex(placed.node());
    return index.isPresent() ? devices.get(index.getAsInt()) : Place.NOWHERE;
  }

  private void addTensor(int box, Value value) {
    if (!value.type().isControl()) {
      tensors.getIfAbsentPut(
          new Output(box, value),
          () -> Drawing.append(drawing.tensors, new Tensor(box, value, TensorSizes.bytes(value))));
    }
  }

  private void addCrossing(Copy copy) {
    int tensor = tensors.getOrThrow(new Output(boxOf(copy.source()), copy.tensor()));
    Crossing row = new Crossing(tensor, deviceOf(copy.source()), deviceOf(copy.users().get(0)));
    int crossing = Drawing.append(drawing.crossings, row);
    copy.users().forEach(user -> crossings.put(new Input(boxOf(user), tensor), crossing));
  }

  private void addEdges(PlacedBody body) {
    int first = firstBoxes.getOrThrow(new Instance(body));
    int caller = callers.getIfAbsent(new Instance(body), NONE);
    for (Node node : body.body().nodes()) {
      for (Value operand : node.op().operands()) {
        addEdge(operand, first + node.index(), first, caller);
      }
    }
    if (caller != NONE) {
      body.body().results().forEach(result -> addEdge(result, caller, first, caller));
    }
  }

  /** Draws nothing for an input that the file lacks. */
  private void addEdge(Value value, int to, int first, int caller) {
    int source = Node.find(value.owner()).map(node -> first + node.index()).orElse(NONE);
    int from = value instanceof Value.Argument ? caller : source;
    if (from == NONE || from == to) {
      return;
    }
    if (value.type().isControl()) {
      drawing.arrows.add(new Arrow(from, to, ArrowKind.CONTROL, NONE, NONE));
    } else {
      addDataEdge(new Input(to, tensors.getOrThrow(new Output(from, value))));
    }
  }

  private void addDataEdge(Input input) {
    int from = drawing.tensors.get(input.tensor()).box();
    int crossing = crossings.getOrDefault(input, NONE);
    drawing.arrows.add(new Arrow(from, input.box(), ArrowKind.DATA, input.tensor(), crossing));
    if (crossing != NONE) {
      drawnCrossings.add(input);
    }
  }
}
