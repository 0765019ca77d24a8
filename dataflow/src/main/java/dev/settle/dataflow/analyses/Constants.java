package dev.settle.dataflow.analyses;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Inputs;
import dev.settle.dataflow.Solution;
import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.fold.Scalars;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Lattices;
import java.math.BigInteger;
import java.util.Optional;

/**
 * Sparse conditional constant propagation, across calls. What an op computes is for its dialect's
 * {@link Fold} to say.
 */
public final class Constants {
  /**
   * The constant that a value always is. Bottom means that no run computes the value, and top that
   * it varies or is unknown. Whatever is solved with it sees only the branches that it leaves open.
   */
  public static final Analysis<Flat<Attribute>> ANALYSIS =
      Analysis.forward("constants", Lattices.<Attribute>flat(), Constants::transfer)
          .along((link, fact, tested) -> Folds.isFed(link.target()) ? Flat.top() : fact)
          .deciding(Constants::mayPass)
          .printing((graph, fact) -> fact.value().map(Attribute::toString).orElse("-"));

  private Constants() {}

  /**
   * Returns the constant that a value is, if it is one. A {@linkplain Fold#literal literal} is
   * known even in dead code, as in MLIR's output, although its fact there is bottom.
   */
  public static Optional<Attribute> of(Solution solution, Value value) {
    return solution.get(ANALYSIS, value).value().or(() -> Folds.literal(value));
  }

  private static Flat<Attribute> transfer(Op op, int output, Inputs<Flat<Attribute>> in) {
    Optional<Fold> fold = Folds.of(op);
    return fold.isEmpty() || Folds.isFed(in.output())
        ? Flat.top()
        : fold.get().constant(in.output(), in::get);
  }

  private static boolean mayPass(Flat<Attribute> fact, Guard.Test test) {
    Type type = test.value().type();
    if (type instanceof Type.Int integer && integer.width() > Long.SIZE) {
      // A guard lists only the low 64 bits of each case.
      return !fact.isBottom();
    }
    Optional<BigInteger> selector = fact.value().flatMap(Scalars::selector);
    return selector.map(number -> test.passes(number.longValue())).orElse(!fact.isBottom());
  }
}
