package dev.settle.dataflow;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.lattice.Interval;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.Subset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
  void checkedModeSeesBothSidesOfAnEdgeFunction() {
    GraphAnalysis<String, String, Boolean> negation =
        GraphAnalysis.<String, String, Boolean>forward("negation", Lattices.ANY, (v, fact) -> fact)
            .along((edge, before, after) -> !before);

    assertTrue(
        assertThrows(
                SolverException.class, () -> new Solver().checked().solve(graph("ab"), negation))
            .toString()
            .contains("negation is not monotone at ab"));
  }

  @Test
  void analysesMayReadEachOtherInOppositeDirections() {
    // What reaches c going forward is sent back, and what comes back to d is sent forward.
    List<GraphAnalysis<String, String, Subset<String>>> later = new ArrayList<>();
    GraphAnalysis<String, String, Subset<String>> down =
        GraphAnalysis.<String, String, Subset<String>>forward(
                "down", SETS, (v, in, others) -> v.equals("d") ? others.after(later.get(0)) : in)
            .boundary(v -> v.equals("a") ? Subset.of("x") : Subset.empty())
            .reading(() -> later.get(0));
    later.add(
        GraphAnalysis.<String, String, Subset<String>>backward(
                "up", SETS, (v, in, others) -> v.equals("c") ? others.before(down) : in)
            .reading(down));
    Graph<String, String> graph = graph("ab", "bc", "dc", "de");
    GraphSolution<String, Subset<String>> solution = new Solver().checked().solve(graph, down);

    assertEquals("x", letters(solution.before("e")));
    assertEquals("x", letters(solution.of(later.get(0)).before("a")));
    graph.removeEdge("ab");
    assertEquals("", letters(solution.update(Set.of()).before("e")));
  }

  @Test
  void anAnalysisThatWasNotDeclaredCannotBeRead() {
    GraphAnalysis<String, String, Boolean> other =
        GraphAnalysis.forward("other", Lattices.ANY, (v, in) -> in);
    GraphAnalysis<String, String, Boolean> reader =
        GraphAnalysis.forward("reader", Lattices.ANY, (v, in, others) -> others.before(other));

    assertTrue(
        assertThrows(SolverException.class, () -> new Solver().solve(graph("ab"), reader))
            .toString()
            .contains("declare reading(other)"));
    assertThrows(
        IllegalArgumentException.class, () -> new Solver().solve(graph("ab"), other).of(reader));
  }

  @Test
  void anUpdateVisitsOnlyWhatAnEditAffects() {
    Graph<String, String> line = graph("ab", "bc", "cd", "de", "ef", "fg", "gh");
    Set<String> sources = new HashSet<>();
    GraphAnalysis<String, String, Boolean> any =
        GraphAnalysis.forward("any", Lattices.ANY, (v, in) -> in || sources.contains(v));
    GraphSolution<String, Boolean> solution = new Solver().solve(line, any);
    assertEquals(16, solution.visits());

    sources.add("g");
    assertTrue(solution.update(Set.of("g")).after("h"));
    assertEquals(4, solution.visits());
    line.removeEdge("gh");
    assertEquals(false, solution.update(Set.of()).after("h"));
    assertEquals(2, solution.visits());
  }

  @Test
  void anUpdateThatFailsLeavesNoFactsUntilTheNext() {
    Set<String> faulty = new HashSet<>();
    GraphAnalysis<String, String, Boolean> any =
        GraphAnalysis.forward("any", Lattices.ANY, (v, in) -> faulty.contains(v) ? null : true);
    GraphSolution<String, Boolean> solution = new Solver().solve(graph("ab"), any);

    faulty.add("a");
    assertThrows(SolverException.class, () -> solution.update(faulty));
    assertThrows(IllegalStateException.class, () -> solution.after("a"));
    faulty.clear();
    assertTrue(solution.update(Set.of()).after("a"));
  }

  @Test
  void whyFindsOriginsThatMatterOnlyTogetherAndOnEdges() {
    GraphAnalysis<String, String, Subset<String>> both =
        GraphAnalysis.<String, String, Subset<String>>forward(
                "both",
                SETS,
                (v, in) ->
                    v.equals("d") && in.contains("x") && in.contains("y")
                        ? in.union(Subset.of("z"))
                        : in)
            .boundary(v -> v.equals("a") ? Subset.of("x") : Subset.empty())
            .along((edge, in) -> edge.equals("bc") ? in.union(Subset.of("y")) : in);
    GraphSolution<String, Subset<String>> solution =
        new Solver().solve(graph("ab", "bc", "cd"), both);

    assertEquals(
        List.of("bcd", "abcd"),
        solution.whyAfter("d", Subset.of("z")).stream()
            .map(chain -> chain.steps().stream().map(GraphChain.Hop::vertex).collect(joining()))
            .toList());
    assertEquals(List.of(), solution.whyBefore("d", Subset.of("z")));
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
