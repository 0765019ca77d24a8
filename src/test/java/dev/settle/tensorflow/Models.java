package dev.settle.tensorflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Makes small models for tests, so that a test reads like its graph. */
public final class Models {
  private Models() {}

  /** Reads the pieces of a text GraphDef, leniently. */
  public static Model of(String... pieces) {
    return parse(String.join("\n", pieces).getBytes(UTF_8));
  }

  static Model parse(byte[] bytes) {
    Path path = Path.of("model");
    return Model.parse(path, path, bytes, Set.of());
  }

  /**
   * Returns the text of a node. A part is a device if it starts with a slash, a colocation if it
   * starts with {@code @}, an attribute if it reads {@code key=value}, and otherwise an input.
   */
  public static String node(String name, String op, String... parts) {
    List<String> fields = new ArrayList<>(List.of("name: '" + name + "'", "op: '" + op + "'"));
    StringBuilder labels = new StringBuilder();
    for (String part : parts) {
      int equals = part.indexOf('=');
      if (part.startsWith("/")) {
        fields.add("device: '" + part + "'");
      } else if (part.startsWith("@")) {
        labels.append(" s: 'loc:").append(part).append("'");
      } else if (equals > 0) {
        fields.add(attribute(part.substring(0, equals), part.substring(equals + 1)));
      } else {
        fields.add("input: '" + part + "'");
      }
    }
    if (!labels.isEmpty()) {
      fields.add(attribute("_class", "list {" + labels + " }"));
    }
    return "node { " + String.join(" ", fields) + " }";
  }

  /** Returns the text of a float placeholder. */
  public static String input(String name, String... parts) {
    return node(name, "Placeholder", with(parts, "dtype=DT_FLOAT"));
  }

  /** Returns the text of a resource variable that holds one float. */
  public static String variable(String name, String... parts) {
    String shared = "shared_name=s: '" + name + "'";
    return node(name, "VarHandleOp", with(parts, "dtype=DT_FLOAT", "shape=shape {}", shared));
  }

  /** Returns the text of a node whose attribute {@code T} is float. */
  public static String floats(String name, String op, String... parts) {
    return node(name, op, with(parts, "T=DT_FLOAT"));
  }

  /** Returns the text of a call that takes {@code types}, such as "DT_FLOAT", and gives a float. */
  public static String call(String name, String function, String types, String... parts) {
    return node(
        name,
        "StatefulPartitionedCall",
        with(
            parts,
            "f=func { name: '" + function + "' }",
            "Tin=list { type: [" + types + "] }",
            "Tout=list { type: DT_FLOAT }"));
  }

  /**
   * Returns the text of a library with one function that returns a float.
   *
   * @param arguments names and types, such as {@code "x DT_FLOAT, v DT_RESOURCE"}
   * @param body the text of nodes, and of any other field of the function
   */
  public static String function(String name, String arguments, String result, String... body) {
    StringBuilder text = new StringBuilder("library { function { signature { name: '" + name + "'");
    for (String argument : arguments.isEmpty() ? new String[0] : arguments.split(", ", -1)) {
      text.append(" input_arg { name: '").append(argument.replace(" ", "' type: ")).append(" }");
    }
    text.append(" output_arg { name: 'out' type: DT_FLOAT } is_stateful: true }\n");
    for (String field : body) {
      text.append(field.replaceFirst("^node ", "node_def ")).append('\n');
    }
    return text + "ret { key: 'out' value: '" + result + "' } } }";
  }

  /** Returns the text of an attribute. A bare type stands for {@code type: DT_...}. */
  public static String attribute(String key, String value) {
    String field = value.startsWith("DT_") ? "type: " + value : value;
    return "attr { key: '" + key + "' value { " + field + " } }";
  }

  private static String[] with(String[] parts, String... more) {
    List<String> all = new ArrayList<>(List.of(parts));
    all.addAll(List.of(more));
    return all.toArray(new String[0]);
  }
}
