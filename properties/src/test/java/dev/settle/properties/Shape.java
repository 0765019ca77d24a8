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
  DEAD_CODE,
  IF_WITHOUT_ELSE,
  FUNCTIONAL_FOR,
  INDIRECT_CALL,
  UNKNOWN_CALL,
  UNKNOWN_REGION,
  UNKNOWN_EXIT_FROM_FUNCTION,
  UNKNOWN_EXIT_FROM_KNOWN_REGION,
  UNKNOWN_BRANCH_IN_FUNCTION,
  UNKNOWN_BRANCH_IN_KNOWN_REGION,
  UNKNOWN_BRANCH_IN_UNKNOWN_REGION,
  UNKNOWN_TERMINATOR_WITH_REGION;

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
      case IF_WITHOUT_ELSE ->
          ops.stream().anyMatch(op -> op.is("scf.if") && op.region(1).isEmpty());
      case FUNCTIONAL_FOR -> ops.stream().anyMatch(op -> op.is("tf.For"));
      case INDIRECT_CALL -> ops.stream().anyMatch(op -> op.is("func.call_indirect"));
      case UNKNOWN_CALL -> ops.stream().anyMatch(op -> op.is("test.call"));
      case UNKNOWN_REGION -> holds(ops, "test.region", "test.yield");
      case UNKNOWN_EXIT_FROM_FUNCTION -> holds(ops, "func.func", "test.exit");
      case UNKNOWN_EXIT_FROM_KNOWN_REGION -> holds(ops, "scf.execute_region", "test.exit");
      case UNKNOWN_BRANCH_IN_FUNCTION -> holds(ops, "func.func", "test.branch");
      case UNKNOWN_BRANCH_IN_KNOWN_REGION -> holds(ops, "scf.execute_region", "test.branch");
      case UNKNOWN_BRANCH_IN_UNKNOWN_REGION -> holds(ops, "test.region", "test.branch");
      case UNKNOWN_TERMINATOR_WITH_REGION -> holds(ops, "test.exit", "test.yield");
    };
  }

  private static boolean holds(List<Op> ops, String outer, String inner) {
    return ops.stream().anyMatch(op -> op.is(inner) && op.parent().orElseThrow().is(outer));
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
