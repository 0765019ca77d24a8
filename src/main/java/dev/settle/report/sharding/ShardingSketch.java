package dev.settle.report.sharding;

import static dev.settle.report.drawing.Drawing.NONE;

import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.FlowEdge;
import dev.settle.graph.flow.FlowGraph;
import dev.settle.report.drawing.BoxGroup;
import dev.settle.report.drawing.BoxGroup.Kind;
import dev.settle.report.drawing.Drawing;
import dev.settle.report.drawing.Drawing.Arrow;
import dev.settle.report.drawing.Drawing.ArrowKind;
import dev.settle.report.drawing.Drawing.Box;
import dev.settle.report.drawing.Drawing.Place;
import dev.settle.report.drawing.Drawing.Tensor;
import dev.settle.report.sharding.ShardingTables.ValueRow;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.program.Row;
import dev.settle.sharding.propagation.Shardings;
import dev.settle.sharding.source.Source;
import dev.settle.tensorflow.shape.TensorSizes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.impl.map.mutable.primitive.ObjectIntHashMap;

/**
 * Draws the ops and edges of a sharded program. Each function is drawn once, whatever its calls
 * make of it. What propagation never sees is left out: reducers, and functions that nothing calls.
 */
final class ShardingSketch {
  /**
   * The group of a block's ops, and the name scopes that the groups around it already stand for.
   */
  private record Home(BoxGroup group, List<String> scopes) {}

  /** If the entry has more arguments than this, those with no name get a group. */
  private static final int MOST_LOOSE_ARGUMENTS = 16;

  final Drawing drawing = new Drawing(ShardingValues.VIEWS);
  final ShardingTables tables = new ShardingTables();
  final ShardingValues values;

  /** The rows that {@link ShardingTables#values} describes, in its order. */
  final List<Row> rows = new ArrayList<>();

  private final Program program;
  private final Set<Op> shown = new HashSet<>();
  private final Map<Block, Home> homes = new HashMap<>();
  private final ObjectIntHashMap<Op> boxes = new ObjectIntHashMap<>();
  private final ObjectIntHashMap<Op> firstBoxOfFunction = new ObjectIntHashMap<>();
  private final ObjectIntHashMap<Value> tensors = new ObjectIntHashMap<>();
  private final ObjectIntHashMap<Use> arrows = new ObjectIntHashMap<>();

  ShardingSketch(Shardings shardings) {
    this.program = shardings.program();
    this.values = new ShardingValues(shardings);
    drawing.isSharded = true;
    drawing.appendices.add(json -> ShardingJson.write(tables, json));
    shown.add(program.entry().op());
    for (OpInstance instance : program.ops()) {
      shown.add(instance.op());
      shown.add(instance.path().function().op());
    }
    program.rows().forEach(row -> row.source().ifPresent(value -> shown.add(value.owner())));
    List<Op> ops = program.graph().ops().stream().filter(shown::contains).toList();
    ops.forEach(this::addOp);
    FlowGraph flows = FlowGraph.of(program.graph());
    for (Op op : ops) {
      if (boxes.containsKey(op)) {
        op.inputs().forEach(this::addEdge);
        flows.declaredBy(op).ifPresent(flow -> flow.carries().forEach(this::addCarry));
        addCalls(op);
      }
    }
  }

  /** Returns the box of an op, or {@code NONE}. */
  int boxOf(Op op) {
    return boxes.getIfAbsent(op, NONE);
  }

  /** Returns the box that defines a row's value. The entry's results are those of its return. */
  int boxOf(Row row) {
    return row.source()
        .map(this::boxOf)
        .orElseGet(
            () -> program.entry().returns().stream().findFirst().map(this::boxOf).orElse(NONE));
  }

  private int boxOf(Value value) {
    int tensor = tensors.getIfAbsent(value, NONE);
    return tensor == NONE ? NONE : drawing.tensors.get(tensor).box();
  }

  /** Returns the arrow of a use, or {@code NONE}. */
  int arrowOf(Use use) {
    return arrows.getIfAbsent(use, NONE);
  }

  private void addOp(Op op) {
    Optional<Func> function = Func.of(op);
    if (function.isPresent()) {
      firstBoxOfFunction.put(op, drawing.boxes.size());
      addRegions(op, drawing.root.addGroup(Kind.FUNCTION, "@" + function.get().name()));
      return;
    }
    Source source = Source.of(op);
    Home home = homes.getOrDefault(op.block(), new Home(drawing.root, List.of()));
    List<String> scopes = scopesOf(source);
    int outer = NameScopes.sharedDepth(home.scopes(), scopes);
    BoxGroup group = home.group().within(scopes.subList(outer, scopes.size()));
    String name = nameOf(op);
    if (hasShownRegions(op)) {
      group = group.addGroup(Kind.REGION, name + " " + op.name().replaceFirst("^\\w+\\.", ""));
    }
    List<Row> results = new ArrayList<>();
    op.results().forEach(result -> results.addAll(values.rowsOf(result)));
    if (op.isReturn() && op.parent().equals(Optional.of(program.entry().op()))) {
      results.addAll(values.entryResults());
    }
    int box = addBox(name, op.name(), op, source, results);
    group.addBox(box, name);
    boxes.put(op, box);
    op.results().forEach(result -> addTensor(box, result));
    if (hasShownRegions(op)) {
      addRegions(op, group);
    }
  }

