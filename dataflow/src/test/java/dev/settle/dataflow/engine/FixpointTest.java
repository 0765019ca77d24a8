package dev.settle.dataflow.engine;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.graph.algo.IntGraph;
import dev.settle.lattice.Cell;
import dev.settle.lattice.ChangeResult;
import dev.settle.lattice.Lattices;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Drives the engine with no op graph. */
class FixpointTest {
  private static final int SIZE = 6;

  /** A row of nodes. Each is true if it is a seed, or its neighbour or its partner's twin is. */
  private static final class Row extends Equations<Boolean> {
    private final int step;
    private final IntPredicate readsPartner;
    private int seed = -1;
    private Row partner;

    Row(int step, IntPredicate readsPartner) {
      super("row", Lattices.ANY, SIZE);
      this.step = step;
      this.readsPartner = readsPartner;
    }

    /** Nodes 0 to 2 form one chain, and 3 to 5 another. */
    private boolean hasNeighbour(int node) {
      return Math.floorDiv(node - step, 3) == node / 3;
    }

    @Override
    protected ChangeResult joinInto(Cell<Boolean> cell, int node) {
      boolean fromNeighbour = hasNeighbour(node) && get(node - step);
      boolean fromPartner = readsPartner.test(node) && partner.get(node);
      return cell.join(node == seed || fromNeighbour || fromPartner);
    }

    @Override
    protected List<Dependency> dependencies() {
      return List.of(
          new Dependency(this, edges(this::hasNeighbour, step)),
          new Dependency(partner, edges(readsPartner, 0)));
    }

    private static IntGraph edges(IntPredicate from, int distance) {
      return IntGraph.of(
          SIZE,
          SIZE,
          (node, inputs) -> {
            if (from.test(node)) {
              inputs.add(node - distance);
            }
          });
    }

    @Override
    protected boolean runsBackward() {
      return step < 0;
    }

    @Override
    protected String describe(int node) {
      return "node " + node;
    }

    String facts() {
      return IntStream.range(0, SIZE)
          .mapToObj(node -> get(node) ? "x" : ".")
          .collect(Collectors.joining());
    }
  }

  private final Row forward = new Row(1, node -> node % 3 == 0);
  private final Row backward = new Row(-1, node -> node % 3 == 2);
  private Fixpoint fixpoint;

  @BeforeEach
  void solveWithOneSeed() {
    forward.partner = backward;
    backward.partner = forward;
    forward.seed = 1;
    EquationSystem system = new EquationSystem(List.of(forward, backward));
    fixpoint = new Fixpoint(system, system.schedule(), Options.DEFAULT);
    fixpoint.solve();
  }

  @Test
  void aForwardAndABackwardAnalysisReachOneFixpoint() {
    assertEquals("xxx...", forward.facts());
    assertEquals("xxx...", backward.facts());
  }

  @Test
  void aRepairDropsFactsThatOnlyKeptEachOtherAlive() {
    forward.seed = 5;
    EquationSystem system = fixpoint.system();

    fixpoint.repair(
        IntLists.immutable.of(system.variable(forward, 1), system.variable(forward, 5)));

    assertEquals("...xxx", forward.facts());
    assertEquals("...xxx", backward.facts());
  }
}
