package dev.settle.tensorflow.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.settle.graph.OpGraph;
import dev.settle.graph.flow.EffectTable;
import dev.settle.tensorflow.wire.Fields;
import dev.settle.tensorflow.wire.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.tensorflow.proto.OpDef;

/** The ops that TensorFlow defines. A definition is parsed when it is first asked for. */
public final class OpRegistry {
  /** The release of TensorFlow that the definitions come from. */
  public static final String TENSORFLOW_VERSION = "2.19.1";

  /** The version of GraphDef that this release writes, and reads as. */
  public static final int GRAPH_DEF_VERSION = 2129;

  /** What stands before the type of a node in the name of its op. */
  public static final String DIALECT = "tf.";

  /** A class of ops that TensorFlow's Placer treats in a way of its own. */
  public enum Category {
    /** It makes or reads a dataset. */
    DATASET,
    /** It need not be on the device of the resources that it takes. */
    EXEMPT,
    /** It reads only the shape of its input. */
    METADATA,
    /** It hands on its input. */
    IDENTITY,
    /** It is one of the {@code Switch} and {@code Merge} family. */
    CONTROL_FLOW,
    /** It stands for a function's result. */
    RETVAL,
    /** It calls a function. */
    CALL
  }

  /** Loads the tables on first use. */
  private static final class Standard {
    static final OpRegistry INSTANCE = new OpRegistry();
  }

  private final Map<String, Wire> stored = new HashMap<>();
  private final Map<String, OpDef> parsed = new ConcurrentHashMap<>();
  private final Map<String, Set<Category>> traits = new HashMap<>();

  private OpRegistry() {
    for (Wire definition : new Wire(resource("ops.pb")).all(Fields.OP_LIST_OPS)) {
      stored.put(definition.first(Fields.OP_NAME).orElseThrow().text(), definition);
    }
    for (String row : new String(resource("op-traits.tsv"), UTF_8).split("\n", -1)) {
      if (!row.isEmpty() && !row.startsWith("#")) {
        String[] cells = row.strip().split("\t", -1);
        Category trait = Category.valueOf(cells[1].toUpperCase(Locale.ROOT));
        traits.computeIfAbsent(cells[0], op -> EnumSet.noneOf(Category.class)).add(trait);
      }
    }
  }

  /** Returns the registry that ships with Settle. */
  public static OpRegistry standard() {
    return Standard.INSTANCE;
  }

  /** Returns whether an input or output of an op's definition stands for a list of tensors. */
  public static boolean isList(OpDef.ArgDef argument) {
    return !argument.getNumberAttr().isEmpty() || !argument.getTypeListAttr().isEmpty();
  }

  /** Returns the names of all ops. */
  public Set<String> names() {
    return Collections.unmodifiableSet(stored.keySet());
  }

  /** Returns the definition of an op, such as {@code MatMul}. */
  public Optional<OpDef> find(String op) {
    Wire definition = stored.get(op);
    if (definition == null) {
      return Optional.empty();
    }
    return Optional.of(parsed.computeIfAbsent(op, unused -> definition.parse(OpDef.parser())));
  }

  /** Returns whether an op has a trait. An unknown op has none. */
  public boolean has(String op, Category trait) {
    return traits.getOrDefault(op, Set.of()).contains(trait);
  }

  /**
   * Teaches a graph the effects of TensorFlow's ops. The graph may come from any reader. The
   * registry is not loaded until the effects of a {@code tf} op are asked for.
   */
  public static void installEffects(OpGraph graph) {
    EffectTable.of(graph).addRule(OpEffects::of);
  }

  private static byte[] resource(String name) {
    try (InputStream in =
        OpRegistry.class.getResourceAsStream("/dev/settle/tensorflow/".concat(name))) {
      return Objects.requireNonNull(in, name).readAllBytes();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
