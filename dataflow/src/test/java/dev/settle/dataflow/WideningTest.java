package dev.settle.dataflow;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.analyses.Ranges;
import dev.settle.lattice.Interval;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.Lattices;
import java.util.ArrayList;
import java.util.List;
import org.jgrapht.Graph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.DirectedPseudograph;
import org.junit.jupiter.api.Test;

/** When a head is widened and narrowed, and what is said of one that never settles. */
class WideningTest {
  private static final long ENDLESS = Long.MAX_VALUE;

  /** Returns a ring of vertices, numbered from 0. */
  private static Graph<Integer, DefaultEdge> ring(int length) {
    Graph<Integer, DefaultEdge> ring = new DirectedPseudograph<>(DefaultEdge.class);
    for (int vertex = 0; vertex < length; vertex++) {
      ring.addVertex(vertex);
    }
    ring.vertexSet().forEach(vertex -> ring.addEdge(vertex, (vertex + 1) % length));
    return ring;
  }

  /** Counts round a ring from 1 up to a limit. */
  private static Interval count(Solver solver, Lattice<Interval> lattice, int length, long limit) {
    GraphAnalysis<Integer, DefaultEdge, Interval> counter =
        GraphAnalysis.<Integer, DefaultEdge, Interval>forward(
                "counter",
                lattice,
                (vertex, i) -> new Interval(1, Math.min(i.max(), limit - 1) + 1))
            .boundary(vertex -> Interval.of(1));
    return solver.solve(ring(length), counter).before(0);
  }

  /** Intervals that never narrow, and that widen to top at once or not at all. */
  private record Coarse(boolean widens, List<Interval> widenedFrom) implements Lattice<Interval> {
    Coarse(boolean widens) {
      this(widens, new ArrayList<>());
    }

    @Override
    public Interval bottom() {
      return Interval.EMPTY;
    }

    @Override
    public Interval top() {
      return Interval.ALL;
    }

    @Override
    public Interval join(Interval a, Interval b) {
      return a.hull(b);
    }

    @Override
    public Interval widen(Interval old, Interval next) {
      if (!widens || old.contains(next)) {
        return join(old, next);
      }
      widenedFrom.add(old);
      return top();
    }
  }

  @Test
  void aHeadMayChangeThreeTimesBeforeItIsWidened() {
    Coarse lattice = new Coarse(true);
    count(new Solver(), lattice, 1, 3);
    assertEquals(List.of(), lattice.widenedFrom());
    count(new Solver(), lattice, 1, 4);
    assertEquals(List.of(new Interval(1, 3)), lattice.widenedFrom());
  }

  @Test
  void aWidenedHeadComesDownEvenIfItsLatticeCannotNarrow() {
    assertEquals(new Interval(1, 50), count(new Solver(), new Coarse(true), 1, 50));
  }

  @Test
  void narrowingHasABudgetOfItsOwn() {
    assertEquals(
        new Interval(1, 50), count(new Solver().withBudget(4), Lattices.intervals(), 1, 50));
  }

  @Test
  void aCycleOfTwelveIsShownWholeWithItsFacts() {
    Solver solver = new Solver().withBudget(1);
    SolverException failure =
        assertThrows(SolverException.class, () -> count(solver, new Coarse(false), 6, ENDLESS));
    String message = String.valueOf(failure.getMessage());

    assertTrue(message.contains("\n  the start of 5: "), message);
    assertTrue(message.contains("\n  the end of 5: [1, 7]\nGive the lattice"), message);
  }

  @Test
  void twoCountersThatOneConditionTestsBothKeepTheirLowerBound() {
    Example loop =
        Example.of(
            """
            func.func @main(%limit: i32) {
              %zero = arith.constant 0 : i32
              %one = arith.constant 1 : i32
              %r:2 = scf.while (%i = %zero, %j = %zero) : (i32, i32) -> (i32, i32) {
                %iBelow = arith.cmpi slt, %i, %limit : i32
                %jBelow = arith.cmpi slt, %j, %limit : i32
                %both = arith.andi %iBelow, %jBelow : i1
                scf.condition(%both) %i, %j : i32, i32
              } do {
              ^body(%a: i32, %b: i32):
                %nextI = arith.addi %a, %one : i32
                %nextJ = arith.addi %b, %one : i32
                scf.yield %nextI, %nextJ : i32, i32
              }
              return
            }
            """);

    assertEquals("[0, 2147483647] | [0, 2147483647]", loop.facts(Ranges.ANALYSIS, "%i", "%j"));
  }
}
