package dev.settle.passes.builtin.variables;

import dev.settle.graph.Attribute;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.dialect.core.FuncDialect;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;
import dev.settle.passes.PassException;
import dev.settle.passes.PassOption;
import dev.settle.passes.builtin.support.TfOps;
import dev.settle.passes.resources.Callees;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.ConnectivityInspector;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.DefaultUndirectedGraph;

/**
 * Lets the iterations of a {@code tf.While} overlap. A control fetch makes each wait for the whole
 * of the one before, so it gives way to one chain of data for each group of resources. {@link
 * ResourceChains} finds the groups, and {@link LoopEdits} threads the chains.
 */
final class ControlToDataOutputs implements Pass {
  private static final PassOption<Boolean> PER_DEVICE =
      PassOption.flag(
          "composite-tpuexecute-side-effects",
          false,
          "Give a variable on a composite device one chain for each device that uses it.");

  private record Loop(Op op, Func body, Func condition) {}

  @Override
  public String name() {
    return "tf-executor-convert-control-to-data-outputs";
  }

  @Override
  public String description() {
    return "Replaces the control fetches of a tf.While body with a data chain for each resource.";
  }

  @Override
  public List<PassOption<?>> options() {
    return List.of(PER_DEVICE);
  }

  @Override
  public void run(PassContext context) {
    context.walk(FuncDialect.FUNC).forEach(ControlToDataOutputs::requireExportable);
    List<Loop> loops = context.walk("tf.While").stream().flatMap(op -> loop(op).stream()).toList();
    if (loops.isEmpty()) {
      return;
    }
    Map<Func, List<List<Op>>> chains = plan(loops, context);
    chains.forEach(LoopEdits::threadBody);
    Set<Func> conditions = new HashSet<>();
    for (Loop loop : loops) {
      List<List<Op>> own = chains.get(loop.body());
      if (own != null) {
        LoopEdits.threadCaller(loop.op(), own.size());
        if (!own.isEmpty() && conditions.add(loop.condition())) {
          LoopEdits.threadCondition(loop.condition(), own.size());
        }
      }
    }
  }

  /** Returns the islands of each chain, for each body that is to change. */
  private static Map<Func, List<List<Op>>> plan(List<Loop> loops, PassContext context) {
    ResourceChains finder = new ResourceChains(context, context.option(PER_DEVICE));
    Set<Func> seen = new HashSet<>();
    loops.forEach(loop -> seen.add(loop.condition()));
    Map<Func, List<List<Op>>> chains = new LinkedHashMap<>();
    Graph<Func, DefaultEdge> pairs = new DefaultUndirectedGraph<>(DefaultEdge.class);
    for (Loop loop : loops) {
      Graphs.addEdgeWithVertices(pairs, loop.body(), loop.condition());
      if (seen.add(loop.body())) {
        finder.of(loop.body()).ifPresent(found -> chains.put(loop.body(), found));
      }
    }
    // Bodies and conditions that share loops must all gain the same arguments, and have no other
    // caller, which would go on passing the old ones.
    Set<Op> loopOps = new HashSet<>(loops.stream().map(Loop::op).toList());
    Set<Func> fixed = Callees.namedBy(context.graph(), op -> !loopOps.contains(op));
    Set<Func> bodies = new HashSet<>(loops.stream().map(Loop::body).toList());
    for (Set<Func> family : new ConnectivityInspector<>(pairs).connectedSets()) {
      long counts =
          family.stream()
              .filter(bodies::contains)
              .map(member -> chains.getOrDefault(member, List.of()).size())
              .distinct()
              .count();
      if (counts > 1 || family.stream().anyMatch(fixed::contains)) {
        fixed.addAll(family);
      }
    }
    for (Func body : List.copyOf(chains.keySet())) {
      if (fixed.contains(body) && !chains.getOrDefault(body, List.of()).isEmpty()) {
        chains.remove(body);
        String why = "it or its loop's condition has another user, which cannot pass the chains";
        context.warn(body.op(), "keeps its control fetches: " + why, List.of());
      }
    }
    return chains;
  }

  private static Optional<Loop> loop(Op op) {
    boolean isWrapped = op.parent().filter(holder -> holder.is(TfOps.ISLAND)).isPresent();
    return function(op, "body")
        .filter(body -> isWrapped)
        .flatMap(body -> function(op, "cond").map(condition -> new Loop(op, body, condition)));
  }

  private static Optional<Func> function(Op loop, String role) {
    return loop.attributes()
        .get(role, Attribute.Symbol.class)
        .flatMap(name -> Func.resolve(loop, name));
  }

  private static void requireExportable(Op function) {
    require(
        function.region(0).blocks().size() == 1,
        function,
        "only single block functions are supported");
    List<Op> ops = function.region(0).entry().ops();
    Op graph = ops.get(0);
    require(graph.is(TfOps.GRAPH), graph, "first op in function is not a tf_executor.graph");
    require(ops.size() == 2, function, "function does not only contain a single tf_executor.graph");
    for (Op op : graph.region(0).entry()) {
      boolean isPerfect = !op.is(TfOps.ISLAND) || TfOps.wrapped(op).isPresent();
      require(isPerfect, op, "tf_executor.island must perfectly wrap a single op");
    }
  }

  private static void require(boolean holds, Op op, String problem) {
    if (!holds) {
      throw PassException.at(
          op, "functions must be of a single Graph with single op Islands: " + problem);
    }
  }
}
