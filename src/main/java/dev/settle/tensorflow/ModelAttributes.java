package dev.settle.tensorflow;

import dev.settle.graph.Attribute;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Text;
import java.util.Optional;

/**
 * The attributes that let a model's op graph be written as a GraphDef again, even by way of MLIR
 * text. A <i>remainder</i> is a serialized message that has only what MLIR has no place for. Each
 * node in it has a name, and only those fields that its op does not show.
 */
public final class ModelAttributes {
  /** Marks the function of the main graph, and holds the remainder of the GraphDef. */
  public static final String GRAPH_REMAINDER = "settle.graph_def";

  /** Holds the remainder of a library function's FunctionDef, which includes its signature. */
  public static final String FUNCTION_REMAINDER = "settle.function_def";

  /** Marks a main graph that came with a meta graph. */
  public static final String FROM_META_GRAPH = "settle.from_meta_graph";

  /** Lists, as {@code name:0}, the results of a function's op whose definition does not. */
  public static final String OUTPUT_NAMES = "settle.output_names";

  /** The op that stands in for an input that the file does not have. */
  public static final String MISSING_OP = "settle.missing";

  /** The key in a FunctionDef's {@code arg_attr} that holds an argument's {@code tf.device}. */
  public static final String ARGUMENT_DEVICE = "_device";

  /** The attribute of a FunctionDef that lists the {@code tf.device} of each result. */
  public static final String RESULT_DEVICES = "_result_devices";

  /** Marks a function whose signature says {@code is_stateful}. */
  public static final String STATEFUL = "tf.signature.is_stateful";

  private ModelAttributes() {}

  /** Returns the function of the main graph, if {@code graph} is that of a model. */
  public static Optional<Func> mainGraph(OpGraph graph) {
    return graph.functions().stream()
        .filter(function -> function.op().attributes().has(GRAPH_REMAINDER))
        .findFirst();
  }

  /** Returns the bytes of the remainder that {@code op} holds under {@code name}, if any. */
  public static Optional<byte[]> remainder(Op op, String name) {
    Attribute held = op.attributes().get(name).orElse(null);
    if (held instanceof Remainder remainder) {
      return Optional.of(remainder.bytes());
    }
    return held instanceof Text text ? Optional.of(text.bytes()) : Optional.empty();
  }
}
