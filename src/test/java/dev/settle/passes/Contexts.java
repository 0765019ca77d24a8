package dev.settle.passes;

import dev.settle.graph.OpGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Gives a test the context that a pass would get. */
public final class Contexts {
  private Contexts() {}

  /** Returns what {@code body} makes in a pass over the whole graph. */
  public static <T> T inPass(OpGraph graph, Function<PassContext, T> body) {
    List<T> made = new ArrayList<>();
    Pass pass = TestPass.of("probe", context -> made.add(body.apply(context)));
    new PassRegistry().register(pass).parse("probe").run(graph);
    return made.get(0);
  }
}
