package dev.settle.report;

import static dev.settle.report.Drawing.NONE;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Region;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.FlowEdge;
import dev.settle.graph.flow.FlowGraph;
import dev.settle.lattice.device.DeviceSet;
import dev.settle.report.BoxGroup.Kind;
import dev.settle.report.Drawing.Arrow;
import dev.settle.report.Drawing.ArrowKind;
import dev.settle.report.Drawing.Box;
import dev.settle.report.Drawing.Crossing;
import dev.settle.report.Drawing.Place;
import dev.settle.report.Drawing.Reason;
import dev.settle.report.Drawing.Sentence;
import dev.settle.report.Drawing.Tensor;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.Program;
import dev.settle.tensorflow.shape.TensorSizes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;

/** Draws a program as it is written, with where its values live and where they are wanted. */
final class ProgramSketch {
  private final Drawing drawing = new Drawing(List.of("location", "demand"));
  private final Program program;
  private final DeviceFacts facts;
  private final Wrappers wrappers;
  private final Map<Block, BoxGroup> groups = new HashMap<>();
  private final ObjectIntHashMap<Op> boxes = new ObjectIntHashMap<>();
  private final ObjectIntHashMap<Op> firstBoxOfFunction = new ObjectIntHashMap<>();
  private final ObjectIntHashMap<Value> tensors = new ObjectIntHashMap<>();
  private final ObjectIntHashMap<Crossing> crossings = new ObjectIntHashMap<>();

  private ProgramSketch(Program program) {
    this.program = program;
    this.facts = new DeviceFacts(program.graph());
    this.wrappers = new Wrappers(program);
  }

  static Drawing of(Program program) {
    ProgramSketch sketch = new ProgramSketch(program);
    OpGraph graph = program.graph();
    FlowGraph flows = FlowGraph.of(graph);
    List<Op> all = graph.ops();
    List<Op> ops = all.subList(1, all.size());
    sketch.groups.put(graph.body(), sketch.drawing.root);
    ops.forEach(sketch::addToGroup);
    ops.forEach(sketch::addResults);
    for (Op op : ops) {
      op.inputs().forEach(sketch::addEdge);
      flows.declaredBy(op).ifPresent(flow -> flow.carries().forEach(sketch::addCarry));
      op.attributes().symbols().forEach(symbol -> sketch.addCall(op, symbol));
    }
    return sketch.drawing;
  }

  private void addToGroup(Op op) {
    BoxGroup group = groups.getOrDefault(op.block(), drawing.root);
    Optional<Func> function = Func.of(op);
    if (function.isPresent()) {
      if (function.get().hasBody()) {
        firstBoxOfFunction.put(op, drawing.boxes.size());
      }
      group = groupFor(function.get(), group);
    } else if (wrappers.shownAs(op).equals(Optional.of(op))) {
      if (!op.regions().isEmpty()) {
        group = group.addGroup(Kind.REGION, titleOf(op));
      }
      addBox(op, group);
    }
    addRegions(op, group);
  }

  /** A model's main graph is the whole picture, with the library's functions beside its scopes. */
  private BoxGroup groupFor(Func function, BoxGroup outer) {
    return wrappers.isMainGraph(function)
        ? outer
        : outer.addGroup(Kind.FUNCTION, "@" + function.name());
  }

  private void addRegions(Op op, BoxGroup group) {
    List<Region> regions = op.regions();
    for (int i = 0; i < regions.size(); i++) {
      BoxGroup inner = regions.size() == 1 ? group : group.addGroup(Kind.REGION, "region " + i);
      for (Block block : regions.get(i).blocks()) {
        groups.put(block, inner);
        block.arguments().forEach(argument -> addArgument(argument, inner));
      }
    }
  }

  private void addArgument(Value argument, BoxGroup group) {
    String name = argument.name().orElse("argument " + argument.index());
    List<Place> places =
        List.of(facts.place(facts.location(argument)), facts.place(facts.demand(argument)));
    Box row =
        new Box(
            name,
            "argument",
            functionOf(argument.owner()),
            "",
            facts.place(argument.devices()),
            places);
    int box = Drawing.append(drawing.boxes, row);
    group.addBox(box, name);
    addTensor(box, argument);
  }

