package dev.settle.report;

import static dev.settle.report.Drawing.NONE;

import dev.settle.graph.Value;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.PlacedNode;
import dev.settle.placer.Placement;
import dev.settle.report.Drawing.Box;
import dev.settle.report.Drawing.Copy;
import dev.settle.report.Drawing.Edge;
import dev.settle.report.Drawing.EdgeKind;
import dev.settle.report.Drawing.Finding;
import dev.settle.report.Drawing.Place;
import dev.settle.report.Drawing.Reason;
import dev.settle.report.Drawing.Step;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;

/**
 * Draws a model as TensorFlow places it. A function is placed anew for each call, so its body is
 * drawn once for each, in a group that has the name of the call.
 */
final class PlacementSketch {
  private final Drawing drawing = new Drawing(List.of("device"));
  private final DeviceFacts facts;
  private final List<Place> devices;
  private final List<PlacedNode> nodes = new ArrayList<>();
  private final ObjectIntHashMap<String> boxesByName = new ObjectIntHashMap<>();
  private final ObjectIntHashMap<Copy> copies = new ObjectIntHashMap<>();

  /** The box of the call behind each body that is yet to be drawn, by the body's path. */
  private final Map<String, Integer> callers = new HashMap<>();

  /** Draws the nodes and edges of the bodies, each of which must come after its caller. */
  PlacementSketch(Placement placement, List<PlacedBody> bodies) {
    this.facts = new DeviceFacts(placement.model().graph());
    this.devices =
        placement.cluster().devices().stream()
            .map(device -> new Place(List.of(device.name().toString())))
            .toList();
    bodies.forEach(this::addBody);
  }

  Drawing drawing() {
    return drawing;
  }

  /** Adds the reason for each node's device, and the findings. */
  void explain(List<Diagnostic> diagnostics) {
    for (int box = 0; box < nodes.size(); box++) {
      for (Diagnostic.Step step : nodes.get(box).why()) {
        drawing.reasons.add(new Reason(box, stepOf(step)));
      }
    }
    for (Diagnostic diagnostic : diagnostics) {
      List<Integer> boxes =
          diagnostic.nodes().stream().map(this::boxNamed).filter(box -> box != NONE).toList();
      List<Step> chain = diagnostic.cause().stream().map(this::stepOf).toList();
      drawing.findings.add(new Finding(diagnostic, boxes, chain));
    }
  }

  private Step stepOf(Diagnostic.Step step) {
    return new Step(boxNamed(step.node()), step.text());
  }

  private int boxNamed(String name) {
    return boxesByName.getIfAbsent(name, NONE);
  }

  private void addBody(PlacedBody body) {
    int first = drawing.boxes.size();
    int caller = callers.getOrDefault(body.path(), NONE);
    ObjectIntHashMap<Value> tensors = new ObjectIntHashMap<>();
    if (!body.body().isMain()) {
      drawing.root.declareFunction(body.path());
    }
    if (caller != NONE) {
      body.body().function().arguments().forEach(each -> addTensor(caller, each, tensors));
    }
    for (Node node : body.body().nodes()) {
      int box = addBox(new PlacedNode(body, node));
      node.op().results().forEach(result -> addTensor(box, result, tensors));
      body.calls(node).forEach(callee -> callers.put(callee.path(), box));
    }
    for (Node node : body.body().nodes()) {
      int to = first + node.index();
      for (int input = 0; input < node.op().operandCount(); input++) {
        if (input < node.inputCount()) {
          addDataEdge(tensors.getIfAbsent(node.op().operand(input), NONE), to);
        } else {
          node.source(input).ifPresent(source -> addControlEdge(first + source.index(), to));
        }
      }
    }
    if (caller != NONE) {
      body.body().results().forEach(each -> addDataEdge(tensors.getIfAbsent(each, NONE), caller));
    }
  }

  private int addBox(PlacedNode placed) {
    Node node = placed.node();
    OptionalInt index = placed.body().deviceIndex(node);
    Place device = index.isPresent() ? devices.get(index.getAsInt()) : Place.NOWHERE;
    Place request = facts.place(node.op().devices());
    String function = node.body().isMain() ? "" : node.body().name();
    String name = placed.name();
    String source = Box.sourceOf(node.op().location());
    Box row = new Box(name, node.type(), function, source, request, List.of(device));
    int box = Drawing.append(drawing.boxes, row);
    nodes.add(placed);
    boxesByName.getIfAbsentPut(name, box);
    drawing.root.addScoped(box, name);
    return box;
  }

  private void addTensor(int box, Value value, ObjectIntHashMap<Value> tensors) {
    if (!value.type().isControl()) {
      tensors.put(value, Drawing.append(drawing.tensors, facts.tensor(box, value)));
    }
  }

  private void addControlEdge(int from, int to) {
    drawing.edges.add(new Edge(from, to, EdgeKind.CONTROL, NONE, NONE));
  }

  private void addDataEdge(int tensor, int to) {
    if (tensor != NONE) {
      int from = drawing.tensors.get(tensor).box();
      drawing.edges.add(new Edge(from, to, EdgeKind.DATA, tensor, copyFor(tensor, from, to)));
    }
  }

  private int copyFor(int tensor, int from, int to) {
    Copy copy = new Copy(tensor, deviceOf(from), deviceOf(to));
    boolean isPlaced = !copy.from().equals(Place.NOWHERE) && !copy.to().equals(Place.NOWHERE);
    if (!isPlaced || copy.from().equals(copy.to())) {
      return NONE;
    }
    return copies.getIfAbsentPut(copy, () -> Drawing.append(drawing.copies, copy));
  }

  private Place deviceOf(int box) {
    return drawing.boxes.get(box).places().get(0);
  }
}
