package dev.settle.sharding.program;

import dev.settle.graph.Func;
import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.sharding.Annotations;
import dev.settle.lattice.sharding.Sharding;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.eclipse.collections.api.list.primitive.IntList;
import org.jspecify.annotations.Nullable;

/** The steps that make a {@link Program} of a graph, in order. */
final class Preparation {
  private static final String ENTRY = "main";

  private Preparation() {}

  static Program prepare(
      OpGraph graph,
      Annotations annotations,
      Program.Options options,
      @Nullable ToIntFunction<Op> places) {
    Func entry = entryOf(graph);
    Templates templates = new Templates(graph, annotations, options.rewritesBroadcasts());
    Draft draft = Expansion.of(templates, entry);
    if (!options.annotations().isEmpty()) {
      override(draft, options.annotations());
    }
    Constraints.apply(draft, places);
    Map<Integer, IntList> groups = ShardingGroups.apply(draft);
    return new Program(entry, options, annotations.meshes(), draft, groups);
  }

  /** Returns {@code @main}, or else the only function, or else the only public one. */
  static Func entryOf(OpGraph graph) {
    Func main = graph.function(ENTRY).orElse(null);
    if (main != null && main.hasBody()) {
      return main;
    }
    List<Func> defined = graph.functions().stream().filter(Func::hasBody).toList();
    List<Func> candidates =
        defined.size() == 1 ? defined : defined.stream().filter(Func::isPublic).toList();
    if (candidates.size() != 1) {
      throw new InputException(
          graph.module().location(),
          defined.isEmpty()
              ? "the module has no function with a body, so there is nothing to shard"
              : "it is not clear which function is the program: name it @main");
    }
    return candidates.get(0);
  }

  private static void override(Draft draft, Map<Row.Key, Sharding> annotations) {
    Map<Row.Key, Sharding> left = new HashMap<>(annotations);
    for (Row row : draft.rows.build()) {
      Sharding sharding = left.remove(row.key());
      if (sharding != null) {
        row.values().forEach(value -> annotate(draft.values.get(value), sharding));
      }
    }
    if (!left.isEmpty()) {
      throw new IllegalArgumentException("the program has no value " + left.keySet());
    }
  }

  private static void annotate(DraftValue value, Sharding sharding) {
    Program.checkRank(value.type, sharding);
    value.annotation = sharding;
  }
}
