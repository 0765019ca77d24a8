package dev.settle.graph.dialect.stablehlo.mesh;

import dev.settle.graph.Attribute;
import dev.settle.graph.Builder;
import dev.settle.graph.Func;
import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Trait;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.stablehlo.mesh.SizeEquations.Dimension;
import dev.settle.graph.dialect.stablehlo.mesh.SizeEquations.Unsolvable;
import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Mesh;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.primitive.MutableLongList;

/**
 * Adapts the bodies of {@code shard_map} to a mesh of other sizes. A body has the shapes of one
 * device's shards and lists devices by id, so both change. A result that a body stacks, such as a
 * residual for the backward pass, changes its shape outside too.
 */
final class ManualResizer {
  static final String GROUPS = "replica_groups";
  private static final String PAIRS = "source_target_pairs";

  private ManualResizer() {}

  /** Edits a graph whose meshes still have their old sizes. */
  static void resize(OpGraph graph, Map<String, Integer> sizes) {
    SdyAnnotations annotations = new SdyAnnotations(graph);
    List<Op> bodies = graph.ops().stream().filter(op -> op.is(SdyAnnotations.MANUAL)).toList();
    try {
      Mesh mesh = meshOf(bodies, annotations, sizes);
      Mesh next = mesh.resized(sizes);
      if (!next.equals(mesh)) {
        SizeEquations equations = new SizeRelations(graph, annotations, mesh, next).equations();
        equations.solve();
        graph.ops().forEach(op -> rewriteAttributes(op, equations, mesh, next));
        retype(graph, equations);
      }
    } catch (Unsolvable failure) {
      throw new InputException(
          SdyAnnotations.placeOf(failure.op),
          "%s in or after a shard_map cannot follow the new mesh: %s. Lower the program again for that mesh"
              .formatted(failure.op.name(), failure.getMessage()),
          failure);
    }
  }

  private static Mesh meshOf(
      List<Op> bodies, SdyAnnotations annotations, Map<String, Integer> sizes) {
    Mesh mesh = Mesh.EMPTY;
    for (Op op : bodies) {
      Mesh own = annotations.meshOf(op);
      if (!own.isEmpty() && !mesh.isEmpty() && !own.equals(mesh)) {
        throw new Unsolvable(op, "it is not on the mesh of the shard_map before it");
      }
      mesh = own.isEmpty() ? mesh : own;
      for (String name : SdyAnnotations.writtenManualAxes(op)) {
        if (own.axis(name).equals(Optional.of(Axis.of(name, 1)))
            && sizes.getOrDefault(name, 1) > 1) {
          throw new Unsolvable(
              op, "the text shows no collective along \"" + name + "\", of size 1");
        }
      }
    }
    return mesh;
  }

  static DeviceGroups groups(Op op, String attribute, Mesh mesh) {
    return new DeviceGroups(
        op.attributes()
            .get(attribute, Attribute.Dense.class)
            .orElseThrow(() -> new IllegalArgumentException("its groups are no table of devices")),
        mesh);
  }

  private static void rewriteAttributes(Op op, SizeEquations equations, Mesh mesh, Mesh next) {
    try {
      if (op.attributes().has(GROUPS)) {
        DeviceGroups groups = groups(op, GROUPS, mesh);
        op.setAttribute(GROUPS, groups.on(next));
        if (op.attributes().has("split_count")) {
          op.setAttribute("split_count", Attribute.of(groups.sizeOn(next), Types.I64));
        }
      }
      if (op.attributes().has(PAIRS)) {
        DeviceGroups pairs = groups(op, PAIRS, mesh);
        for (Axis axis : pairs.resizedAxes(next)) {
          throw new Unsolvable(
              op,
              "its pairs are written for %d devices along %s".formatted(axis.size(), axis.toSdy()));
        }
        op.setAttribute(PAIRS, pairs.on(next));
      }
    } catch (IllegalArgumentException e) {
      throw new Unsolvable(op, String.valueOf(e.getMessage()));
    }
    followOperand(op, "limit_indices", equations);
    followOperand(op, "slice_sizes", equations);
  }

  /** A slice that took all of a dimension still does. */
  private static void followOperand(Op op, String attribute, SizeEquations equations) {
    Optional<Attribute.IntArray> written = op.attributes().get(attribute, Attribute.IntArray.class);
    if (written.isEmpty() || op.operandCount() == 0) {
      return;
    }
    MutableLongList values = written.get().values().toList();
    for (Dimension dimension : SizeRelations.dimensions(op.operand(0))) {
      if (values.get(dimension.index()) == dimension.oldSize()) {
        values.set(dimension.index(), equations.newSize(dimension));
      }
    }
    op.setAttribute(
        attribute, new Attribute.IntArray(written.get().element(), values.toImmutable()));
  }

  private static void retype(OpGraph graph, SizeEquations equations) {
    for (Value value : graph.values()) {
      List<Dimension> dimensions = SizeRelations.dimensions(value);
      if (dimensions.stream().anyMatch(d -> equations.newSize(d) != d.oldSize())) {
        MutableLongList shape = ShapedType.of(value.type()).orElseThrow().sizes().toList();
        dimensions.forEach(d -> shape.set(d.index(), equations.newSize(d)));
        ShapedType old = ShapedType.of(value.type()).orElseThrow();
        Type type = old.withShape(LongLists.immutable.ofAll(shape), old.scalable()).type();
        value.setType(type);
        value.definingOp().ifPresent(op -> retypeLiteral(op, type));
      }
    }
    for (Op op : graph.ops()) {
      if (op.has(Trait.FUNCTION) && !new Func(op).returns().isEmpty()) {
        Func function = new Func(op);
        List<Type> results = Builder.typesOf(function.returns().get(0).operands());
        Type type = Type.function(Builder.typesOf(function.arguments()), results);
        op.setAttribute(Func.TYPE, new Attribute.OfType(type));
      }
    }
  }

  private static void retypeLiteral(Op op, Type type) {
    op.attributes()
        .get("value", Attribute.Dense.class)
        .ifPresent(splat -> op.setAttribute("value", new Attribute.Dense(splat.literal(), type)));
  }
}
