package dev.settle.properties;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.GuardInputs;
import dev.settle.dataflow.analyses.Alignment;
import dev.settle.dataflow.analyses.Constants;
import dev.settle.dataflow.analyses.Ranges;
import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.fold.Folds;
import dev.settle.lattice.Congruence;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Interval;
import dev.settle.properties.generators.Programs;
import dev.settle.properties.interpreter.IntegerOps;
import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Group;
import org.junit.jupiter.api.Test;

/** Constants, ranges and alignment, which are also checked against the interpreter. */
@SuppressWarnings("ClassCanBeStatic") // A jqwik group is an inner class.
class IntegerAnalysesTest {
  private abstract static class OnIntegers<T> implements SoundnessLaws<T, Long> {
    @Override
    public Semantics<Long> semantics() {
      return new Interpreter();
    }
  }

  @Group
  class Constant extends OnIntegers<Flat<Attribute>> {
    @Override
    public Analysis<Flat<Attribute>> analysis() {
      return Constants.ANALYSIS;
    }

    @Override
    public List<Analysis<?>> companions() {
      return List.of(Ranges.ANALYSIS);
    }

    @Override
    public Arbitrary<Flat<Attribute>> facts() {
      return Samples.flats(Samples.numbers().map(number -> Attribute.of(number, Types.I64)));
    }

    @Override
    public Flat<Attribute> fit(Flat<Attribute> fact, Value value) {
      // A fold may look at a literal itself, as in x + 0, so its fact must not contradict it.
      if (!fact.isBottom() && Folds.literal(value).isPresent()) {
        return Flat.of(Folds.literal(value).orElseThrow());
      }
      if (fact.value().orElse(null) instanceof Attribute.Int number) {
        return Flat.of(constant(number.value().longValue(), value.type()));
      }
      return fact;
    }

    @Override
    public boolean covers(Flat<Attribute> fact, Value value, Long held) {
      return fact.isTop() || fact.equals(Flat.of(constant(held, value.type())));
    }

    private static Attribute constant(long number, Type type) {
      long wrapped = IntegerOps.wrap(number, type.element());
      boolean isTruth = type.element().equals(Types.I1);
      if (type instanceof Type.Tensor) {
        return new Attribute.Dense(
            isTruth ? Boolean.toString(wrapped != 0) : Long.toString(wrapped), type);
      }
      return isTruth ? Attribute.of(wrapped != 0) : Attribute.of(wrapped, type);
    }
  }

  @Group
  class Range extends OnIntegers<Interval> {
    @Override
    public Analysis<Interval> analysis() {
      return Ranges.ANALYSIS;
    }

    @Override
    public Arbitrary<Interval> facts() {
      return Samples.intervals();
    }

    @Override
    public Interval grow(Interval fact) {
      return Samples.grown(fact);
    }

    @Override
    public boolean covers(Interval fact, Value value, Long held) {
      return fact.contains(value.type().equals(Types.I1) ? -held : held);
    }
  }

  private abstract static class OnLowBits extends OnIntegers<Congruence> {
    @Override
    public Analysis<Congruence> analysis() {
      return Alignment.ANALYSIS;
    }

    @Override
    public Arbitrary<Congruence> facts() {
      return Samples.congruences();
    }

    @Override
    public boolean covers(Congruence fact, Value value, Long held) {
      return fact.contains(value.type().equals(Types.I1) ? -held : held);
    }
  }

  @Group
  class Aligned extends OnLowBits {}

  /** Takes {@code x % n == 0} to say that x is a multiple of n where the test has failed. */
  static class RefinesOnTheWrongBranch extends OnLowBits {
    @Override
    public Analysis<Congruence> analysis() {
      return Alignment.ANALYSIS.refining(RefinesOnTheWrongBranch::refine);
    }

    private static Congruence refine(Value value, Congruence fact, GuardInputs<Congruence> guard) {
      boolean hasFailed = guard.test().passes(0);
      return guard
          .definingOp(guard.test().value())
          .filter(test -> hasFailed && test.is("arith.cmpi"))
          .filter(test -> test.attributes().integer("predicate").orElseThrow() == 0)
          .filter(test -> guard.get(test.operand(1)).equals(Congruence.of(0)))
          .flatMap(test -> guard.definingOp(test.operand(0)))
          .filter(remainder -> remainder.is("arith.remui") && remainder.operand(0) == value)
          .map(remainder -> guard.get(remainder.operand(1)))
          .map(divisor -> fact.meet(Congruence.of(0).lowBits(divisor.trailingZeros())))
          .orElse(fact);
    }
  }

  static class WithoutRemainders extends RefinesOnTheWrongBranch {
    @Override
    public Programs programs() {
      return Programs.read(Samples.file("straight.mlir"));
    }
  }

  @Test
  void theLawFindsARefinementOnTheWrongBranch() {
    String message = Verdict.failure(RefinesOnTheWrongBranch.class, "factsCoverEveryRun");

    List<Op> ops = Verdict.counterexample(message).ops();
    assertTrue(message.contains("In a run") && ops.size() <= 25, message);
    assertTrue(ops.stream().anyMatch(op -> op.is("arith.remui")), message);
  }

  @Test
  void theLawSaysWhenNoGuardNarrowedAFact() {
    String message = Verdict.failure(WithoutRemainders.class, "factsCoverEveryRun");

    assertTrue(message.contains("no guard narrowed a fact"), message);
  }
}
