package dev.settle.graph.flow;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.Func;
import dev.settle.graph.IrNode;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.MlirReader;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jgrapht.GraphPath;
import org.jgrapht.Graphs;
import org.jgrapht.alg.cycle.CycleDetector;
import org.jgrapht.alg.shortestpath.BFSShortestPath;
import org.junit.jupiter.api.Test;

class FlowGraphTest {
  private final OpGraph graph =
      MlirReader.read(
          """
          func.func private @first(%a: i32, %b: i32) -> i32 {
            return %a : i32
          }
          func.func @main(%c: i1, %x: i32, %y: i32) -> i32 {
            %called = call @first(%x, %y) : (i32, i32) -> i32
            %chosen = scf.if %c -> i32 {
              scf.yield %called : i32
            } else {
              %zero = arith.constant 0 : i32
              scf.yield %zero : i32
            }
            cf.cond_br %c, ^next(%chosen : i32), ^other
          ^next(%passed: i32):
            return %passed : i32
          ^other:
            %mixed = "t.region"() ({
              "t.yield"(%y) : (i32) -> ()
            }) : () -> i32
            "t.leave"(%mixed) : (i32) -> ()
          }
          func.func @outer(%p: i1, %q: i32) -> i32 {
            %whole = call @main(%p, %q, %q) : (i1, i32, i32) -> i32
            return %whole : i32
          }
          """);

  private static Value value(OpGraph graph, String name) {
    return graph.values().stream().filter(v -> v.toString().equals(name)).findFirst().orElseThrow();
  }

  private GraphPath<IrNode, FlowEdge> dataPath(String from, String to) {
    return BFSShortestPath.findPathBetween(
        FlowGraph.of(graph).dataFlow(), value(graph, from), value(graph, to));
  }

  @Test
  void aStockPathQueryFollowsACallAYieldAndABranch() {
    FlowGraph flow = FlowGraph.of(graph);
    GraphPath<IrNode, FlowEdge> path =
        BFSShortestPath.findPathBetween(flow, value(graph, "%x"), value(graph, "%passed"));

    assertEquals("[%x, %a, %called, %chosen, %passed]", path.getVertexList().toString());
    assertEquals(Guard.isTrue(value(graph, "%c")), path.getEdgeList().get(3).guard());
  }

  @Test
  void anArgumentThatTheCalleeIgnoresLeadsNowhere() {
    assertNull(dataPath("%y", "%called"));
  }

  @Test
  void aConditionPassesControlButNoData() {
    assertNull(dataPath("%c", "%zero"));
    assertNotNull(
        BFSShortestPath.findPathBetween(
            FlowGraph.of(graph), value(graph, "%c"), value(graph, "%zero")));
  }

  @Test
  void dataCrossesAnUnknownRegionAndAnUnknownTerminator() {
    assertEquals(3, dataPath("%y", "%mixed").getVertexList().size());
    assertEquals(3, dataPath("%mixed", "%whole").getVertexList().size());
  }

  @Test
  void eachEdgeLeavesItsSourceAndEntersItsTarget() {
    FlowGraph flow = FlowGraph.of(graph);
    Set<FlowEdge> leaving = new HashSet<>();
    for (IrNode vertex : flow.vertexSet()) {
      flow.outgoingEdgesOf(vertex).forEach(edge -> assertSame(vertex, flow.getEdgeSource(edge)));
      flow.incomingEdgesOf(vertex).forEach(edge -> assertSame(vertex, flow.getEdgeTarget(edge)));
      leaving.addAll(flow.outgoingEdgesOf(vertex));
    }

    assertEquals(flow.edgeSet(), leaving);
    assertTrue(leaving.stream().allMatch(flow::containsEdge));
    assertFalse(flow.containsVertex(new OpGraph().module()));
  }

  @Test
  void theGraphIsKeptUntilAnEditMayChangeFlow() {
    FlowGraph before = FlowGraph.of(graph);
    Op call = value(graph, "%called").owner();

    call.setDevice("/gpu:0");
    assertSame(before, FlowGraph.of(graph));
    call.input(0).set(value(graph, "%y"));
    assertNotSame(before, FlowGraph.of(graph));
    assertNotNull(dataPath("%y", "%called"));
  }

  @Test
  void theCallGraphHasGuardedAndAssumedCalls() {
    OpGraph program =
        MlirReader.read(
            """
            func.func private @leaf() {
              return
            }
            func.func private @again() {
              "t.spawn"() {target = @main} : () -> ()
              return
            }
            func.func @main(%c: tensor<i1>) {
              "tf.If"(%c) {then_branch = @leaf, else_branch = @again} : (tensor<i1>) -> ()
              return
            }
            """);
    CallGraph calls = CallGraph.of(program);
    Func main = program.function("main").orElseThrow();
    Func again = program.function("again").orElseThrow();

    assertEquals(
        List.of("leaf", "again"),
        Graphs.successorListOf(calls, main).stream().map(Func::name).toList());
    assertEquals(Guard.isFalse(value(program, "%c")), calls.getEdge(main, again).guard());
    assertTrue(calls.getEdge(again, main).isAssumed());
    assertEquals(Set.of(main, again), new CycleDetector<>(calls).findCycles());
  }
}
