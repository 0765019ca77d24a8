package dev.settle.properties;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.dataflow.SolverException;
import dev.settle.dataflow.Transfer;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.lattice.Lattice;
import dev.settle.properties.generators.Program;
import dev.settle.properties.generators.Programs;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;

/**
 * Checked mode never lets a join that breaks a law change the answer. It sees only the solver's own
 * joins, so no transfer function here calls the lattice.
 */
class CheckedJoinTest {
  private static final int BITS = 3;
  private static final int TOP = (1 << BITS) - 1;

  /** Sets of three bits. The join is their union, but flips {@code wrongBits} for one pair. */
  record Union(int left, int right, int wrongBits) implements Lattice<Integer> {
    static final Union LAWFUL = new Union(0, 0, 0);

    @Override
    public Integer bottom() {
      return 0;
    }

    @Override
    public Integer top() {
      return TOP;
    }

    @Override
    public Integer join(Integer a, Integer b) {
      return a == left && b == right ? (a | b) ^ wrongBits : a | b;
    }
  }

  @Provide
  Arbitrary<Union> brokenUnions() {
    Arbitrary<Integer> facts = Arbitraries.integers().between(0, TOP);
    return Combinators.combine(facts, facts, Arbitraries.integers().between(1, TOP)).as(Union::new);
  }

  @Provide
  Arbitrary<Program> programs() {
    return Programs.standard().arbitrary();
  }

  @Law(value = "checked mode blames an unlawful join, unless the answer is right", tries = 200)
  void blamesTheJoinOrIsRight(
      @ForAll("programs") Program program,
      @ForAll("brokenUnions") Union broken,
      @ForAll Direction direction) {
    OpGraph graph = program.build();
    List<Map<List<Op>, Integer>> right = solveChecked(graph, direction, Union.LAWFUL);
    boolean isBlamed = false;
    try {
      assertEquals(right, solveChecked(graph, direction, broken));
    } catch (SolverException failure) {
      assertEquals(SolverException.Kind.UNLAWFUL_JOIN, failure.kind(), failure.getMessage());
      isBlamed = true;
    }
    Statistics.collect(isBlamed);
    Statistics.coverage(coverage -> coverage.check(true).percentage(share -> share > 20));
  }

  private static List<Map<List<Op>, Integer>> solveChecked(
      OpGraph graph, Direction direction, Union lattice) {
    Transfer<Integer> addsABit = (op, output, in) -> in.joined() | bitOf(op.id());
    Analysis<Integer> analysis =
        (direction == Direction.FORWARD
                ? Analysis.forward("bits", lattice, addsABit)
                : Analysis.backward("bits", lattice, addsABit))
            .regionArguments(addsABit)
            .boundary(unseen -> bitOf(unseen.value().id()));
    Solution solution = new Solver().checked().solve(graph, analysis);
    return graph.values().stream().map(value -> solution.byContext(analysis, value)).toList();
  }

  private static int bitOf(int id) {
    return 1 << (id % BITS);
  }
}
