package dev.settle.sharding;

import dev.settle.graph.Attributes;
import dev.settle.graph.Func;
import dev.settle.graph.InputException;
import dev.settle.graph.Location;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.syntax.TextPositions;
import dev.settle.graph.sharding.Annotations;
import dev.settle.sharding.source.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.list.primitive.LongList;

/** Refuses the programs whose shardings cannot be predicted, and says what to do instead. */
final class Unsupported {
  private static final String GSPMD = "mhlo.sharding";

  private Unsupported() {}

  /** Returns the first op or function that has an annotation for GSPMD, which Shardy replaced. */
  static Optional<Op> firstGspmdAnnotation(OpGraph graph) {
    return graph.ops().stream()
        .filter(op -> dictionaries(op).stream().anyMatch(attributes -> attributes.has(GSPMD)))
        .findFirst();
  }

  static boolean hasMesh(Annotations annotations) {
    return annotations.meshes().stream().anyMatch(mesh -> !mesh.axes().isEmpty());
  }

  /** Is for a program with no mesh, which can go on only if the options give it one. */
  static void refuseWithoutMesh(OpGraph graph, ShardingOptions options) {
    Optional<Op> annotated = firstGspmdAnnotation(graph);
    if (annotated.isPresent()) {
      throw new InputException(
          at(TextPositions.of(graph).get(annotated.get()), graph),
          "the program has mhlo.sharding annotations, which are for GSPMD and name no mesh axes."
              + " Settle predicts Shardy, so lower it again after"
              + " jax.config.update(\"jax_use_shardy_partitioner\", True)");
    }
    if (options.axisSizes().isEmpty()) {
      throw new InputException(
          fileOf(graph),
          "the program has no mesh, so nothing in it is sharded. Lower it with arguments that have"
              + " a NamedSharding, or try some with 'settle shard', as with"
              + " --mesh data=8 --set 'arg0=[data,-]'");
    }
  }

  static void refuseDynamicShapes(OpGraph graph) {
    for (Value value : graph.values()) {
      if (value.type() instanceof Type.Tensor tensor) {
        LongList shape = tensor.shape();
        if (shape == null || shape.contains(Type.Tensor.DYNAMIC)) {
          String name = Source.of(value).name().map(text -> " (" + text + ")").orElse("");
          throw new InputException(
              at(TextPositions.of(graph).get(value), graph),
              ("%s%s has the dynamic shape %s, but XLA shards a program only once its sizes are known."
                      + " Lower it for the sizes that you run: jax.jit(f).lower(*arguments).as_text(),"
                      + " with exported.call as f if it came from jax.export")
                  .formatted(value, name, tensor));
        }
      }
    }
  }

  /** Returns the name of the file that a graph was read from. */
  static String fileOf(OpGraph graph) {
    TextPositions positions = TextPositions.of(graph);
    return graph
        .body()
        .first()
        .flatMap(positions::get)
        .or(() -> positions.get(graph.module()))
        .map(Location.Position::file)
        .orElse("the program");
  }

  private static Object at(Optional<Location.Position> position, OpGraph graph) {
    return position.isPresent() ? position.get() : fileOf(graph);
  }

  private static List<Attributes> dictionaries(Op op) {
    List<Attributes> all = new ArrayList<>(List.of(op.attributes()));
    for (String list : List.of(Func.ARGUMENT_ATTRIBUTES, Func.RESULT_ATTRIBUTES)) {
      op.attributes().elements(list).stream()
          .filter(Attributes.class::isInstance)
          .forEach(entry -> all.add((Attributes) entry));
    }
    return all;
  }
}
