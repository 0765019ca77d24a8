package dev.settle.tensorflow.export;

import dev.settle.graph.Attributes;
import dev.settle.graph.Location;
import dev.settle.graph.Op;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.tensorflow.proto.OpDef;
import org.tensorflow.proto.OpDef.ArgDef;

/**
 * The names in one graph or function.
 *
 * @param sources those of the arguments, and then those of the nodes
 */
record NodeNames(List<String> sources, List<String> results) {
  static final String ENTRY_FUNCTION = "tf.entry_function";
  private static final Pattern ILLEGAL = Pattern.compile("^[/-]|[^A-Za-z0-9._/-]");
  private static final Pattern OUTPUT_INDEX = Pattern.compile(":\\d+$");

  /** Hands out each name once. */
  private static final class Pool {
    private final Set<String> taken = new HashSet<>();
    private final Map<String, Integer> nextSuffix = new HashMap<>();

    /** Returns {@code name} if it is free, or else with a number that counts from {@code first}. */
    String take(String name, String separator, int first) {
      String candidate = name;
      while (!taken.add(candidate)) {
        int suffix = nextSuffix.merge(name + separator, first, (last, unused) -> last + 1);
        candidate = name + separator + suffix;
      }
      return candidate;
    }
  }

  /** Names all as TensorFlow's exporter does. */
  static NodeNames fromLocations(ExecutorGraph graph) {
    Pool pool = new Pool();
    List<String> results = new ArrayList<>();
    List<String> sources = new ArrayList<>();
    List<String> outputs = listed(graph, "outputs", graph.results().size());
    List<String> inputs = listed(graph, "inputs", graph.argumentCount);
    outputs.forEach(name -> results.add(pool.take(legal(name), "", 1)));
    inputs.forEach(name -> sources.add(pool.take(legal(name), "", 1)));
    String unlisted = legal(graph.function.name());
    while (sources.size() < graph.argumentCount) {
      sources.add(pool.take(unlisted, "", 1));
    }
    graph.nodes.forEach(node -> sources.add(pool.take(fromLocation(node), "_", 1)));
    while (results.size() < graph.results().size()) {
      results.add(pool.take(unlisted, "", 1));
    }
    return new NodeNames(sources, results);
  }

  /** Keeps the names that a model had, however odd. Only what a pass added gets a new one. */
  static NodeNames asInModel(ExecutorGraph graph, OpDef signature) {
    Pool pool = new Pool();
    List<String> sources = declared(signature.getInputArgList(), graph.argumentCount, "arg", pool);
    List<Integer> unnamed = new ArrayList<>();
    for (Op node : graph.nodes) {
      if (node.nodeName().filter(pool.taken::add).isEmpty()) {
        unnamed.add(sources.size());
      }
      sources.add(node.nodeName().orElseGet(() -> fromLocation(node)));
    }
    unnamed.forEach(index -> sources.set(index, pool.take(sources.get(index), "_", 1)));
    // A result may share its name with an argument or a node.
    return new NodeNames(
        sources,
        declared(signature.getOutputArgList(), graph.results().size(), "result", new Pool()));
  }

  private static List<String> declared(List<ArgDef> declared, int count, String stem, Pool pool) {
    List<String> names = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      names.add(pool.take(i < declared.size() ? declared.get(i).getName() : stem, "_", 1));
    }
    return names;
  }

  /** Returns the names for a FunctionDef, whose signature allows only {@code [a-z][a-z0-9_]*}. */
  NodeNames inSignature(int argumentCount) {
    Pool pool = new Pool();
    List<String> outputs = new ArrayList<>();
    results.forEach(name -> outputs.add(pool.take(lowerCase(name), "_", 0)));
    List<String> others = new ArrayList<>();
    for (String name : sources) {
      others.add(pool.take(others.size() < argumentCount ? lowerCase(name) : name, "_", 0));
    }
    return new NodeNames(others, outputs);
  }

  private static String lowerCase(String name) {
    String plain =
        name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "_").replaceFirst("^[^a-z]+", "");
    return plain.isEmpty() ? "unknown" : plain;
  }

  private static List<String> listed(ExecutorGraph graph, String key, int count) {
    Op function = graph.function.op();
    String list =
        function
            .attributes()
            .get(ENTRY_FUNCTION, Attributes.class)
            .flatMap(entry -> entry.text(key))
            .orElse("");
    List<String> names = new ArrayList<>();
    for (String name : list.split(",", -1)) {
      if (!name.isEmpty()) {
        names.add(OUTPUT_INDEX.matcher(name).replaceFirst(""));
      }
    }
    if (!names.isEmpty() && names.size() != count) {
      throw Unwritable.refusal(
          function,
          "%s names %d %s, but there are %d".formatted(ENTRY_FUNCTION, names.size(), key, count));
    }
    return names;
  }

  private static String fromLocation(Op op) {
    List<String> names = new ArrayList<>();
    Deque<Location> pending = new ArrayDeque<>(List.of(op.location()));
    while (!pending.isEmpty()) {
      Location location = pending.pop();
      if (location instanceof Location.Named named) {
        String name = named.name().split("@", 2)[0];
        // TensorFlow's importer records a node's type as a name that ends in a colon.
        if (!name.isEmpty() && !name.endsWith(":")) {
          names.add(name);
        }
      } else if (location instanceof Location.CallSite call) {
        pending.push(call.callee());
      } else if (location instanceof Location.Fused fused) {
        fused.parts().asReversed().forEach(pending::push);
      }
    }
    return legal(names.isEmpty() ? op.name() : String.join(";", names));
  }

  private static String legal(String name) {
    return ILLEGAL.matcher(name).replaceAll(".");
  }
}
