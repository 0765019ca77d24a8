package dev.settle.graph.fold;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.OpKind;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Value;
import dev.settle.lattice.Congruence;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Interval;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * The folds that many ops share. Those of integer ops give constants and ranges for scalars,
 * vectors and tensors. {@link ShapeFolds} has those that move elements.
 */
public final class Folds {
  /** Gives the op's {@code value} attribute. */
  public static final Fold LITERAL = new Literal();

  /** Gives each operand as the result at the same position. */
  public static final Fold IDENTITY = new Identity();

  /** Gives operand 1 if operand 0 is true, and else operand 2. */
  public static final Fold SELECT = new SelectFold();

  /** Converts an integer to another width, by repeating its sign or dropping its high bits. */
  public static final Fold SIGNED_CAST = new CastFold(false);

  /** Converts an integer to another width, by adding zeros or dropping its high bits. */
  public static final Fold UNSIGNED_CAST = new CastFold(true);

  /** The constant of a value that a program must not depend on, so any other may stand for it. */
  public static final Attribute POISON = new Attribute.Opaque("#ub.poison");

  private static final OpKind.Property<Optional<DialectFolds>> DIALECT =
      new OpKind.Property<>(kind -> kind.dialect(DialectFolds.class));

  private static final OpKind.Property<Optional<Fold>> FOLD =
      new OpKind.Property<>(kind -> DIALECT.of(kind).flatMap(dialect -> dialect.fold(kind.name())));

  private Folds() {}

  /** Returns the fold that the dialect of {@code op} gives it. */
  public static Optional<Fold> of(Op op) {
    return of(op.kind());
  }

  /** Returns the fold of all ops of one kind. */
  public static Optional<Fold> of(OpKind kind) {
    return FOLD.of(kind);
  }

  /** Returns whether whoever runs the program may supply {@code value} in place of its op. */
  public static boolean isFed(Value value) {
    if (value instanceof Value.Argument) {
      return false;
    }
    Optional<DialectFolds> dialect = DIALECT.of(value.owner().kind());
    return dialect.isPresent() && dialect.get().isFed(value);
  }

  /** Returns the {@linkplain Fold#literal literal} that defines {@code value}, if one does. */
  public static Optional<Attribute> literal(Value value) {
    Optional<Fold> fold = defining(value);
    return fold.isPresent() ? fold.get().literal(value.owner()) : Optional.empty();
  }

  /** Returns the fold of the op whose result {@code value} is. */
  static Optional<Fold> defining(Value value) {
    return value instanceof Value.Argument ? Optional.empty() : of(value.owner());
  }

  /**
   * Returns the fold of an op on two integers, whose result wraps around unless the op has {@link
   * Overflow} flags.
   */
  public static Fold integer(IntegerOp operation) {
    return new IntegerFold(operation);
  }

  /** Returns the fold of an op on one integer. */
  public static Fold integer(UnaryIntegerOp operation) {
    return new UnaryIntegerFold(operation);
  }

  /** Returns the fold of an op on two floats, whose result is rounded to the nearest. */
  public static Fold real(FloatOp operation) {
    return new RealFold(operation);
  }

  /** Returns the fold of an op that compares two integers in the way that its predicate says. */
  public static Fold comparison(Function<Op, Optional<Comparison>> predicate) {
    return new ComparisonFold(predicate);
  }

  private record Literal() implements Fold {
    /** A tensor whose elements were left in the model's file is not known. */
    @Override
    public Optional<Attribute> literal(Op op) {
      Optional<Attribute> value = op.attributes().get("value");
      if (value.isEmpty() || value.get() instanceof Attribute.Foreign) {
        return Optional.empty();
      }
      return Optional.of(Scalars.canonical(value.get()));
    }

    @Override
    public Flat<Attribute> constant(Value result, IntFunction<Flat<Attribute>> operands) {
      return Flat.orTop(literal(result.owner()));
    }

    @Override
    public Interval range(Value output, Width width, IntFunction<Interval> operands) {
      Optional<Attribute> value = output.owner().attributes().get("value");
      return value.isPresent() ? IntegerRanges.of(value.get()) : Interval.ALL;
    }

    @Override
    public Congruence congruence(Value output, Width width, IntFunction<Congruence> operands) {
      return output.owner().attributes().get("value").map(Congruences::of).orElse(Congruence.ANY);
    }
  }

  private record Identity() implements Fold {
    @Override
    public Flat<Attribute> constant(Value result, IntFunction<Flat<Attribute>> operands) {
      return hasOperand(result) ? operands.apply(result.index()) : Flat.top();
    }

    @Override
    public Interval range(Value output, Width width, IntFunction<Interval> operands) {
      return hasOperand(output) ? operands.apply(output.index()) : Interval.ALL;
    }

    @Override
    public Optional<Value> copied(Value result) {
      return hasOperand(result)
          ? Optional.of(result.owner().operand(result.index()))
          : Optional.empty();
    }

    private static boolean hasOperand(Value result) {
      return result.index() < result.owner().operandCount();
    }

    @Override
    public Congruence congruence(Value output, Width width, IntFunction<Congruence> operands) {
      return hasOperand(output) ? operands.apply(output.index()) : Congruence.ANY;
    }
  }

  private record RealFold(FloatOp floatOp) implements ElementwiseFold {
    @Override
    public Optional<Attribute> element(Value result, List<Optional<Attribute>> operands) {
      if (operands.size() != 2 || operands.get(0).isEmpty() || operands.get(1).isEmpty()) {
        return Optional.empty();
      }
      Optional<Double> left = operands.get(0).flatMap(Scalars::real);
      Optional<Double> right = operands.get(1).flatMap(Scalars::real);
      return left.flatMap(
          a ->
              right.flatMap(
                  b -> Scalars.ofReal(floatOp.apply(a, b), ShapedType.elementOf(result.type()))));
    }
  }
}
