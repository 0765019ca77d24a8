package dev.settle.dataflow;

import static dev.settle.dataflow.RandomProcedures.BITS;
import static dev.settle.dataflow.RandomProcedures.PROCEDURES;
import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.RandomProcedures.Edge;
import dev.settle.dataflow.RandomProcedures.Vertex;
import dev.settle.lattice.Bits;
import dev.settle.lattice.Interval;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.Lattices;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jgrapht.Graph;
import org.jgrapht.graph.DirectedPseudograph;
import org.jgrapht.graph.MaskSubgraph;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds contexts, {@code update} and {@code why} against each other on random graphs. */
class GraphCallsTest {
  private static final int SEEDS = 20;
  private static final Lattice<Bits> SETS = Lattices.bitSet(BITS);
  private static final Solver ALL = new Solver().withAllContexts();
  private static final List<Solver> SOLVERS =
      List.of(
          new Solver().checked(),
          new Solver().withContext(1).shuffled(1),
          new Solver().withContext(2),
          ALL.checked());

  /** The same sets, from a lattice that does not say how to split them. */
  private static final Lattice<Bits> UNSPLIT =
      new Lattice<>() {
        @Override
        public Bits bottom() {
          return Bits.EMPTY;
        }

        @Override
        public Bits top() {
          return SETS.top();
        }

        @Override
        public Bits join(Bits a, Bits b) {
          return a.union(b);
        }
      };

  private static <T> List<T> facts(Graph<Vertex, Edge> graph, GraphSolution<Vertex, T> solution) {
    List<T> facts = new ArrayList<>();
    graph.vertexSet().forEach(v -> facts.addAll(List.of(solution.before(v), solution.after(v))));
    return facts;
  }

  @ParameterizedTest
  @EnumSource(names = {"FORWARD", "BACKWARD"})
  void moreContextIsMorePreciseAndAllIsTheLimit(Direction direction) {
    int sharpened = 0;
    for (int seed = 0; seed < 3 * SEEDS; seed++) {
      boolean recursive = seed % 2 == 0;
      RandomProcedures program = new RandomProcedures(seed, recursive);
      var analysis = program.analysis(direction, SETS, vertex -> true).distributive();
      List<Bits> exact = facts(program.graph, ALL.solve(program.graph, analysis));
      for (int depth = 0; depth < PROCEDURES; depth++) {
        Solver solver = new Solver().withContext(depth);
        List<Bits> found = facts(program.graph, solver.solve(program.graph, analysis));
        for (int i = 0; i < exact.size(); i++) {
          assertTrue(found.get(i).containsAll(exact.get(i)), "seed " + seed);
        }
        sharpened += found.equals(exact) ? 0 : 1;
        if (!recursive && depth == PROCEDURES - 1) {
          assertEquals(exact, found, "seed " + seed);
        }
      }
    }
    assertTrue(sharpened > SEEDS);
  }

  @ParameterizedTest
  @EnumSource(names = {"FORWARD", "BACKWARD"})
  void anUpdateEqualsAFreshSolve(Direction direction) {
    for (int seed = 0; seed < SEEDS; seed++) {
      for (Solver solver : SOLVERS) {
        RandomProcedures program = new RandomProcedures(seed, seed % 2 == 0);
        var bits = program.analysis(direction, SETS, vertex -> true).distributive();
        var reader =
            RandomProcedures.analysis(
                    Direction.FORWARD,
                    SETS,
                    (vertex, fact, others) ->
                        program
                            .run(vertex, fact, source -> false)
                            .union(vertex.number() % 4 == 0 ? others.after(bits) : Bits.EMPTY))
                .reading(bits)
                .distributive();
        GraphSolution<Vertex, Bits> updated = solver.solve(program.graph, reader);
        GraphSolution<Vertex, Bits> read = updated.of(bits);
        for (int round = 0; round < 6; round++) {
          updated.update(program.edit());
          GraphSolution<Vertex, Bits> fresh = solver.solve(program.graph, reader);
          assertEquals(facts(program.graph, fresh.of(bits)), facts(program.graph, read));
          assertEquals(facts(program.graph, fresh), facts(program.graph, updated));
        }
      }
    }
  }

