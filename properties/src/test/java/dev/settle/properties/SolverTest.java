package dev.settle.properties;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.GuardInputs;
import dev.settle.dataflow.Inputs;
import dev.settle.dataflow.Link;
import dev.settle.dataflow.Merging;
import dev.settle.dataflow.analyses.Constants;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import dev.settle.lattice.Bits;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.Lattices;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Group;

/**
 * The solver under analyses that are made to show its mistakes: their facts depend on all that a
 * transfer function may look at, and every op, edge and boundary leaves a mark of its own.
 */
@SuppressWarnings("ClassCanBeStatic") // A jqwik group is an inner class.
class SolverTest {
  private static final int MARKS = 61;
  private static final Lattice<Bits> LATTICE = Lattices.bitSet(MARKS);

  private static Bits mark(Object... parts) {
    return Bits.of(Math.floorMod(Arrays.hashCode(parts), MARKS));
  }

  private static int fingerprint(Op op) {
    return Objects.hash(op.name(), op.attributes(), op.devices());
  }

  /** Half of the ops pass on one input and not all, so that facts stay far from top. */
  private static Bits trace(Op op, int output, Inputs<Bits> in) {
    List<Integer> producers =
        op.operands().stream()
            .flatMap(value -> value.definingOp().stream())
            .map(SolverTest::fingerprint)
            .toList();
    Bits own = mark(fingerprint(op), producers, output, in.output().id(), in.isBranch());
    return own.union(
        op.id() % 2 == 0 || in.size() == 0 ? in.joined() : in.get((output + 1) % in.size()));
  }

  private static Analysis<Bits> marking(Analysis<Bits> analysis) {
    return analysis
        .boundary(
            unseen -> mark(unseen.value().id(), unseen.attributes(), fingerprint(unseen.op())))
        .along((link, fact, tested) -> fact.union(markOf(link)));
  }

  private static Bits markOf(Link link) {
    return mark(
        fingerprint(link.from()),
        link.target().id(),
        link.target().devices(),
        link.use().map(Use::index),
        link.isAssumed());
  }

  static final Analysis<Bits> FORWARD =
      marking(Analysis.forward("forward", LATTICE, SolverTest::trace))
          .regionArguments((op, argument, in) -> trace(op, argument, in).union(mark(argument)))
          .followingControlEdges();
  static final Analysis<Bits> BACKWARD =
      marking(Analysis.backward("backward", LATTICE, SolverTest::trace));

  /** Reads analyses of both directions, and is not monotone in them, so they must be finished. */
  private static final Analysis<Bits> READER =
      Analysis.<Bits>backward(
              "reader",
              LATTICE,
              (op, operand, in) -> {
                Bits onward = op.resultCount() == 0 ? Bits.EMPTY : in.result(BACKWARD, 0);
                return in.joined()
                    .union(
                        mark(
                            in.operand(Constants.ANALYSIS, operand).toString(),
                            in.operand(FORWARD, 0),
                            onward));
              })
          .reading(BACKWARD)
          .reading(FORWARD)
          .reading(Constants.ANALYSIS);

  /** Opens a branch only once enough has reached it, much of which it reads from another. */
  private static final Analysis<Bits> DECIDER =
      Analysis.<Bits>forward(
              "decider",
              LATTICE,
              (op, result, in) ->
                  trace(op, result, in).union(in.size() == 0 ? Bits.EMPTY : in.operand(FORWARD, 0)))
          .reading(FORWARD)
          .along(
              (link, fact, tested) ->
                  link.guard() instanceof Guard.Test test
                      ? fact.union(tested.apply(test.value()))
                      : fact)
          .deciding((fact, test) -> fact.stream().anyMatch(bit -> test.passes(bit % 3)));

  private abstract static class Probe implements AnalysisLaws<Bits> {
    private final Analysis<Bits> analysis;

    Probe(Analysis<Bits> analysis) {
      this.analysis = analysis;
    }

    @Override
    public Analysis<Bits> analysis() {
      return analysis;
    }

    @Override
    public List<Analysis<?>> companions() {
      return List.of(Constants.ANALYSIS, DECIDER);
    }

    @Override
    public Arbitrary<Bits> facts() {
      return Samples.bits(MARKS);
    }
  }

  @Group
  class Forward extends Probe {
    Forward() {
      super(FORWARD.distributive());
    }
  }

  @Group
  class Backward extends Probe {
    Backward() {
      super(BACKWARD.distributive());
    }
  }

  @Group
  class Reader extends Probe {
    Reader() {
      super(READER);
    }
  }

  @Group
  class Decider extends Probe {
    Decider() {
      super(DECIDER);
    }
  }

  /** Marks what each guard's test and sources say, and takes a mark away. */
  private static Bits underGuard(Value value, Bits fact, GuardInputs<Bits> guard) {
    Guard.Test test = guard.test();
    Bits marked = fact.union(mark(value.id(), test.value().id(), test.cases(), test.member()));
    Bits more = value.id() % 2 == 0 ? guard.get(test.value()) : guard.get(FORWARD, test.value());
    return marked.union(more).without(mark(value.id()));
  }

  @Group
  class Refining extends Probe {
    Refining() {
      super(
          marking(Analysis.forward("refining", LATTICE, SolverTest::trace))
              .reading(FORWARD)
              .refining(SolverTest::underGuard));
    }
  }

  private static Bits traceBothWays(Op op, int output, Inputs<Bits> in) {
    Bits sibling = in.isBackward() ? in.operand(0) : in.result(0);
    return op.id() % 3 == 0
        ? trace(op, output, in).union(sibling)
        : mark(op.name(), in.isBackward()).union(op.id() % 3 == 1 ? in.joined() : Bits.EMPTY);
  }

  private static Analysis<Bits> twoWay() {
    return marking(
            Analysis.twoWay(
                "two-way", LATTICE, SolverTest::traceBothWays, SolverTest::traceBothWays))
        .along(
            (link, fact, tested) -> fact.union(markOf(link)),
            (link, fact, tested) -> fact.without(markOf(link)));
  }

  @Group
  class TwoWay extends Probe {
    TwoWay() {
      super(twoWay());
    }
  }

  @Group
  class TwoWayMerging extends Probe {
    TwoWayMerging() {
      super(
          twoWay()
              .merging(
                  Merging.<Bits>by(Bits::intersection)
                      .except(link -> link.target().id() % 4 == 0)
                      .startingFrom(BACKWARD, fact -> fact)));
    }
  }

  private static final Analysis<Bits> THERE =
      Analysis.<Bits>forward(
              "there",
              LATTICE,
              (op, result, in) ->
                  op.id() % 3 == 0 ? in.result(SolverTest.BACK, result) : trace(op, result, in))
          .boundary(unseen -> Bits.EMPTY)
          .reading(() -> SolverTest.BACK);

  private static final Analysis<Bits> BACK =
      Analysis.<Bits>backward(
              "back",
              LATTICE,
              (op, operand, in) -> op.id() % 2 == 0 ? in.operand(THERE, 0) : trace(op, operand, in))
          .boundary(unseen -> Bits.EMPTY)
          .reading(THERE);

  @Group
  class ReadingEachOther extends Probe {
    ReadingEachOther() {
      super(THERE);
    }
  }
}
