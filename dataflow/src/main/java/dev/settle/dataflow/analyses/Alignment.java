package dev.settle.dataflow.analyses;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.GuardInputs;
import dev.settle.dataflow.Inputs;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.fold.Comparison;
import dev.settle.graph.fold.Congruences;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.fold.Scalars;
import dev.settle.graph.fold.Width;
import dev.settle.lattice.Congruence;
import dev.settle.lattice.Lattices;
import java.util.Optional;
import java.util.function.IntFunction;

/** The powers of two that divide integers, which hold even where arithmetic wraps around. */
public final class Alignment {
  /**
   * The low bits that an integer, or each element of a tensor of them, is known to have: {@code
   * 16n} is a multiple of 16. Numbers are signed, except that an {@code i1} is 0 or 1. A value that
   * is no signless integer of at most 64 bits, nor an {@code index}, has top. Bottom means that no
   * run computes the value.
   */
  public static final Analysis<Congruence> ANALYSIS =
      Analysis.forward("alignment", Lattices.congruences(), Alignment::transfer)
          .regionArguments(Alignment::transfer)
          .along((link, fact, tested) -> Folds.isFed(link.target()) ? Congruence.ANY : fact)
          .refining(Alignment::refine);

  private Alignment() {}

  private static Congruence transfer(Op op, int output, Inputs<Congruence> in) {
    Value value = in.output();
    Optional<Width> width = Width.ofRange(value.type());
    Optional<Fold> fold = Folds.of(op);
    if (width.isEmpty() || fold.isEmpty() || Folds.isFed(value)) {
      return Congruence.ANY;
    }
    IntFunction<Congruence> operands = index -> signed(in.get(index), op.operand(index).type());
    return fact(fold.get().congruence(value, width.get(), operands), value.type());
  }

  private static Congruence refine(Value value, Congruence fact, GuardInputs<Congruence> guard) {
    return Scalars.isOneInteger(value.type())
        ? fact(new Guards(value, guard).narrow(signed(fact, value.type())), value.type())
        : fact;
  }

  private static Congruence signed(Congruence numbers, Type type) {
    return Width.ofRange(type).map(width -> Congruences.wrap(numbers, width)).orElse(numbers);
  }

  private static Congruence fact(Congruence numbers, Type type) {
    return Width.ofRange(type)
        .filter(width -> width.bits() == 1)
        .map(width -> Congruences.unsigned(numbers, width))
        .orElseGet(() -> signed(numbers, type));
  }

  /** Only an equality says anything of low bits. */
  private static final class Guards extends Narrowing<Congruence> {
    Guards(Value wanted, GuardInputs<Congruence> guard) {
      super(wanted, guard);
    }

    @Override
    Congruence numbersOf(Value value, Congruence fact) {
      return signed(fact, value.type());
    }

    @Override
    Congruence passing(Guard.Test test, Congruence numbers) {
      if (test.member()) {
        return test.cases()
            .select(numbers::contains)
            .injectInto(Congruence.NONE, (found, number) -> found.join(Congruence.of(number)));
      }
      boolean isTrue = test.value().type().element().equals(Types.I1) && !test.passes(0);
      return isTrue ? numbers.meet(Congruence.of(-1)) : numbers;
    }

    @Override
    Congruence restrict(Congruence left, Comparison comparison, Congruence right) {
      return comparison.isEquality() && !comparison.ifLess() ? left.meet(right) : left;
    }

    @Override
    Congruence ofOperand(
        Fold fold, Value result, Congruence known, int operand, IntFunction<Congruence> operands) {
      Type type = result.owner().operand(operand).type();
      return signed(fold.operandCongruence(result, known, operand, operands), type);
    }

    @Override
    Congruence meet(Congruence a, Congruence b) {
      return a.meet(b);
    }
  }
}
