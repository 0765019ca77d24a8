package dev.settle.graph.algo;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.ConnectivityInspector;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.alg.cycle.CycleDetector;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.DirectedPseudograph;
import org.jgrapht.traverse.BreadthFirstIterator;
import org.jgrapht.traverse.TopologicalOrderIterator;
import org.junit.jupiter.api.Test;

/** Holds each algorithm against JGraphT's, on random graphs with self-loops and repeated edges. */
class AlgorithmsTest {
  private static final int TRIALS = 300;

  private final Random random = new Random(1);

  @Test
  void theOrderTakesThePreferredReadyNode() {
    for (int trial = 0; trial < TRIALS; trial++) {
      IntGraph graph = randomGraph(true);
      int[] preference = permutation(graph.size());
      int[] ranks = TopologicalOrder.positions(preference);
      assertEquals(
          referenceOrder(graph, Comparator.naturalOrder()), list(TopologicalOrder.of(graph)));
      assertEquals(
          referenceOrder(graph, Comparator.comparingInt(node -> ranks[node])),
          list(TopologicalOrder.preferring(graph, preference)));
    }
  }

  @Test
  void theOrderLeavesOutExactlyWhatLiesOnOrAfterACycle() {
    for (int trial = 0; trial < TRIALS; trial++) {
      IntGraph graph = randomGraph(false);
      Graph<Integer, DefaultEdge> reference = reference(graph);
      Set<Integer> expected = new HashSet<>(reference.vertexSet());
      for (int cyclic : new CycleDetector<>(reference).findCycles()) {
        new BreadthFirstIterator<>(reference, cyclic).forEachRemaining(expected::remove);
      }
      int[] order = TopologicalOrder.of(graph);
      assertEquals(expected, Set.copyOf(list(order)));
      assertEquals(expected.size(), order.length);
    }
  }

  @Test
  void theHeadOfALoopNeedNotWaitForItsBackEdge() {
    IntGraph loop = IntGraph.of(new int[][] {{1}, {0}, {1}});
    assertArrayEquals(new int[] {2}, TopologicalOrder.of(loop));
    assertArrayEquals(new int[] {2, 1, 0}, TopologicalOrder.awaiting(loop, new int[] {1, 1, 0}));
  }

  @Test
  void labelsAreTheStrongComponents() {
    for (int trial = 0; trial < TRIALS; trial++) {
      IntGraph graph = randomGraph(false);
      int[] labels = new StrongComponents(graph, IntUnaryOperator.identity()).labels();
      assertEquals(Set.copyOf(strongSets(graph)), partition(graph.size(), node -> labels[node]));
    }
  }

  @Test
  void eachComponentWithACycleHasOneWitness() {
    for (int trial = 0; trial < TRIALS; trial++) {
      IntGraph graph = randomGraph(false);
      Graph<Integer, DefaultEdge> reference = reference(graph);
      List<int[]> cycles = Cycles.onePerComponent(graph);
      for (int[] cycle : cycles) {
        assertEquals(cycle.length, Set.copyOf(list(cycle)).size());
        for (int i = 0; i < cycle.length; i++) {
          assertTrue(reference.containsEdge(cycle[i], cycle[(i + 1) % cycle.length]));
        }
      }
      Set<Integer> cyclic = new CycleDetector<>(reference).findCycles();
      for (Set<Integer> component : strongSets(graph)) {
        long witnesses = cycles.stream().filter(cycle -> component.contains(cycle[0])).count();
        assertEquals(cyclic.containsAll(component) ? 1 : 0, witnesses);
      }
    }
  }

  @Test
  void aWalkDropsItsWayIntoTheCycle() {
    IntGraph graph = IntGraph.of(new int[][] {{3, 1}, {2}, {1}, {}});
    assertArrayEquals(new int[] {1, 2}, Cycles.reachedFrom(graph, 0, node -> node != 3));
    assertThrows(IllegalArgumentException.class, () -> Cycles.reachedFrom(graph, 0, node -> true));
  }

  @Test
  void theSearchGoesAsARecursiveOneDoes() {
    for (int trial = 0; trial < TRIALS; trial++) {
      IntGraph graph = randomGraph(false);
      int[] roots = random.ints(3, 0, graph.size()).toArray();
      RecursiveSearch expected = new RecursiveSearch(graph);
      Arrays.stream(roots).forEach(root -> expected.visit(root, DepthFirst.NONE));
      Set<Integer> reachable = new HashSet<>();
      new BreadthFirstIterator<>(reference(graph), list(roots)).forEachRemaining(reachable::add);

      DepthFirst search = new DepthFirst(graph, roots);
      assertEquals(expected.preorder, list(search.preorder()));
      assertEquals(expected.postorder, list(search.postorder()));
      assertEquals(expected.parents, expected.preorder.stream().map(search::parent).toList());
      for (int node = 0; node < graph.size(); node++) {
        assertEquals(reachable.contains(node), search.reaches(node));
      }
    }
  }

