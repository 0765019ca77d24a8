package dev.settle.properties;

import dev.settle.dataflow.Solver;
import dev.settle.dataflow.analyses.Constants;
import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Region;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.alg.cycle.CycleDetector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.DirectedPseudograph;

/** What the generators promise to make, each recognised from the finished graph alone. */
enum Shape {
  NESTED_REGIONS,
  IRREDUCIBLE_LOOP,
  CALL,
  RECURSION,
  SHARED_FUNCTION,
  SWITCH_MERGE_FRAME,
  DEAD_CODE;

  boolean occursIn(OpGraph graph) {
    List<Op> ops = graph.ops();
    return switch (this) {
      case NESTED_REGIONS -> ops.stream().anyMatch(op -> depth(op) >= 4);
      case IRREDUCIBLE_LOOP ->
          ops.stream().flatMap(op -> op.regions().stream()).anyMatch(Shape::hasLoopWithTwoEntries);
      case CALL -> !calls(graph).edgeSet().isEmpty();
      case RECURSION -> new CycleDetector<>(calls(graph)).detectCycles();
      case SHARED_FUNCTION -> {
        Graph<Func, DefaultEdge> calls = calls(graph);
        yield calls.vertexSet().stream().anyMatch(function -> calls.inDegreeOf(function) > 1);
      }
      case SWITCH_MERGE_FRAME ->
          ops.stream()
              .anyMatch(
                  op ->
                      op.is("tf_executor.Merge")
                          && op.operand(1).owner().is("tf_executor.NextIteration.Source"));
      case DEAD_CODE ->
          !ops.stream().allMatch(new Solver().solve(graph, Constants.ANALYSIS)::isReachable);
    };
  }

  private static long depth(Op op) {
    return Stream.iterate(op.parent(), Optional::isPresent, holder -> holder.flatMap(Op::parent))
        .count();
  }

  private static Graph<Func, DefaultEdge> calls(OpGraph graph) {
    Graph<Func, DefaultEdge> calls = new DirectedPseudograph<>(DefaultEdge.class);
    graph.functions().forEach(calls::addVertex);
    for (Op op : graph.ops()) {
      op.attributes()
          .get("callee", Attribute.Symbol.class)
          .flatMap(callee -> Func.resolve(op, callee))
          .ifPresent(callee -> calls.addEdge(Func.enclosing(op).orElseThrow(), callee));
    }
    return calls;
  }

  private static boolean hasLoopWithTwoEntries(Region region) {
    Graph<Block, DefaultEdge> flow = new DefaultDirectedGraph<>(DefaultEdge.class);
    Deque<Block> reached = new ArrayDeque<>(region.blocks().stream().limit(1).toList());
    reached.forEach(flow::addVertex);
    while (!reached.isEmpty()) {
      Block block = reached.pop();
      for (Block next : block.last().orElseThrow().successors()) {
        if (flow.addVertex(next)) {
          reached.add(next);
        }
        flow.addEdge(block, next);
      }
    }
    return new KosarajuStrongConnectivityInspector<>(flow)
        .stronglyConnectedSets().stream()
            .anyMatch(
                loop ->
                    loop.stream()
                            .filter(
                                block -> !loop.containsAll(Graphs.predecessorListOf(flow, block)))
                            .count()
                        > 1);
  }
}
