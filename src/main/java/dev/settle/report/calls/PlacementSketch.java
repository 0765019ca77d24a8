package dev.settle.report.calls;

import static dev.settle.report.drawing.Drawing.NONE;

import dev.settle.graph.Value;
import dev.settle.lattice.device.DeviceSet;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.PlacedCalls;
import dev.settle.placer.PlacedCalls.Call;
import dev.settle.placer.PlacedNode;
import dev.settle.placer.Placement;
import dev.settle.placer.check.Copy;
import dev.settle.report.drawing.BoxGroup;
import dev.settle.report.drawing.Drawing;
import dev.settle.report.drawing.Drawing.Arrow;
import dev.settle.report.drawing.Drawing.ArrowKind;
import dev.settle.report.drawing.Drawing.Box;
import dev.settle.report.drawing.Drawing.Crossing;
import dev.settle.report.drawing.Drawing.Finding;
import dev.settle.report.drawing.Drawing.Place;
import dev.settle.report.drawing.Drawing.Reason;
import dev.settle.report.drawing.Drawing.Sentence;
import dev.settle.report.drawing.Drawing.Tensor;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.shape.TensorSizes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;

/**
 * Draws a model as TensorFlow places it, with each body of a call graph once. A body with one call
 * is a group under that call's name, and the call's box hands out the arguments and takes back the
 * results. A body that several calls share stands beside the main graph, and its stand-in for the
 * call does that.
 */
public final class PlacementSketch {
  private record Output(int box, Value value) {}

  private record Input(int box, int tensor) {}

  private final Drawing drawing = new Drawing(List.of("device"));
  private final Placement placement;
  private final BodyBoxes boxes;
  private final PlacedCalls graph;
  private final List<Place> devices;
  private final Map<DeviceSet, Place> requests = new HashMap<>();
  private final List<BoxGroup> groups = new ArrayList<>();
  private final ObjectIntHashMap<String> boxesByName = new ObjectIntHashMap<>();

  /** An argument is an output of the body's first call, as it is for a {@link Copy}. */
  private final ObjectIntHashMap<Output> tensors = new ObjectIntHashMap<>();

  private final Map<Input, Integer> crossings = new LinkedHashMap<>();
  private final Set<Input> drawnCrossings = new HashSet<>();

  /** Draws the nodes and edges of the bodies, with the copies that they make. */
  public PlacementSketch(Placement placement, BodyBoxes boxes, List<Copy> copies) {
    this.placement = placement;
    this.boxes = boxes;
    this.graph = boxes.graph();
    this.devices =
        placement.cluster().devices().stream()
            .map(device -> new Place(List.of(device.name().toString())))
            .toList();
    for (int body = 0; body < graph.bodies().size(); body++) {
      addBoxes(body);
    }
    copies.stream().filter(PlacementJson::isCrossing).forEach(this::addCrossing);
    for (int body = 0; body < graph.bodies().size(); body++) {
      addEdges(body);
    }
    // The branches of a lowered If take their inputs straight from the sources, past the call.
    for (Input input : crossings.keySet()) {
      if (!drawnCrossings.contains(input)) {
        addDataEdge(input);
      }
    }
  }

  public Drawing drawing() {
    return drawing;
  }

  /** Adds the reason for each node's device, and the findings. */
  public void explain(List<Diagnostic> diagnostics) {
    for (int body = 0; body < graph.bodies().size(); body++) {
      PlacedBody placed = graph.bodies().get(body);
      for (Node node : placed.body().nodes()) {
        int box = boxes.of(body, node);
        placed.why(node).forEach(step -> drawing.reasons.add(new Reason(box, sentenceOf(step))));
      }
    }
    for (Diagnostic diagnostic : diagnostics) {
      List<Sentence> chain = diagnostic.cause().stream().map(this::sentenceOf).toList();
      drawing.findings.add(new Finding(diagnostic, boxesIn(diagnostic), chain));
    }
  }

  private List<Integer> boxesIn(Diagnostic finding) {
    return finding.nodes().stream().map(this::boxNamed).filter(box -> box != NONE).toList();
  }

  private Sentence sentenceOf(Diagnostic.Step step) {
    return new Sentence(boxNamed(step.node()), step.text());
  }

  private int boxNamed(String name) {
    return boxesByName.getIfAbsent(name, NONE);
  }

