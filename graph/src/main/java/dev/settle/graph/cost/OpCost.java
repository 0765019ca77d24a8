package dev.settle.graph.cost;

import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.sharding.ShardingRules;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.list.primitive.LongList;

/**
 * The work of running an op once, on tensors of static shapes.
 *
 * @param operations its arithmetic, where a multiplication and an addition count as two
 * @param bytes what it reads from memory and writes to it
 */
public record OpCost(double operations, double bytes) {
  /** The cost of an op that touches no element. */
  public static final OpCost FREE = new OpCost(0, 0);

  private static final Pattern BITS = Pattern.compile("[a-z](\\d{1,4})");

  /** Returns the cost of an op that reads all of its operands and writes all of its results. */
  public static OpCost of(Op op, double operations) {
    double bytes = 0;
    for (Value operand : op.operands()) {
      bytes += bytes(operand.type());
    }
    for (Value result : op.results()) {
      bytes += bytes(result.type());
    }
    return new OpCost(operations, bytes);
  }

  /** Asks the dialects for an op's cost. Those that a user adds answer first for a custom call. */
  public static Optional<OpCost> find(Op op) {
    Optional<String> target = ShardingRules.customCallTarget(op);
    Optional<OpCost> given =
        target.flatMap(
            name ->
                op.graph().dialects().extensions().stream()
                    .filter(DialectCosts.class::isInstance)
                    .flatMap(dialect -> ((DialectCosts) dialect).customCallCost(name, op).stream())
                    .findFirst());
    return given.or(() -> op.kind().dialect(DialectCosts.class).flatMap(own -> own.cost(op)));
  }

  /** Returns the number of elements of a tensor type, and 1 for any other type. */
  public static double elements(Type type) {
    LongList shape = type instanceof Type.Tensor tensor ? tensor.shape() : null;
    double elements = 1;
    for (int i = 0; shape != null && i < shape.size(); i++) {
      elements *= shape.get(i);
    }
    return elements;
  }

  /** Returns the size of a tensor. A truth value takes a byte, and a token none. */
  public static double bytes(Type type) {
    String element = type.element().toString();
    Matcher bits = BITS.matcher(element);
    if (!(type instanceof Type.Tensor) || !bits.find()) {
      return 0;
    }
    int width = Integer.parseInt(bits.group(1));
    double parts = element.startsWith("complex") ? 2 : 1;
    return elements(type) * parts * (width == 1 ? 1 : width / 8.0);
  }
}
