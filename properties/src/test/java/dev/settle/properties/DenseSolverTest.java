package dev.settle.properties;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.DenseAnalysis;
import dev.settle.dataflow.DenseInputs;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.flow.MemoryAccess;
import dev.settle.lattice.Bits;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.Subset;
import dev.settle.properties.generators.Programs;
import dev.settle.properties.trace.Moment;
import java.util.Arrays;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Group;
import org.junit.jupiter.api.Test;

/** The dense solver, under analyses in which every op, jump and boundary leaves its own mark. */
@SuppressWarnings("ClassCanBeStatic") // A jqwik group is an inner class.
class DenseSolverTest {
  private static final int MARKS = 31;
  private static final Lattice<Bits> LATTICE = Lattices.bitSet(MARKS);

  private static Bits mark(Object... parts) {
    return Bits.of(Math.floorMod(Arrays.hashCode(parts), MARKS));
  }

  /** Every fourth op forgets all, so that facts stay far from top. */
  private static Bits trace(Op op, Bits fact, DenseInputs at) {
    Bits own = mark(op.id(), op.devices(), at.runsCode());
    return op.id() % 4 == 0 ? own : fact.union(own);
  }

  private static DenseAnalysis<Bits> marking(DenseAnalysis<Bits> analysis) {
    return analysis
        .boundary(unseen -> mark(unseen.id()))
        .along(
            (jump, fact) ->
                fact.union(
                    mark(
                        jump.owner().id(),
                        jump.source().id(),
                        jump.block().map(Block::id),
                        jump.carries().size())));
  }

  private abstract static class Probe implements DenseAnalysisLaws<Bits> {
    private final DenseAnalysis<Bits> analysis;

    Probe(DenseAnalysis<Bits> analysis) {
      this.analysis = analysis;
    }

    @Override
    public DenseAnalysis<Bits> analysis() {
      return analysis;
    }

    @Override
    public Arbitrary<Bits> facts() {
      return Samples.bits(MARKS);
    }

    @Override
    public Programs programs() {
      return Programs.standard();
    }
  }

  @Group
  class Forward extends Probe {
    Forward() {
      super(marking(DenseAnalysis.forward("forward", LATTICE, DenseSolverTest::trace)));
    }
  }

  @Group
  class Backward extends Probe {
    Backward() {
      super(marking(DenseAnalysis.backward("backward", LATTICE, DenseSolverTest::trace)));
    }
  }

  /** A store adds its value's marks to those of memory, and a load gives them back. */
  private static final DenseAnalysis<Bits> STORED =
      DenseAnalysis.<Bits>forward(
              "stored",
              LATTICE,
              (op, fact, at) ->
                  op.is("memref.store") ? fact.union(at.operand(DenseSolverTest.HELD, 0)) : fact)
          .boundary(unseen -> Bits.EMPTY)
          .reading(() -> DenseSolverTest.HELD);

  private static final Analysis<Bits> HELD =
      Analysis.<Bits>forward(
              "held",
              LATTICE,
              (op, result, in) ->
                  mark(op.id()).union(op.is("memref.load") ? in.before(STORED) : in.joined()))
          .boundary(unseen -> Bits.EMPTY)
          .reading(STORED);

  @Group
  class SparseAndDenseReadEachOther implements AnalysisLaws<Bits> {
    @Override
    public Analysis<Bits> analysis() {
      return HELD;
    }

    @Override
    public Arbitrary<Bits> facts() {
      return Samples.bits(MARKS);
    }

    @Override
    public Programs programs() {
      return Programs.memory().withUnknownFlow();
    }
  }

  /** Takes each store to hide all earlier ones, even those to other memory. */
  static class ForgetsOtherStores implements DenseSoundnessLaws<Subset<Op>> {
    @Override
    public DenseAnalysis<Subset<Op>> analysis() {
      return DenseAnalysis.<Subset<Op>>forward(
              "stores",
              Lattices.powerset(),
              (op, stores, at) -> op.is("memref.store") ? Subset.of(op) : stores)
          .boundary(unseen -> Subset.empty());
    }

    @Override
    public boolean covers(Subset<Op> stores, Moment moment) {
      return moment.pastAccesses(MemoryAccess.Kind.WRITE).stream()
          .flatMap(write -> moment.lastWriter(write.buffer(), write.elements().get(0)).stream())
          .allMatch(writer -> !writer.is("memref.store") || stores.contains(writer));
    }
  }

  static class Negates extends Probe {
    Negates() {
      super(
          DenseAnalysis.forward(
              "negation", LATTICE, (op, fact, at) -> LATTICE.top().without(fact)));
    }
  }

  @Test
  void aTraceShowsAStoreThatWasForgotten() {
    String message = Verdict.failure(ForgetsOtherStores.class, "factsCoverEveryRun");

    assertTrue(message.contains("A run comes after the memref.store"), message);
    assertTrue(Verdict.counterexample(message).ops().size() <= 15, message);
  }

  @Test
  void aDenseFunctionThatIsNotMonotoneIsFound() {
    String message = Verdict.failure(Negates.class, "transfersAreMonotone");

    assertTrue(message.contains("which does not cover what"), message);
  }
}
