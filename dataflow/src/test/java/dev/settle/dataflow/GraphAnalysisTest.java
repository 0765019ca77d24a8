package dev.settle.dataflow;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.lattice.Interval;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.Subset;
import java.util.List;
import java.util.function.BiFunction;
import org.jgrapht.Graph;
import org.jgrapht.graph.AsUndirectedGraph;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.DirectedPseudograph;
import org.junit.jupiter.api.Test;

class GraphAnalysisTest {
  private static final Lattice<Subset<String>> SETS = Lattices.powerset();

  /** Each edge is named by its two vertices. */
  private static Graph<String, String> graph(String... edges) {
    Graph<String, String> graph = new DirectedPseudograph<>(null, null, false);
    for (String edge : edges) {
      graph.addVertex(edge.substring(0, 1));
      graph.addVertex(edge.substring(1));
      graph.addEdge(edge.substring(0, 1), edge.substring(1), edge);
    }
    return graph;
  }

  private static BiFunction<String, Subset<String>, Subset<String>> adding(
      Lattice<Subset<String>> lattice) {
    return (name, seen) -> lattice.join(seen, Subset.of(name));
  }

  private static String letters(Subset<String> set) {
    return set.elements().toSortedList().makeString("");
  }

  @Test
  void theDualOfSetsGivesDominatorsInAnyOrder() {
    Graph<String, String> diamondInLoop = graph("ab", "bc", "bd", "ce", "de", "eb", "ef");
    GraphAnalysis<String, String, Subset<String>> dominators =
        GraphAnalysis.<String, String, Subset<String>>forward(
                "dominators", Lattices.dual(Lattices.powerset()), adding(SETS))
            .boundary(vertex -> vertex.equals("a") ? Subset.empty() : Subset.all());

    for (Solver solver : List.of(new Solver().checked(), new Solver().shuffled(1))) {
      GraphSolution<String, Subset<String>> solution = solver.solve(diamondInLoop, dominators);
      assertEquals("abe", letters(solution.before("f")));
      assertEquals("abef", letters(solution.after("f")));
    }
  }

  @Test
  void aBackwardProblemCoversALoopWithNoExit() {
    GraphAnalysis<String, String, Subset<String>> ahead =
        GraphAnalysis.backward("ahead", SETS, adding(SETS));
    GraphSolution<String, Subset<String>> solution =
        new Solver().solve(graph("ab", "bc", "cb", "dd"), ahead);

    assertEquals("abc", letters(solution.before("a")));
    assertEquals("bc", letters(solution.after("a")));
    assertEquals("d", letters(solution.after("d")));
    assertThrows(IllegalArgumentException.class, () -> solution.before("z"));
  }

  @Test
  void edgesRefineAWidenedCounter() {
    // a: i = 0.  b: while i < 1000000.  c: i++.  d: the end.
    GraphAnalysis<String, String, Interval> counter =
        GraphAnalysis.<String, String, Interval>forward(
                "counter", Lattices.intervals(), GraphAnalysisTest::execute)
            .along(
                (edge, i) ->
                    switch (edge) {
                      case "bc" -> i.intersection(Interval.below(1_000_000));
                      case "bd" -> i.intersection(Interval.above(999_999));
                      default -> i;
                    });
    GraphSolution<String, Interval> solution =
        new Solver().withBudget(10).solve(graph("ab", "bc", "cb", "bd"), counter);

    assertEquals(new Interval(0, 1_000_000), solution.before("b"));
    assertEquals(Interval.of(1_000_000), solution.before("d"));
  }

  private static Interval execute(String vertex, Interval i) {
    if (vertex.equals("a")) {
      return Interval.of(0);
    }
    return vertex.equals("c") && !i.isEmpty() ? new Interval(i.min() + 1, i.max() + 1) : i;
  }

  @Test
  void failuresNameTheVertex() {
    GraphAnalysis<String, String, Boolean> negation =
        GraphAnalysis.forward("negation", Lattices.ANY, (vertex, fact) -> !fact);
    GraphAnalysis<String, String, Boolean> broken =
        GraphAnalysis.forward(
            "broken",
            Lattices.ANY,
            (vertex, fact) -> "ab".indexOf(vertex) < 0 ? List.<Boolean>of().get(0) : fact);
    Graph<String, String> line = graph("ab", "bc");

    assertTrue(
        assertThrows(SolverException.class, () -> new Solver().checked().solve(line, negation))
            .toString()
            .contains("negation is not monotone at a"));
    assertTrue(
        assertThrows(SolverException.class, () -> new Solver().solve(line, broken))
            .toString()
            .contains("broken failed while visiting the end of c"));
    assertThrows(
        IllegalArgumentException.class,
        () -> new Solver().solve(new AsUndirectedGraph<>(line), negation));
  }

  @Test
  void aContextIsRefusedSinceNoEdgeIsKnownToBeACall() {
    Graph<String, DefaultEdge> graph = new DefaultDirectedGraph<>(DefaultEdge.class);
    GraphAnalysis<String, DefaultEdge, Boolean> any =
        GraphAnalysis.forward("any", Lattices.ANY, (vertex, in) -> in);

    assertThrows(
        IllegalArgumentException.class, () -> new Solver().withContext(1).solve(graph, any));
  }
}