  private void addBox(Op op, BoxGroup group) {
    DeviceSet request = op.devices();
    for (Use use : op.inputs()) {
      request = request.union(use.devices());
    }
    DeviceSet location = DeviceSet.EMPTY;
    for (Value value : op.resultCount() > 0 ? op.results() : op.operands()) {
      location = location.union(facts.location(value));
    }
    List<Place> places = List.of(facts.place(request.orElse(location)), demandOf(op));
    String type = Node.find(op).map(Node::type).orElse(op.name());
    String source = Box.sourceOf(op.location());
    String name = nameOf(op);
    int box =
        Drawing.append(
            drawing.boxes,
            new Box(name, type, functionOf(op), source, facts.place(request), places));
    boxes.put(op, box);
    if (op.nodeName().isPresent() && op.regions().isEmpty()) {
      group.addScoped(box, name);
    } else {
      group.addBox(box, name);
    }
    if (!facts.isReachable(op)) {
      drawing.reasons.add(new Reason(box, new Sentence(box, "No run reaches this op.")));
    }
  }

  private String functionOf(Op op) {
    return Func.enclosing(op)
        .filter(function -> !wrappers.isMainGraph(function))
        .map(Func::name)
        .orElse("");
  }

  private Place demandOf(Op op) {
    DeviceSet demand = DeviceSet.EMPTY;
    for (Value result : op.results()) {
      demand = demand.union(facts.demand(result));
    }
    return facts.place(demand);
  }

  private String nameOf(Op op) {
    if (program.model().isPresent() && op.resultCount() == 0 && op.nodeName().isEmpty()) {
      return "return";
    }
    return op.nodeName().or(() -> firstResultName(op)).orElse(op.name());
  }

  /** Returns the name of a result of the op or, failing that, of the island that wraps it. */
  private Optional<String> firstResultName(Op op) {
    Optional<Op> wrapper =
        op.parent().filter(outer -> wrappers.shownAs(outer).equals(Optional.of(op)));
    return op.results().stream()
        .findFirst()
        .flatMap(Value::name)
        .or(
            () ->
                wrapper
                    .flatMap(outer -> outer.results().stream().findFirst())
                    .flatMap(Value::name));
  }

  private String titleOf(Op op) {
    Optional<String> own = op.attributes().text(Func.SYMBOL_NAME).or(() -> firstResultName(op));
    return own.map(name -> op.name() + " " + name).orElse(op.name());
  }

  private int boxOf(Op op) {
    return wrappers.shownAs(op).map(shown -> boxes.getIfAbsent(shown, NONE)).orElse(NONE);
  }

  private int boxOf(Value value) {
    int tensor = tensors.getIfAbsent(value, NONE);
    return tensor == NONE ? boxOf(value.owner()) : drawing.tensors.get(tensor).box();
  }

  private void addResults(Op op) {
    int box = boxOf(op);
    if (box != NONE) {
      op.results().forEach(result -> addTensor(box, result));
    }
  }

  private void addTensor(int box, Value value) {
    if (!value.type().isControl()) {
      tensors.put(
          value, Drawing.append(drawing.tensors, new Tensor(box, value, TensorSizes.bytes(value))));
    }
  }

  private void addEdge(Use use) {
    int from = boxOf(use.value());
    int to = boxOf(use.user());
    if (from == NONE || to == NONE || from == to) {
      return;
    }
    int tensor = tensors.getIfAbsent(use.value(), NONE);
    if (tensor == NONE) {
      drawing.arrows.add(new Arrow(from, to, ArrowKind.CONTROL, NONE, NONE));
    } else {
      drawing.arrows.add(new Arrow(from, to, ArrowKind.DATA, tensor, crossingFor(use, tensor)));
    }
  }

  private int crossingFor(Use use, int tensor) {
    DeviceSet location = facts.location(use.value());
    if (!facts.areApart(location, use.devices())) {
      return NONE;
    }
    Crossing crossing = new Crossing(tensor, facts.place(location), facts.place(use.devices()));
    return crossings.getIfAbsentPut(crossing, () -> Drawing.append(drawing.crossings, crossing));
  }

  private void addCarry(FlowEdge.Carry carry) {
    int source = tensors.getIfAbsent(carry.source(), NONE);
    int target = tensors.getIfAbsent(carry.target(), NONE);
    int via = boxOf(carry.from());
    if (source == NONE || target == NONE || via == NONE) {
      return;
    }
    int to = boxOf(carry.target());
    Op receiver = carry.target().owner();
    if (via != to && Func.enclosing(carry.from()).equals(Func.enclosing(receiver))) {
      drawing.arrows.add(new Arrow(via, to, ArrowKind.FLOW, NONE, NONE));
    }
  }

  private void addCall(Op op, Attribute.Symbol symbol) {
    int from = boxOf(op);
    int to =
        Func.resolve(op, symbol)
            .map(f -> firstBoxOfFunction.getIfAbsent(f.op(), NONE))
            .orElse(NONE);
    if (from != NONE && to != NONE && to < drawing.boxes.size()) {
      drawing.arrows.add(new Arrow(from, to, ArrowKind.CALL, NONE, NONE));
    }
  }
}
