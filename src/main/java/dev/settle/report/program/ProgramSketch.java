package dev.settle.report.program;

import static dev.settle.dataflow.analyses.DeviceAnalyses.LOCATION;
import static dev.settle.report.drawing.Drawing.NONE;

import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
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
import dev.settle.graph.mlir.syntax.TextPositions;
import dev.settle.lattice.device.DeviceSet;
import dev.settle.report.drawing.BoxGroup;
import dev.settle.report.drawing.BoxGroup.Kind;
import dev.settle.report.drawing.Drawing;
import dev.settle.report.drawing.Drawing.Arrow;
import dev.settle.report.drawing.Drawing.ArrowKind;
import dev.settle.report.drawing.Drawing.Box;
import dev.settle.report.drawing.Drawing.Place;
import dev.settle.report.drawing.Drawing.Tensor;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.Program;
import dev.settle.tensorflow.shape.TensorSizes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;

/** Draws a program as it is written, with the edges on which values cross devices. */
public final class ProgramSketch {
  private final Drawing drawing = new Drawing(List.of());
  private final Program program;
  private final Places places;
  private final Crossings crossings;
  private final TextPositions positions;
  private final Wrappers wrappers;
  private final Map<Block, BoxGroup> groups = new HashMap<>();
  private final List<Op> drawnOps = new ArrayList<>();
  private final ObjectIntHashMap<Op> boxes = new ObjectIntHashMap<>();
  private final ObjectIntHashMap<Op> firstBoxOfFunction = new ObjectIntHashMap<>();
  private final ObjectIntHashMap<Value> tensors = new ObjectIntHashMap<>();

  /** Draws a program by a solution that has its {@code location}. */
  ProgramSketch(Program program, Solution solution) {
    OpGraph graph = program.graph();
    this.program = program;
    this.places = new Places(graph.deviceNames());
    this.crossings = new Crossings(drawing, solution, places);
    this.positions = TextPositions.of(graph);
    this.wrappers = new Wrappers(program);
    FlowGraph flows = FlowGraph.of(graph);
    List<Op> all = graph.ops();
    List<Op> ops = all.subList(1, all.size());
    groups.put(graph.body(), drawing.root);
    ops.forEach(this::addToGroup);
    ops.forEach(this::addResults);
    for (Op op : ops) {
      op.inputs().forEach(this::addEdge);
      flows.declaredBy(op).ifPresent(flow -> flow.carries().forEach(this::addCarry));
      op.attributes().symbols().forEach(symbol -> addCall(op, symbol));
    }
  }

  public static Drawing of(Program program) {
    return new ProgramSketch(program, new Solver().solve(program.graph(), LOCATION)).drawing;
  }

  Drawing drawing() {
    return drawing;
  }

  /** Returns the ops that have a box of their own. */
  List<Op> drawnOps() {
    return drawnOps;
  }

  Place place(DeviceSet set) {
    return places.of(set);
  }

  /** Returns whether a value is one that the short form of an island hides. */
  boolean isUnnamedInIsland(Value value) {
    return value.name().isEmpty() && Wrappers.resultOfIsland(value).isPresent();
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
    String source =
        positions.get(argument).map(Box::sourceOf).orElseGet(() -> sourceOf(argument.owner()));
    Place request = place(argument.devices());
    Box row = new Box(name, "argument", functionOf(argument.owner()), source, request, List.of());
    int box = Drawing.append(drawing.boxes, row);
    group.addBox(box, name);
    addTensor(box, argument);
  }

  private void addBox(Op op, BoxGroup group) {
    DeviceSet request = op.devices();
    for (Use use : op.inputs()) {
      request = request.union(use.devices());
    }
    String type = Node.find(op).map(Node::type).orElse(op.name());
    String name = nameOf(op);
    int box =
        Drawing.append(
            drawing.boxes,
            new Box(name, type, functionOf(op), sourceOf(op), place(request), List.of()));
    boxes.put(op, box);
    drawnOps.add(op);
    if (op.nodeName().isPresent() && op.regions().isEmpty()) {
      group.addScoped(box, name);
    } else {
      group.addBox(box, withoutResultNumber(name));
    }
  }

  /** The box of {@code %r:2} stands for both {@code %r#0} and {@code %r#1}. */
  private static String withoutResultNumber(String name) {
    return name.startsWith("%") && name.endsWith("#0")
        ? name.substring(0, name.length() - 2)
        : name;
  }

  /** An op whose location is only a name still has a line in the text. */
  private String sourceOf(Op op) {
    return op.location().position().or(() -> positions.get(op)).map(Box::sourceOf).orElse("");
  }

  private String functionOf(Op op) {
    return Func.enclosing(op)
        .filter(function -> !wrappers.isMainGraph(function))
        .map(Func::name)
        .orElse("");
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
    return own.map(name -> op.name() + " " + withoutResultNumber(name)).orElse(op.name());
  }

  int boxOf(Op op) {
    return wrappers.shownAs(op).map(shown -> boxes.getIfAbsent(shown, NONE)).orElse(NONE);
  }

  int boxOf(Value value) {
    int tensor = tensorOf(value);
    return tensor == NONE ? boxOf(value.owner()) : drawing.tensors.get(tensor).box();
  }

  int tensorOf(Value value) {
    return tensors.getIfAbsent(value, NONE);
  }

  private void addResults(Op op) {
    int box = boxOf(op);
    if (box != NONE) {
      op.results().forEach(result -> addTensor(box, result));
    }
  }

  private void addTensor(int box, Value value) {
    int ofIsland = Wrappers.resultOfIsland(value).map(this::tensorOf).orElse(NONE);
    if (ofIsland != NONE) {
      tensors.put(value, ofIsland);
    } else if (!value.type().isControl()) {
      Tensor tensor = new Tensor(box, value, TensorSizes.bytes(value));
      tensors.put(value, Drawing.append(drawing.tensors, tensor));
    }
  }

  private void addEdge(Use use) {
    int from = boxOf(use.value());
    int to = boxOf(use.user());
    if (from == NONE || to == NONE || from == to) {
      return;
    }
    int tensor = tensorOf(use.value());
    if (tensor == NONE) {
      drawing.arrows.add(new Arrow(from, to, ArrowKind.CONTROL, NONE, NONE));
    } else {
      drawing.arrows.add(new Arrow(from, to, ArrowKind.DATA, tensor, crossings.of(use, tensor)));
    }
  }

  private void addCarry(FlowEdge.Carry carry) {
    int source = tensorOf(carry.source());
    int target = tensorOf(carry.target());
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
