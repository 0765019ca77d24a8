package dev.settle.graph;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.mlir.MlirReader;
import java.util.List;
import java.util.Set;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.cycle.CycleDetector;
import org.jgrapht.alg.shortestpath.BFSShortestPath;
import org.jgrapht.graph.DirectedPseudograph;
import org.junit.jupiter.api.Test;

/** An {@link OpGraph} keeps the contract of {@link Graph}. */
class JGraphTTest {
  private final OpGraph graph = new OpGraph();
  private final Builder main = Builder.function(graph, "main", Builder.TENSOR);
  private final Op function = main.block().owner();
  private final Op relu = main.op("tf.Relu", main.argument(0)).value().owner();
  private final Op square = main.op("tf.Mul", relu.result(0), relu.result(0)).value().owner();
  private final Op sum = main.op("tf.AddV2", square.result(0), relu.result(0)).value().owner();
  private final Op exit = main.returns(sum.result(0));

  @Test
  void opsAreVerticesAndUsesAreEdges() {
    assertEquals(Set.of(graph.module(), function, relu, square, sum, exit), graph.vertexSet());
    assertEquals(6, graph.edgeSet().size());
    assertEquals(Set.copyOf(square.inputs()), graph.getAllEdges(relu, square));
    assertEquals(relu.input(0), graph.getEdge(function, relu));
    assertNull(graph.getEdge(square, relu));
    assertAgreesWithJGraphTsOwnGraph();
  }

  @Test
  void algorithmsRunOnItAsItIs() {
    List<Op> shortest = BFSShortestPath.findPathBetween(graph, function, exit).getVertexList();
    assertEquals(List.of(function, relu, sum, exit), shortest);
    assertFalse(new CycleDetector<>(graph).detectCycles());

    relu.input(0).set(square.result(0));

    assertEquals(Set.of(relu, square), new CycleDetector<>(graph).findCycles());
  }

  @Test
  void itsViewsFollowEdits() {
    Set<Op> vertices = graph.vertexSet();
    Set<Use> edges = graph.edgeSet();
    Use dropped = square.input(0);
    Use replaced = sum.input(1);

    square.replaceWith(relu.results());
    sum.setOperands(List.of(relu.result(0), main.argument(0)));

    assertEquals(Set.of(graph.module(), function, relu, sum, exit), vertices);
    assertEquals(Set.of(relu.input(0), sum.input(0), sum.input(1), exit.input(0)), edges);
    assertFalse(edges.contains(dropped) || edges.contains(replaced));
    assertNull(graph.getAllEdges(relu, square));
    assertThrows(IllegalArgumentException.class, () -> graph.edgesOf(square));
    assertAgreesWithJGraphTsOwnGraph();
  }

  @Test
  void anOpThatReadsItselfIsALoop() {
    relu.input(0).set(relu.result(0));

    assertTrue(graph.containsEdge(relu, relu));
    assertAgreesWithJGraphTsOwnGraph();
  }

  @Test
  void holdsNothingOfAnotherGraph() {
    Op stranger = MlirReader.read("%0 = \"a.op\"(%0) : (i1) -> i1").body().first().orElseThrow();

    assertFalse(graph.containsVertex(stranger));
    assertFalse(graph.containsEdge(stranger.input(0)));
  }

  @Test
  void refusesJGraphTsOwnEdits() {
    assertThrows(UnsupportedOperationException.class, () -> graph.addEdge(relu, exit));
    assertThrows(UnsupportedOperationException.class, () -> graph.removeEdge(sum.input(0)));
    assertThrows(UnsupportedOperationException.class, () -> graph.removeVertex(relu));
    assertThrows(UnsupportedOperationException.class, () -> graph.vertexSet().remove(relu));
  }

  private void assertAgreesWithJGraphTsOwnGraph() {
    Graph<Op, Use> copy = new DirectedPseudograph<>(null, null, false);
    Graphs.addGraph(copy, graph);
    for (Op op : graph.ops()) {
      assertEquals(copy.incomingEdgesOf(op), graph.incomingEdgesOf(op));
      assertEquals(copy.outgoingEdgesOf(op), graph.outgoingEdgesOf(op));
      assertEquals(copy.edgesOf(op), graph.edgesOf(op));
      assertEquals(copy.inDegreeOf(op), graph.inDegreeOf(op));
      assertEquals(copy.outDegreeOf(op), graph.outDegreeOf(op));
      assertEquals(copy.degreeOf(op), graph.degreeOf(op));
    }
  }
}
