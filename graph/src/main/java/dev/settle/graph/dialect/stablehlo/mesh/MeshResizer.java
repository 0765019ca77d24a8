package dev.settle.graph.dialect.stablehlo.mesh;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Builder;
import dev.settle.graph.Func;
import dev.settle.graph.Location;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.syntax.TextPositions;
import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Mesh;
import dev.settle.lattice.sharding.ShardingParser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes the program that JAX would have lowered for a mesh of other sizes. */
final class MeshResizer {
  /** A mesh, whether it is the attribute of {@code sdy.mesh} or is inline in a sharding. */
  private static final Pattern MESH = Pattern.compile("(?<=mesh)<\\s*\\[[^]]*][^>]*>");

  private static final String PARTITIONS = "mhlo.num_partitions";

  private final Map<String, Integer> sizes;
  private final Map<Attribute, Attribute> rewritten = new HashMap<>();

  private MeshResizer(Map<String, Integer> sizes) {
    this.sizes = sizes;
  }

  static OpGraph resize(OpGraph original, List<Mesh> meshes, Map<String, Integer> sizes) {
    OpGraph graph = copy(original);
    List<Mesh> withAxes = meshes.stream().filter(mesh -> !mesh.axes().isEmpty()).toList();
    Mesh first;
    if (withAxes.isEmpty()) {
      first = addMesh(graph, sizes);
    } else {
      requireKnown(sizes, withAxes);
      first = withAxes.get(0).resized(sizes);
      ManualResizer.resize(graph, sizes);
      MeshResizer resizer = new MeshResizer(sizes);
      graph.ops().forEach(resizer::rewriteMeshes);
    }
    if (graph.module().attributes().has(PARTITIONS)) {
      graph.module().setAttribute(PARTITIONS, Attribute.of(first.devices(), Types.I32));
    }
    return graph;
  }

  private static void requireKnown(Map<String, Integer> sizes, List<Mesh> meshes) {
    for (String name : sizes.keySet()) {
      if (meshes.stream().allMatch(mesh -> mesh.axis(name).isEmpty())) {
        List<String> known = meshes.stream().map(Mesh::toString).toList();
        throw new IllegalArgumentException(
            "no mesh has an axis \"%s\". The program has %s"
                .formatted(name, String.join(" and ", known)));
      }
    }
  }

  private static Mesh addMesh(OpGraph graph, Map<String, Integer> sizes) {
    List<Axis> axes =
        sizes.entrySet().stream().map(e -> Axis.of(e.getKey(), e.getValue())).toList();
    String name = "mesh";
    while (Func.resolveSymbol(graph.module(), new Attribute.Symbol(name)).isPresent()) {
      name += "_";
    }
    Mesh mesh = new Mesh(name, axes, List.of());
    Attributes attributes =
        Attributes.of(Func.SYMBOL_NAME, Attribute.of(name))
            .with("mesh", new Attribute.Opaque("#sdy.mesh" + mesh.toSdy()));
    graph
        .body()
        .prepend(
            graph.newOp(SdyAnnotations.MESH, List.of(), List.of(), attributes, Location.UNKNOWN));
    return mesh;
  }

  private void rewriteMeshes(Op op) {
    if (op.is(SdyAnnotations.MESH)) {
      op.removeAttribute("stablehlo.mesh"); // It repeats the sizes, and nothing here reads it.
    }
    Attribute next = rewrite(op.attributes());
    if (!next.equals(op.attributes())) {
      op.setAttributes((Attributes) next);
    }
  }

  private Attribute rewrite(Attribute attribute) {
    if (attribute instanceof Attributes dictionary) {
      Attributes next = dictionary;
      for (String name : dictionary.names()) {
        Attribute old = dictionary.get(name).orElseThrow();
        Attribute changed = rewrite(old);
        next = changed.equals(old) ? next : next.with(name, changed);
      }
      return next;
    }
    if (attribute instanceof Attribute.Array array) {
      return new Attribute.Array(array.elements().collect(this::rewrite));
    }
    if (attribute instanceof Attribute.Opaque opaque && opaque.text().startsWith("#sdy.")) {
      return rewritten.computeIfAbsent(opaque, unused -> rewriteText(opaque));
    }
    return attribute;
  }

  private Attribute rewriteText(Attribute.Opaque attribute) {
    String text =
        MESH.matcher(attribute.text())
            .replaceAll(
                mesh ->
                    Matcher.quoteReplacement(
                        ShardingParser.parseMesh("", mesh.group()).resized(sizes).toSdy()));
    return new Attribute.Opaque(text, attribute.symbols());
  }

  /** The copy keeps names and positions, so that what is said of it points into the user's text. */
  private static OpGraph copy(OpGraph original) {
    OpGraph graph = new OpGraph(original.dialects());
    graph.module().setAttributes(original.module().attributes());
    graph.module().setLocation(original.module().location());
    Map<Value, Value> values = new HashMap<>();
    Builder.atEnd(graph.body()).copy(original.body().ops(), values);
    TextPositions from = TextPositions.of(original);
    TextPositions to = TextPositions.of(graph);
    List<Op> originals = original.module().preOrder();
    List<Op> copies = graph.module().preOrder();
    for (int i = 0; i < copies.size(); i++) {
      Op copy = copies.get(i);
      from.get(originals.get(i)).ifPresent(position -> to.keep(copy, position));
    }
    values.forEach(
        (value, copy) -> {
          if (value instanceof Value.Argument) {
            from.get(value).ifPresent(position -> to.keep(copy, position));
          }
        });
    return graph;
  }
}
