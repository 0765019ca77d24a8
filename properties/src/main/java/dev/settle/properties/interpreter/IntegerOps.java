package dev.settle.properties.interpreter;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The integer ops of {@code arith}, on Java's {@code long}. The caller wraps results around. */
public final class IntegerOps {
  private final int bits;
  private final long a;
  private final long b;
  private final long unsignedA;
  private final long unsignedB;

  private IntegerOps(int bits, long a, long b) {
    this.bits = bits;
    this.a = a;
    this.b = b;
    this.unsignedA = a & (-1L >>> (Long.SIZE - bits));
    this.unsignedB = b & (-1L >>> (Long.SIZE - bits));
  }

  /** Returns the signed reading of as many low bits as the type has. */
  public static long wrap(long number, Type type) {
    int unused = Long.SIZE - bits(type);
    return number << unused >> unused;
  }

  private static int bits(Type type) {
    return type instanceof Type.Int integer ? integer.width() : Long.SIZE;
  }

  /** Returns the op's results, or nothing if it is not known here. */
  static Optional<List<Long>> evaluate(Op op, List<Long> operands) {
    if (op.is("arith.constant") || op.is("tf.Const")) {
      return op.attributes().get("value").flatMap(IntegerOps::number).map(List::of);
    }
    if (op.is("arith.select")) {
      return Optional.of(List.of(operands.get(operands.get(0) != 0 ? 1 : 2)));
    }
    if (operands.isEmpty()) {
      return Optional.empty();
    }
    IntegerOps pair =
        new IntegerOps(
            bits(op.operand(0).type()), operands.get(0), operands.get(operands.size() - 1));
    return Optional.ofNullable(pair.single(op)).map(List::of).or(() -> pair.extended(op));
  }

  /** Returns the number of an integer constant, or of a tensor that holds just one. */
  private static Optional<Long> number(Attribute constant) {
    if (constant instanceof Attribute.Bool truth) {
      return Optional.of(truth.value() ? 1L : 0L);
    }
    if (constant instanceof Attribute.Dense dense && dense.integers().size() == 1) {
      return Optional.of(dense.integers().get(0));
    }
    return constant instanceof Attribute.Int number
        ? Optional.of(number.value().longValue())
        : Optional.empty();
  }

  private @Nullable Long single(Op op) {
    return switch (op.name()) {
      case "arith.extsi", "arith.trunci", "arith.index_cast" -> a;
      case "arith.extui", "arith.index_castui" -> unsignedA;
      case "arith.addi" -> a + b;
      case "arith.subi" -> a - b;
      case "arith.muli" -> a * b;
      case "arith.andi" -> a & b;
      case "arith.ori" -> a | b;
      case "arith.xori" -> a ^ b;
      case "arith.minsi" -> Math.min(a, b);
      case "arith.maxsi" -> Math.max(a, b);
      case "arith.minui" -> unsignedOrder() < 0 ? a : b;
      case "arith.maxui" -> unsignedOrder() > 0 ? a : b;
      case "arith.divsi" -> a / signedDivisor();
      case "arith.remsi" -> a % signedDivisor();
      case "arith.floordivsi" -> Math.floorDiv(a, signedDivisor());
      case "arith.ceildivsi" -> Math.floorDiv(a, signedDivisor()) + (a % b == 0 ? 0 : 1);
      case "arith.divui" -> Long.divideUnsigned(unsignedA, unsignedDivisor());
      case "arith.remui" -> unsignedRemainder();
      case "arith.ceildivui" ->
          Long.divideUnsigned(unsignedA, unsignedDivisor()) + (unsignedRemainder() == 0 ? 0 : 1);
      case "arith.shli" -> a << distance();
      case "arith.shrsi" -> a >> distance();
      case "arith.shrui" -> unsignedA >>> distance();
      case "arith.cmpi" -> holds(op.attributes().integer("predicate").orElseThrow()) ? 1L : 0L;
      default -> null;
    };
  }

  private Optional<List<Long>> extended(Op op) {
    BigInteger left = new BigInteger(Long.toUnsignedString(unsignedA));
    BigInteger right = new BigInteger(Long.toUnsignedString(unsignedB));
    Optional<BigInteger> whole =
        switch (op.name()) {
          case "arith.addui_extended" -> Optional.of(left.add(right));
          case "arith.mului_extended" -> Optional.of(left.multiply(right));
          case "arith.mulsi_extended" ->
              Optional.of(BigInteger.valueOf(a).multiply(BigInteger.valueOf(b)));
          default -> Optional.empty();
        };
    return whole.map(number -> List.of(number.longValue(), number.shiftRight(bits).longValue()));
  }

  /** MLIR numbers the predicates eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge. */
  private boolean holds(long predicate) {
    int order = predicate < 6 ? Long.compare(a, b) : unsignedOrder();
    return switch ((int) predicate) {
      case 0 -> order == 0;
      case 1 -> order != 0;
      case 2, 6 -> order < 0;
      case 3, 7 -> order <= 0;
      case 4, 8 -> order > 0;
      default -> order >= 0;
    };
  }

  private int unsignedOrder() {
    return Long.compareUnsigned(unsignedA, unsignedB);
  }

  private long unsignedRemainder() {
    return Long.remainderUnsigned(unsignedA, unsignedDivisor());
  }

  private long signedDivisor() {
    boolean overflows = b == -1 && a == -1L << (bits - 1);
    return definedIf(b != 0 && !overflows, b);
  }

  private long unsignedDivisor() {
    return definedIf(b != 0, unsignedB);
  }

  private int distance() {
    return (int) definedIf(Long.compareUnsigned(unsignedB, bits) < 0, unsignedB);
  }

  private static long definedIf(boolean isDefined, long number) {
    Execution.stopUnless(isDefined);
    return number;
  }
}
