package dev.settle.graph.dialect.stablehlo.mesh;

import dev.settle.graph.Attribute;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.stablehlo.mesh.SizeEquations.Dimension;
import dev.settle.graph.dialect.stablehlo.mesh.SizeEquations.Unsolvable;
import dev.settle.graph.flow.FlowEdge;
import dev.settle.graph.flow.FlowGraph;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRule;
import dev.settle.graph.sharding.ShardingRules;
import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Mesh;
import dev.settle.lattice.sharding.Sharding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds how each op ties the sizes of its operands and results, on a mesh of other sizes. */
final class SizeRelations {
  private final SizeEquations equations = new SizeEquations();
  private final ShardingRules rules = new ShardingRules();
  private final SdyAnnotations annotations;
  private final Mesh mesh;
  private final Mesh next;

  SizeRelations(OpGraph graph, SdyAnnotations annotations, Mesh mesh, Mesh next) {
    this.annotations = annotations;
    this.mesh = mesh;
    this.next = next;
    FlowGraph flow = FlowGraph.of(graph);
    for (Op op : graph.ops()) {
      try {
        relate(op);
      } catch (IllegalArgumentException e) {
        throw new Unsolvable(op, String.valueOf(e.getMessage()));
      }
    }
    for (Value value : graph.values()) {
      for (FlowEdge edge : flow.incomingEdgesOf(value)) {
        if (edge instanceof FlowEdge.Carry carry && !value.owner().is(SdyAnnotations.MANUAL)) {
          if (carry.source().type().equals(value.type())) {
            equateAll(value.owner(), carry.source(), value);
          }
        }
      }
    }
    for (Func function : graph.functions()) {
      if (function.isPublic()) {
        function.arguments().forEach(argument -> dimensions(argument).forEach(equations::give));
      }
    }
  }

  SizeEquations equations() {
    return equations;
  }

  /** Returns the dimensions of a value. A value with no elements has none that could change. */
  static List<Dimension> dimensions(Value value) {
    int rank =
        ShapedType.of(value.type())
            .filter(type -> type.isStatic() && !type.sizes().contains(0))
            .map(ShapedType::rank)
            .orElse(0);
    return IntStream.range(0, rank).mapToObj(index -> new Dimension(value, index)).toList();
  }

  private void relate(Op op) {
    if (op.has(Trait.TERMINATOR)
        || (op.has(Trait.CALL) && !op.attributes().has("call_target_name"))) {
      return;
    }
    if (op.attributes().has(ManualResizer.GROUPS)) {
      collective(op);
      return;
    }
    switch (ShardingRules.role(op)) {
      case MANUAL_COMPUTATION -> border(op);
      case RESHAPE -> reshape(op);
      case CONSTANT -> constant(op);
      case CONSTRAINT, RESHARD, BARRIER -> equateAll(op, op.operand(0), op.result(0));
      case DATA_FLOW, CLOSED_FLOW, NAMED_COMPUTATION, GROUP, MESH -> {}
      default -> byFactors(op, rules.of(op));
    }
  }

  private void equateAll(Op op, Value a, Value b) {
    dimensions(a).forEach(d -> equations.equate(op, d, new Dimension(b, d.index())));
  }

  /** An iota or a splat fits any shape, but a list of elements only its own. */
  private void constant(Op op) {
    Optional<Attribute> value = op.attributes().get("value");
    if (value.isPresent() && !(value.get() instanceof Attribute.Dense dense && isSplat(dense))) {
      dimensions(op.result(0)).forEach(d -> equations.pin(op, d));
    }
  }

  private static boolean isSplat(Attribute.Dense dense) {
    return !dense.literal().startsWith("[") && !dense.literal().startsWith("\"");
  }

  private void border(Op op) {
    for (int i = 0; i < op.operandCount(); i++) {
      cut(op, annotations.operand(op, i).orElseThrow(), op.operand(i), op.regionArguments().get(i));
    }
    for (Op exit : op.region(0).exits()) {
      for (int i = 0; i < op.resultCount(); i++) {
        cut(op, annotations.result(op, i).orElseThrow(), op.result(i), exit.operand(i));
      }
    }
  }