  @Test
  void unionsGiveTheConnectedComponents() {
    for (int trial = 0; trial < TRIALS; trial++) {
      IntGraph graph = randomGraph(false);
      UnionFind sets = new UnionFind(graph.size());
      for (int node = 0; node < graph.size(); node++) {
        for (int other : graph.neighbours(node)) {
          int survivor = sets.survivor(node, other);
          assertEquals(survivor, sets.union(node, other));
          assertEquals(survivor, sets.find(other));
        }
      }
      List<Set<Integer>> expected = new ConnectivityInspector<>(reference(graph)).connectedSets();
      assertEquals(Set.copyOf(expected), partition(graph.size(), sets::find));
      expected.forEach(set -> assertEquals(set.size(), sets.sizeOf(Collections.max(set))));
    }
  }

  @Test
  void theRootOfHigherRankSurvivesAndTheFirstOnATie() {
    UnionFind sets = new UnionFind(3);
    assertEquals(2, sets.union(2, 1));
    assertEquals(2, sets.union(0, 1));
  }

  @Test
  void edgesKeepTheirOrderInAGraphAndAreSortedInRows() {
    EdgeList edges = new EdgeList(2);
    IntStream.of(2, 0, 2).forEach(target -> edges.add(1, target));
    assertArrayEquals(new int[] {2, 0, 2}, edges.toGraph().neighbours(1));
    assertArrayEquals(new int[][] {{}, {0, 2}}, edges.toSortedRows());
    assertArrayEquals(
        new int[][] {{1}, {}, {1}}, EdgeList.reversed(edges.toSortedRows(), 3).toSortedRows());
  }

  @Test
  void nothingRecursesAlongALongCycle() {
    int size = 200_000;
    IntGraph ring = IntGraph.of(size, size, (node, to) -> to.add((node + 1) % size));
    assertEquals(size, Cycles.onePerComponent(ring).get(0).length);
    assertEquals(size - 1, new DepthFirst(ring, 0).postorder()[0]);
  }

  private static final class RecursiveSearch {
    final List<Integer> preorder = new ArrayList<>();
    final List<Integer> postorder = new ArrayList<>();
    final List<Integer> parents = new ArrayList<>();
    private final IntGraph graph;

    RecursiveSearch(IntGraph graph) {
      this.graph = graph;
    }

    void visit(int node, int parent) {
      if (!preorder.contains(node)) {
        preorder.add(node);
        parents.add(parent);
        Arrays.stream(graph.neighbours(node)).forEach(next -> visit(next, node));
        postorder.add(node);
      }
    }
  }

  private IntGraph randomGraph(boolean acyclic) {
    int size = 1 + random.nextInt(20);
    int[] ranks = permutation(size);
    EdgeList edges = new EdgeList(size);
    for (int left = random.nextInt(2 * size); left > 0; left--) {
      int from = random.nextInt(size);
      int to = random.nextInt(size);
      if (!acyclic || ranks[from] < ranks[to]) {
        edges.add(from, to);
      }
    }
    return edges.toGraph();
  }

  private int[] permutation(int size) {
    List<Integer> nodes = new ArrayList<>(IntStream.range(0, size).boxed().toList());
    Collections.shuffle(nodes, random);
    return nodes.stream().mapToInt(node -> node).toArray();
  }

  private static Graph<Integer, DefaultEdge> reference(IntGraph graph) {
    Graph<Integer, DefaultEdge> reference = new DirectedPseudograph<>(DefaultEdge.class);
    IntStream.range(0, graph.size()).forEach(reference::addVertex);
    for (int node = 0; node < graph.size(); node++) {
      for (int target : graph.neighbours(node)) {
        reference.addEdge(node, target);
      }
    }
    return reference;
  }

  private static List<Integer> referenceOrder(IntGraph graph, Comparator<Integer> preference) {
    List<Integer> order = new ArrayList<>();
    new TopologicalOrderIterator<>(reference(graph), preference).forEachRemaining(order::add);
    return order;
  }

  private static List<Set<Integer>> strongSets(IntGraph graph) {
    return new KosarajuStrongConnectivityInspector<>(reference(graph)).stronglyConnectedSets();
  }

  private static Set<Set<Integer>> partition(int size, IntUnaryOperator label) {
    return Set.copyOf(
        IntStream.range(0, size)
            .boxed()
            .collect(Collectors.groupingBy(label::applyAsInt, Collectors.toSet()))
            .values());
  }

  private static List<Integer> list(int[] nodes) {
    return Arrays.stream(nodes).boxed().toList();
  }
}
