package dev.settle.dataflow;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.settle.lattice.Bits;
import dev.settle.lattice.Lattices;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test has a graph that is too small for a map of its vertices, and one that is not. */
class ListedGraphTest {
  private record Arrow(String from, String to) {}

  private static final GraphAnalysis<String, Arrow, Bits> PASSED =
      GraphAnalysis.forward(
          "passed", Lattices.bitSet(100), (vertex, fact) -> fact.with(Integer.parseInt(vertex)));

  /** The ends of its edges equal its vertices, but are other objects. */
  private static ListedGraph<String, Arrow> path(int size) {
    List<String> vertices = new ArrayList<>();
    List<Arrow> edges = new ArrayList<>();
    IntStream.range(0, size).forEach(i -> vertices.add(Integer.toString(i)));
    IntStream.range(1, size).forEach(i -> edges.add(arrow(i - 1, i)));
    return new ListedGraph<>(vertices, edges, Arrow::from, Arrow::to);
  }

  private static Arrow arrow(int from, int to) {
    return new Arrow(Integer.toString(from), Integer.toString(to));
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 70})
  void solvesInAnyOrderAndSeesChangesToItsLists(int size) {
    ListedGraph<String, Arrow> graph = path(size);
    Collections.shuffle(graph.vertices(), new Random(1));
    Collections.shuffle(graph.edges(), new Random(2));
    GraphSolution<String, Bits> solution = new Solver().solve(graph, PASSED);
    for (int i = 0; i < size; i++) {
      assertEquals(Bits.below(i), solution.before(Integer.toString(i)));
    }

    graph.edges().add(arrow(size - 1, 0));
    assertEquals(Bits.below(size), solution.update(List.of()).before("0"));
    graph.edges().remove(arrow(0, 1));
    assertEquals(Bits.of(1), solution.update(List.of()).before("2"));
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 70})
  void namesAVertexThatIsMissingOrRepeated(int size) {
    ListedGraph<String, Arrow> graph = path(size);
    graph.edges().add(arrow(0, 99));
    assertEquals("the graph lacks the vertex 99 of its edge Arrow[from=0, to=99]", refusal(graph));
    graph.vertices().add("1");
    assertEquals("the graph lists the vertex 1 twice", refusal(graph));
  }

  private static String refusal(ListedGraph<String, Arrow> graph) {
    return assertThrows(IllegalArgumentException.class, () -> new Solver().solve(graph, PASSED))
        .getMessage();
  }
}