  private void addBoxes(int body) {
    PlacedBody placed = graph.bodies().get(body);
    BoxGroup group = body == 0 ? drawing.root : addGroup(body);
    groups.add(group);
    if (body > 0) {
      for (Value argument : placed.body().function().arguments()) {
        addTensor(new Output(firstCallOf(body), argument), boxes.boundaryOf(body));
      }
    }
    for (Node node : placed.body().nodes()) {
      int box = addBox(new PlacedNode(placed, node));
      group.addScoped(box, node.name());
      node.op().results().forEach(result -> addTensor(new Output(box, result), box));
    }
    if (boxes.isShared(body)) {
      List<Place> device = drawing.boxes.get(firstCallOf(body)).places();
      Box standIn = new Box("", "arguments and results", "", "", Place.NOWHERE, device);
      group.addBox(Drawing.append(drawing.boxes, standIn), "(call)");
    }
  }

  private BoxGroup addGroup(int body) {
    String label = "@" + graph.bodies().get(body).body().name();
    Call call = graph.callsTo(body).get(0);
    BoxGroup caller = groups.get(call.caller());
    return boxes.isShared(body) || !caller.canNest()
        ? drawing.root.addBody(label, body)
        : caller.addBodyAt(call.path(), label, body);
  }

  private int firstCallOf(int body) {
    return boxes.of(graph.callsTo(body).get(0));
  }

  private int addBox(PlacedNode placed) {
    Node node = placed.node();
    Place request = requests.computeIfAbsent(node.op().devices(), this::placeOf);
    String function = node.body().isMain() ? "" : node.body().name();
    String name = placed.name();
    String source = Box.sourceOf(node.op().location());
    Box row = new Box(name, node.type(), function, source, request, List.of(deviceOf(placed)));
    int box = Drawing.append(drawing.boxes, row);
    boxesByName.getIfAbsentPut(name, box);
    return box;
  }

  private Place placeOf(DeviceSet request) {
    return new Place(placement.model().graph().deviceNames().names(request).castToList());
  }

  private Place deviceOf(PlacedNode placed) {
    OptionalInt index = placed.body().deviceIndex(placed.node());
    return index.isPresent() ? devices.get(index.getAsInt()) : Place.NOWHERE;
  }

  private void addTensor(Output output, int box) {
    Value value = output.value;
    if (!value.type().isControl()) {
      tensors.getIfAbsentPut(
          output,
          () -> Drawing.append(drawing.tensors, new Tensor(box, value, TensorSizes.bytes(value))));
    }
  }

  private void addCrossing(Copy copy) {
    int tensor = tensors.getOrThrow(new Output(boxes.of(copy.source()), copy.tensor()));
    Crossing row = new Crossing(tensor, deviceOf(copy.source()), deviceOf(copy.users().get(0)));
    int crossing = Drawing.append(drawing.crossings, row);
    int body = graph.indexOf(copy.source().body());
    for (PlacedNode user : copy.users()) {
      int box = boxes.of(user);
      boolean takesResult = body > 0 && box == firstCallOf(body);
      crossings.put(new Input(takesResult ? boxes.boundaryOf(body) : box, tensor), crossing);
    }
  }

  private void addEdges(int body) {
    PlacedBody placed = graph.bodies().get(body);
    for (Node node : placed.body().nodes()) {
      node.op().operands().forEach(operand -> addEdge(body, operand, boxes.of(body, node)));
    }
    if (body > 0) {
      placed.body().results().forEach(result -> addEdge(body, result, boxes.boundaryOf(body)));
    }
    if (boxes.isShared(body)) {
      for (Call call : graph.callsTo(body)) {
        drawing.arrows.add(
            new Arrow(boxes.of(call), boxes.boundaryOf(body), ArrowKind.CALL, NONE, NONE));
      }
    }
  }

  /** Draws nothing for an input that the file lacks. */
  private void addEdge(int body, Value value, int to) {
    boolean isArgument = body > 0 && value instanceof Value.Argument;
    int source = Node.find(value.owner()).map(node -> boxes.of(body, node)).orElse(NONE);
    int from = isArgument ? boxes.boundaryOf(body) : source;
    if (from == NONE || from == to) {
      return;
    }
    if (value.type().isControl()) {
      drawing.arrows.add(new Arrow(from, to, ArrowKind.CONTROL, NONE, NONE));
    } else {
      Output output = new Output(isArgument ? firstCallOf(body) : source, value);
      addDataEdge(new Input(to, tensors.getOrThrow(output)));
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
