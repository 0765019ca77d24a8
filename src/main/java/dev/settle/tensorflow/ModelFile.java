package dev.settle.tensorflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.settle.graph.InputException;
import dev.settle.graph.Location;
import dev.settle.tensorflow.wire.Fields;
import dev.settle.tensorflow.wire.Wire;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * The file behind a model.
 *
 * @param path the file itself, also if the user named its folder
 * @param text the bytes of the file, if it is text
 * @param message the model in binary
 * @param places where a text file has the nodes of each graph
 */
record ModelFile(
    Path path, Format format, Optional<byte[]> text, Wire message, List<Places> places) {
  /** The positions of a graph's nodes: the main graph's, and then each function's. */
  record Places(List<List<Location>> bodies) {}

  private static final String FORMATS = "GraphDef, MetaGraphDef or SavedModel";
  private static final int SAMPLE_BYTES = 4096;
  private static final Pattern JSON = Pattern.compile("\\x{FEFF}?[\\s\\[]*+\\{\\s*+\"");
  private static final Pattern MLIR =
      Pattern.compile("(?s).*(\\bmodule\\b[^\\n]*\\{|func\\.func|\"builtin\\.module\")");

  /** Tells the format from the content, since files are named in all sorts of ways. */
  static ModelFile of(Path path, byte[] bytes) {
    if (bytes.length == 0) {
      throw new InputException(path, "is empty");
    }
    if (isText(bytes)) {
      return TextModel.read(
          path, bytes, TextModel.formatOf(bytes).orElseThrow(() -> wrongKind(path, bytes)));
    }
    Wire content = new Wire(bytes);
    try {
      Format format = binaryFormat(content).orElseThrow(() -> wrongKind(path, bytes));
      return new ModelFile(path, format, Optional.empty(), content, List.of());
    } catch (Wire.Malformed failure) {
      if (path.toString().endsWith(".pbtxt")) {
        String problem = "has a control character at byte " + firstControlCharacter(bytes);
        throw new InputException(path, problem + "; save it as plain UTF-8 text", failure);
      }
      String problem =
          "is truncated, or is not a " + FORMATS + ": no whole field at byte " + failure.offset;
      throw new InputException(path, ModelPaths.describeByName(path).orElse(problem), failure);
    }
  }

  /** Every binary model has a control character early on: the tag of its first op, say. */
  static boolean isText(byte[] bytes) {
    return firstControlCharacter(bytes) < 0;
  }

  private static int firstControlCharacter(byte[] bytes) {
    for (int i = 0; i < Math.min(bytes.length, SAMPLE_BYTES); i++) {
      if (bytes[i] >= 0 && bytes[i] < ' ' && (bytes[i] < '\t' || bytes[i] > '\r')) {
        return i;
      }
    }
    return -1;
  }

  private static InputException wrongKind(Path path, byte[] bytes) {
    String problem = "is not a TensorFlow model: expected a " + FORMATS;
    if (isJson(bytes)) {
      problem += ", but found JSON; plan and score read a JSON graph, and --devices a cluster";
    } else if (startsWith(bytes, MLIR)) {
      problem += ", but found MLIR text, which analyze and opt read";
    }
    return new InputException(path, ModelPaths.describeByName(path).orElse(problem));
  }

  static boolean isJson(byte[] bytes) {
    return startsWith(bytes, JSON);
  }

  private static boolean startsWith(byte[] bytes, Pattern start) {
    String sample = new String(bytes, 0, Math.min(bytes.length, SAMPLE_BYTES), UTF_8);
    return start.matcher(sample).lookingAt();
  }

  /** The three formats nest in each other's field 2, so the depth of the first node tells. */
  private static Optional<Format> binaryFormat(Wire file) {
    Optional<Wire> level = Optional.of(file);
    for (Format format : Format.values()) {
      if (level.isPresent()) {
        if (isGraph(level.get())) {
          return Optional.of(format);
        }
        level = level.get().first(Fields.META_GRAPH);
      }
    }
    return Optional.empty();
  }

  private static boolean isGraph(Wire message) {
    Optional<Wire> node = message.first(Fields.GRAPH_NODES);
    try {
      if (node.isPresent()) {
        return isName(node.get().get(Fields.NODE_OP));
      }
      List<Wire> functions =
          message.along(
              Fields.GRAPH_LIBRARY,
              Fields.LIBRARY_FUNCTIONS,
              Fields.FUNCTION_SIGNATURE,
              Fields.OP_NAME);
      return functions.isEmpty() ? isBareVersion(message) : isName(functions.get(0));
    } catch (Wire.Malformed other) {
      return false;
    }
  }

  /** All that TensorFlow saves of an empty graph is the version of its producer. */
  private static boolean isBareVersion(Wire message) {
    return message.get(Fields.GRAPH_VERSIONS).integer(Fields.VERSION_PRODUCER) > 0
        && message.get(Fields.GRAPH_LIBRARY).asByteString().isEmpty();
  }

  private static boolean isName(Wire text) {
    for (int i = text.start; i < text.end; i++) {
      if (text.bytes[i] >= 0 && text.bytes[i] < ' ') {
        return false;
      }
    }
    return text.end > text.start;
  }

  /** Runs a step that walks {@link #message}, and reports any damage that it meets. */
  <T> T decode(Supplier<T> step) {
    try {
      return step.get();
    } catch (Wire.Malformed failure) {
      String problem = "is a truncated or damaged " + format;
      throw new InputException(
          path, problem + ": no whole field at byte " + failure.offset, failure);
    }
  }

  /** Returns where a node is. Body 0 is the main graph, and the library's functions follow. */
  Location place(int graph, int body, int node) {
    return places.isEmpty() ? Location.UNKNOWN : places.get(graph).bodies().get(body).get(node);
  }

  /** Returns the MetaGraphDefs, of which a GraphDef has none. */
  List<Wire> metaGraphs() {
    return switch (format) {
      case GRAPH_DEF -> List.of();
      case META_GRAPH_DEF -> List.of(message);
      case SAVED_MODEL -> message.all(Fields.SAVED_MODEL_META_GRAPHS);
    };
  }

  /** Returns the GraphDef of the meta graph at {@code index}, or the one that the file is. */
  Wire graph(int index) {
    if (format == Format.GRAPH_DEF) {
      return message;
    }
    List<Wire> metaGraphs = metaGraphs();
    if (metaGraphs.isEmpty()) {
      throw new InputException(path, "has no meta graph");
    }
    return metaGraphs
        .get(index)
        .first(Fields.META_GRAPH)
        .orElseThrow(() -> new InputException(path, "has no graph: it may be truncated"));
  }

  /** Returns the functions in the library of that graph, in file order. */
  List<Wire> library(int index) {
    return graph(index).along(Fields.GRAPH_LIBRARY, Fields.LIBRARY_FUNCTIONS);
  }
}