  private void cut(Op op, Sharding sharding, Value whole, Value local) {
    for (Dimension dimension : dimensions(whole)) {
      long parts = 1;
      for (Axis axis : sharding.axes(dimension.index())) {
        if (annotations.manualAxes(op).contains(axis.name())) {
          parts *= next.axis(axis.name()).orElseThrow().size();
        }
      }
      List<Dimension> shard = List.of(new Dimension(local, dimension.index()));
      if (whole.owner().equals(op)) {
        equations.equate(op, parts, shard, 1, List.of(dimension));
      } else {
        equations.equate(op, 1, List.of(dimension), parts, shard);
      }
    }
  }

  /** A collective multiplies one dimension by the size of a group, divides one, or both. */
  private void collective(Op op) {
    long group = ManualResizer.groups(op, ManualResizer.GROUPS, mesh).sizeOn(next);
    long grows = dimensionIn(op, "all_gather_dim", "concat_dimension");
    long shrinks = dimensionIn(op, "scatter_dimension", "split_dimension");
    for (Value result : op.results()) {
      for (Dimension from : dimensions(op.operand(result.index()))) {
        int d = from.index();
        equations.equate(
            op,
            d == grows ? group : 1,
            List.of(from),
            d == shrinks ? group : 1,
            List.of(new Dimension(result, d)));
      }
    }
  }

  private static long dimensionIn(Op op, String attribute, String other) {
    return op.attributes().integer(attribute).orElse(op.attributes().integer(other).orElse(-1));
  }

  /** Cuts both shapes where their running products meet. A dimension of size 1 joins the next. */
  private void reshape(Op op) {
    List<Dimension> from = dimensions(op.operand(0));
    List<Dimension> to = dimensions(op.result(0));
    Map<Long, List<Dimension>> fromParts = new HashMap<>();
    Map<Long, List<Dimension>> toParts = new HashMap<>();
    List<Long> cuts = runningProducts(from);
    cuts.retainAll(runningProducts(to));
    deal(from, cuts, fromParts);
    deal(to, cuts, toParts);
    for (long cut : cuts) {
      equations.equate(
          op, 1, fromParts.getOrDefault(cut, List.of()), 1, toParts.getOrDefault(cut, List.of()));
    }
  }

  private static List<Long> runningProducts(List<Dimension> dimensions) {
    List<Long> products = new ArrayList<>();
    long product = 1;
    for (Dimension dimension : dimensions) {
      if (dimension.oldSize() > 1) {
        product *= dimension.oldSize();
        products.add(product);
      }
    }
    if (products.isEmpty()) {
      products.add(1L);
    }
    return products;
  }

  private static void deal(
      List<Dimension> dimensions, List<Long> cuts, Map<Long, List<Dimension>> parts) {
    long product = 1;
    int part = 0;
    for (Dimension dimension : dimensions) {
      parts.computeIfAbsent(cuts.get(part), unused -> new ArrayList<>()).add(dimension);
      product *= dimension.oldSize();
      if (product == cuts.get(part) && part + 1 < cuts.size()) {
        part++;
      }
    }
  }

  /** Equal dimensions that share a factor stay equal. Any other is written into the op. */
  private void byFactors(Op op, Optional<ShardingRule> rule) {
    List<Value> tensors = op.operands();
    tensors.addAll(op.results());
    Map<Integer, List<Dimension>> sharing = new LinkedHashMap<>();
    for (int t = 0; t < tensors.size(); t++) {
      for (Dimension dimension : dimensions(tensors.get(t))) {
        if (rule.isPresent() && rule.get().factorCount(t, dimension.index()) == 1) {
          int factor = rule.get().factorAt(t, dimension.index(), 0);
          sharing.computeIfAbsent(factor, unused -> new ArrayList<>()).add(dimension);
        } else {
          equations.pin(op, dimension);
        }
      }
    }
    boolean broadcasts = ShardingRules.role(op) == ShardingRole.BROADCAST;
    for (List<Dimension> group : sharing.values()) {
      Dimension first = group.get(0);
      boolean stretched = broadcasts && group.size() == 1 && first.value().equals(op.operand(0));
      if (stretched || group.stream().anyMatch(d -> d.oldSize() != first.oldSize())) {
        group.forEach(d -> equations.pin(op, d));
      } else {
        group.stream().skip(1).forEach(d -> equations.equate(op, first, d));
      }
    }
  }
}
