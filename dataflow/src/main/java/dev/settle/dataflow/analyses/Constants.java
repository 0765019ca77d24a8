package dev.settle.dataflow.analyses;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Inputs;
import dev.settle.dataflow.Solution;
import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Lattices;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Sparse conditional constant propagation, across calls. It folds {@code arith}'s scalar ops as
 * MLIR does, and the scalar TensorFlow ops that predicates are made of.
 */
public final class Constants {
  /**
   * The constant that a value always is. Bottom means that no run computes the value, and top that
   * it varies or is unknown. Whatever is solved with it sees only the branches that it leaves open.
   */
  public static final Analysis<Flat<Attribute>> ANALYSIS =
      Analysis.forward("constants", Lattices.<Attribute>flat(), Constants::transfer)
          .deciding(Constants::mayPass)
          .printing((graph, fact) -> fact.value().map(Attribute::toString).orElse("-"));

  private Constants() {}

  /**
   * Returns the constant that a value is, if it is one. An {@code arith.constant} is its literal
   * even in dead code, as in MLIR's output, although its fact there is bottom.
   */
  public static Optional<Attribute> of(Solution solution, Value value) {
    Optional<Op> literalOp = value.definingOp().filter(op -> op.is("arith.constant"));
    return solution.get(ANALYSIS, value).value().or(() -> literalOp.flatMap(Constants::literal));
  }

  private static Flat<Attribute> transfer(Op op, int output, Inputs<Flat<Attribute>> in) {
    return switch (op.name()) {
      case "arith.constant", "func.constant", "tf.Const", "tf.HostConst" -> fact(literal(op));
      case "tf.Identity", "tf.IdentityN", "tf.Snapshot", "tf.StopGradient" ->
          output < in.size() ? in.get(output) : Flat.top();
      case "tf.Merge", "tf.RefMerge", "tf_executor.Merge" -> arrival(in);
      default -> fold(op, output, in);
    };
  }

  /** A tensor whose elements were left in the model's file is not known. */
  private static Optional<Attribute> literal(Op op) {
    return op.attributes()
        .get("value")
        .filter(value -> !(value instanceof Attribute.Foreign))
        .map(Scalars::canonical);
  }

  /** The second result of a merge is the position of the input that arrived. */
  private static Flat<Attribute> arrival(Inputs<Flat<Attribute>> in) {
    Flat<Attribute> position = Flat.bottom();
    for (int i = 0; i < in.size(); i++) {
      if (!in.get(i).isBottom()) {
        Attribute index = Scalars.tensor(Attribute.of(i, Types.I32), Types.I32);
        position = position.isBottom() ? Flat.of(index) : Flat.top();
      }
    }
    return position;
  }

  private static Flat<Attribute> fold(Op op, int output, Inputs<Flat<Attribute>> in) {
    boolean isArith = op.name().startsWith("arith.");
    if (!isArith && !TensorFolds.knows(op)) {
      return Flat.top();
    }
    List<Optional<Attribute>> operands = new ArrayList<>();
    for (int i = 0; i < in.size() && !op.operand(i).type().isControl(); i++) {
      // Folding now could give top, which a constant that arrives later could not take back.
      if (in.get(i).isBottom()) {
        return Flat.bottom();
      }
      operands.add(in.get(i).value());
    }
    return fact(isArith ? ArithFolds.fold(op, output, operands) : TensorFolds.fold(op, operands));
  }

  private static Flat<Attribute> fact(Optional<Attribute> constant) {
    return constant.map(Flat::of).orElse(Flat.top());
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