  @Test
  void anUpdateLeavesNoFactThatWasWidenedForALoopThatIsGone() {
    for (int seed = 0; seed < 5 * SEEDS; seed++) {
      RandomProcedures program = new RandomProcedures(seed, true);
      GraphAnalysis<Vertex, Edge, Interval> steps =
          GraphAnalysis.<Vertex, Edge, Interval>forward(
                  "steps",
                  Lattices.intervals(),
                  (vertex, in) -> {
                    Interval small = in.intersection(Interval.below(10L * vertex.number()));
                    return small.isEmpty() ? small : new Interval(0, small.max() + 1);
                  })
              .boundary(vertex -> Interval.of(0))
              .matchingCalls(Edge::role);
      Solver solver = new Solver().withContext(seed % 2);
      GraphSolution<Vertex, Interval> updated = solver.solve(program.graph, steps);
      for (int round = 0; round < 6; round++) {
        updated.update(program.edit());
        assertEquals(
            facts(program.graph, solver.solve(program.graph, steps)),
            facts(program.graph, updated),
            "seed " + seed);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"FORWARD", "BACKWARD"})
  void theOriginsAreTheVerticesThatAloneGiveTheFact(Direction direction) {
    for (int seed = 0; seed < SEEDS / 2; seed++) {
      for (Solver solver : List.of(new Solver(), new Solver().withContext(1), ALL)) {
        RandomProcedures program = new RandomProcedures(seed, seed % 2 == 0);
        Graph<Vertex, Edge> graph = program.graph;
        Map<Vertex, GraphSolution<Vertex, Bits>> alone = new HashMap<>();
        for (Vertex source : graph.vertexSet()) {
          var analysis = program.analysis(direction, SETS, source::equals).distributive();
          alone.put(source, solver.solve(graph, analysis));
        }
        var whole =
            solver.solve(graph, program.analysis(direction, SETS, v -> true).distributive());
        for (Vertex target : graph.vertexSet()) {
          for (Bits bit : SETS.atoms(SETS.top())) {
            Set<Vertex> expected = new HashSet<>(graph.vertexSet());
            expected.removeIf(source -> !alone.get(source).before(target).containsAll(bit));
            List<GraphChain<Vertex, Bits>> chains = whole.whyBefore(target, bit);
            assertEquals(expected, origins(chains), "seed " + seed);
            chains.forEach(chain -> assertIsPath(graph, direction, chain, target));
          }
        }
      }
    }
  }

  @Test
  void aLatticeThatCannotSplitFactsIsExplainedWhole() {
    for (int seed = 0; seed < SEEDS; seed++) {
      RandomProcedures program = new RandomProcedures(seed, true);
      Solver solver = new Solver().withContext(1);
      var split = solver.solve(program.graph, program.analysis(Direction.FORWARD, SETS, v -> true));
      var whole =
          solver.solve(program.graph, program.analysis(Direction.FORWARD, UNSPLIT, v -> true));
      for (Vertex target : program.graph.vertexSet()) {
        List<GraphChain<Vertex, Bits>> chains = whole.whyAfter(target);
        assertEquals(origins(split.whyAfter(target)), origins(chains), "seed " + seed);
        chains.forEach(chain -> assertIsPath(program.graph, Direction.FORWARD, chain, target));
      }
    }
  }

  private static Set<Vertex> origins(List<GraphChain<Vertex, Bits>> chains) {
    return chains.stream().map(chain -> chain.origin().vertex()).collect(toSet());
  }

  private static void assertIsPath(
      Graph<Vertex, Edge> graph, Direction direction, GraphChain<Vertex, Bits> chain, Vertex end) {
    List<Vertex> path = chain.steps().stream().map(GraphChain.Hop::vertex).toList();
    assertEquals(chain.origin().vertex(), path.get(0));
    assertEquals(end, path.get(path.size() - 1));
    for (int i = 1; i < path.size(); i++) {
      assertTrue(
          direction == Direction.FORWARD
              ? graph.containsEdge(path.get(i - 1), path.get(i))
              : graph.containsEdge(path.get(i), path.get(i - 1)),
          chain::toString);
    }
  }

  @Test
  void withinFunctionsFollowsNoCall() {
    RandomProcedures program = new RandomProcedures(1, true);
    var analysis = program.analysis(Direction.FORWARD, SETS, vertex -> true);
    Graph<Vertex, Edge> local =
        new MaskSubgraph<>(program.graph, v -> false, edge -> !edge.role().equals(EdgeRole.LOCAL));
    List<Bits> found = facts(local, new Solver().withinFunctions().solve(program.graph, analysis));

    assertEquals(facts(local, new Solver().solve(local, analysis)), found);
    assertFalse(found.equals(facts(local, new Solver().solve(program.graph, analysis))));
  }

  @Test
  void allContextsAreRefusedUnlessTheAnalysisDistributes() {
    RandomProcedures program = new RandomProcedures(1, true);
    var undeclared = program.analysis(Direction.FORWARD, SETS, vertex -> true);

    assertThrows(IllegalArgumentException.class, () -> ALL.solve(program.graph, undeclared));
    assertThrows(
        IllegalArgumentException.class,
        program.analysis(Direction.FORWARD, UNSPLIT, vertex -> true)::distributive);
  }

  @Test
  void tooManyContextsAreRefused() {
    Graph<Integer, EdgeRole> graph = new DirectedPseudograph<>(null, null, false);
    graph.addVertex(0);
    for (int site = 0; site < 50; site++) {
      graph.addEdge(0, 0, new EdgeRole.Call(site));
    }
    GraphAnalysis<Integer, EdgeRole, Boolean> any =
        GraphAnalysis.forward("any", Lattices.ANY, (vertex, in) -> in);
    Solver deep = new Solver().withContext(9);

    assertEquals(
        SolverException.Kind.TOO_MANY_CONTEXTS,
        assertThrows(SolverException.class, () -> deep.solve(graph, any.matchingCalls(e -> e)))
            .kind());
  }
}
