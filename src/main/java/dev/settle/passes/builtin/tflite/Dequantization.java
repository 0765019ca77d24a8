package dev.settle.passes.builtin.tflite;

import dev.settle.graph.Attribute;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.tflite.QuantizedType;
import dev.settle.graph.dialect.tflite.TflDialect;
import dev.settle.graph.flow.Effects;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes a quantised function compute in floats. Its signature stays: what comes in is dequantised,
 * and what goes out is quantised again.
 */
final class Dequantization {
  /** Ops whose result depends on the stored integers, and not on the numbers they stand for. */
  private static final Set<String> READ_STORAGE = Set.of("tfl.bitcast", "tfl.cast");

  private final Map<Value, Value> floats = new HashMap<>();
  private final List<Op> quantizers = new ArrayList<>();

  private Dequantization() {}

  /** Converts a function, or returns false if one of its ops has no float version. */
  static boolean apply(Op function) {
    List<Op> ops = Tac.realOps(function).stream().filter(Dequantization::isQuantized).toList();
    if (!ops.stream().allMatch(Dequantization::isConvertible)) {
      return false;
    }
    Dequantization conversion = new Dequantization();
    ops.forEach(conversion::convert);
    conversion.quantizers.stream().filter(op -> !op.result(0).hasUses()).forEach(Op::erase);
    return true;
  }

  private static boolean isQuantized(Op op) {
    return Stream.concat(op.operands().stream(), op.results().stream())
        .anyMatch(Dequantization::isQuantized);
  }

  private static boolean isQuantized(Value value) {
    return QuantizedType.of(value.type()).isPresent();
  }

  /** An op with state would write to a dequantised copy of it, or change a variable's type. */
  private static boolean isConvertible(Op op) {
    return op.regions().isEmpty()
        && Effects.of(op) == Effects.NONE
        && !READ_STORAGE.contains(op.name());
  }

  private void convert(Op op) {
    for (Use use : op.inputs()) {
      if (isQuantized(use.value())) {
        use.set(floats.computeIfAbsent(use.value(), value -> dequantize(value, op)));
      }
    }
    for (Value result : op.results()) {
      if (isQuantized(result)) {
        Type stored = result.type();
        Op quantizer =
            Builder.after(op)
                .op(TflDialect.QUANTIZE, result)
                .with("qtype", new Attribute.OfType(stored))
                .at(op.location())
                .build(stored);
        result.replaceUsesWith(quantizer.result(0), use -> !use.user().equals(quantizer));
        result.setType(ShapedType.like(stored, Types.F32));
        floats.put(quantizer.result(0), result);
        quantizers.add(quantizer);
      }
    }
  }

  /** The new op stands where the value is defined, so that every user can share it. */
  private static Value dequantize(Value value, Op user) {
    Builder place =
        value instanceof Value.Argument argument
            ? Builder.before(argument.block().first().orElseThrow())
            : Builder.after(value.owner());
    return place
        .op(TflDialect.DEQUANTIZE, value)
        .at(user.location())
        .value(ShapedType.like(value.type(), Types.F32));
  }
}