  private static List<String> scopesOf(Source source) {
    return source.name().map(NameScopes::ofOp).orElse(List.of());
  }

  private String nameOf(Op op) {
    if (op.resultCount() == 0) {
      return op.name().replaceFirst("^\\w+\\.", "");
    }
    // The results of one op are %1#0, %1#1 and so on.
    return values.nameOf(op.result(0)).replaceFirst("#0", "");
  }

  private boolean hasShownRegions(Op op) {
    return op.regions().stream()
        .flatMap(region -> region.exits().stream())
        .anyMatch(shown::contains);
  }

  private void addRegions(Op op, BoxGroup group) {
    List<Region> regions = op.regions();
    for (int i = 0; i < regions.size(); i++) {
      BoxGroup inner = regions.size() == 1 ? group : group.addGroup(Kind.REGION, titleOf(op, i));
      for (Block block : regions.get(i).blocks()) {
        homes.put(block, new Home(inner, sharedScopes(block)));
        block.arguments().forEach(argument -> addArgument(argument, inner));
      }
    }
  }

  /** Returns JAX's name for a region, such as {@code body}, or else its number. */
  private static String titleOf(Op op, int region) {
    List<String> scopes =
        op.region(region).blocks().stream()
            .findFirst()
            .map(ShardingSketch::sharedScopes)
            .orElse(List.of());
    // The op's own name, such as "while", is a scope of what it holds.
    int depth = scopesOf(Source.of(op)).size() + 1;
    return depth < scopes.size() ? scopes.get(depth) : "region " + region;
  }

  /**
   * Returns the scopes that all of a block's ops are in, such as {@code jit(step)/while/body}. An
   * op with no operand does not count, since JAX moves constants and leaves them the outer name.
   */
  private static List<String> sharedScopes(Block block) {
    List<String> shared = null;
    for (Op op : block.ops()) {
      List<String> scopes = scopesOf(Source.of(op));
      if (!scopes.isEmpty() && op.resultCount() > 0 && !op.operands().isEmpty()) {
        shared =
            shared == null ? scopes : shared.subList(0, NameScopes.sharedDepth(shared, scopes));
      }
    }
    return shared == null ? List.of() : shared;
  }

  private void addArgument(Value argument, BoxGroup group) {
    Source source = Source.of(argument);
    String name = values.nameOf(argument);
    int box = addBox(name, "argument", argument.owner(), source, values.rowsOf(argument));
    addTensor(box, argument);
    boolean isOfEntry = argument.owner().equals(program.entry().op());
    List<String> keys = source.name().map(NameScopes::ofArgument).orElse(List.of());
    if (isOfEntry && !keys.isEmpty()) {
      int last = keys.size() - 1;
      group.within(keys.subList(0, last)).addBox(box, keys.get(last) + " " + name);
    } else if (isOfEntry && program.arguments().size() > MOST_LOOSE_ARGUMENTS) {
      group.within(List.of("arguments")).addBox(box, name);
    } else {
      group.addBox(box, name);
    }
  }

  private int addBox(String name, String type, Op op, Source source, List<Row> results) {
    String function = Func.of(op).or(() -> Func.enclosing(op)).map(Func::name).orElse("");
    int box = drawing.boxes.size();
    List<ValueRow> described = results.stream().map(row -> values.describe(box, row)).toList();
    // In a shared function such as relu, an op has the line of each call, which its rows give.
    List<String> lines = described.stream().map(ValueRow::source).distinct().toList();
    String line = lines.size() == 1 ? lines.get(0) : Box.withoutFolder(source.line().orElse(""));
    drawing.boxes.add(new Box(name, type, function, line, Place.NOWHERE, values.placesOf(results)));
    tables.jaxNames.add(source.name().orElse(""));
    tables.values.addAll(described);
    rows.addAll(results);
    return box;
  }

  private void addTensor(int box, Value value) {
    Tensor tensor = new Tensor(box, value, TensorSizes.bytes(value));
    tensors.put(value, Drawing.append(drawing.tensors, tensor));
  }

  private void addEdge(Use use) {
    int tensor = tensors.getIfAbsent(use.value(), NONE);
    if (tensor != NONE) {
      Arrow arrow = new Arrow(boxOf(use.value()), boxOf(use.user()), ArrowKind.DATA, tensor, NONE);
      arrows.put(use, Drawing.append(drawing.arrows, arrow));
    }
  }

  private void addCarry(FlowEdge.Carry carry) {
    int via = boxOf(carry.from());
    int to = boxOf(carry.target());
    boolean isLocal = Func.enclosing(carry.from()).equals(Func.enclosing(carry.target().owner()));
    if (via != NONE && to != NONE && via != to && isLocal) {
      drawing.arrows.add(new Arrow(via, to, ArrowKind.FLOW, NONE, NONE));
    }
  }

  private void addCalls(Op op) {
    op.attributes()
        .symbols()
        .forEach(
            symbol ->
                Func.resolve(op, symbol)
                    .filter(callee -> firstBoxOfFunction.containsKey(callee.op()))
                    .map(callee -> firstBoxOfFunction.get(callee.op()))
                    .map(first -> new Arrow(boxOf(op), first, ArrowKind.CALL, NONE, NONE))
                    .ifPresent(drawing.arrows::add));
  }
}
