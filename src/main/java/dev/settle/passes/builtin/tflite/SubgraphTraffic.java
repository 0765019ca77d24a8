package dev.settle.passes.builtin.tflite;

import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Trait;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.tflite.TflCosts;
import dev.settle.graph.dialect.tflite.TflDialect;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Adds up the data that passes into and out of each call of a subgraph. */
final class SubgraphTraffic {
  /** An op that makes data, and another that reads it. */
  record Ends(Op producer, Op consumer) {
    boolean includes(Op op) {
      return producer.equals(op) || consumer.equals(op);
    }
  }

  private record Delivery(Value value, Op consumer) {}

  private SubgraphTraffic() {}

  /**
   * Returns the traffic of each link that has a call of a subgraph at one end or both. A constant
   * makes none. The function itself is the other end of its arguments and results.
   */
  static Map<Ends, Hardware.Traffic> of(Func function) {
    Map<Ends, Hardware.Traffic> links = new LinkedHashMap<>();
    Map<Value, Value> origins = new HashMap<>();
    Set<Delivery> counted = new HashSet<>();
    for (Op op : function.op().preOrder()) {
      if (passesOn(op)) {
        for (int i = 0; i < Math.min(op.operandCount(), op.resultCount()); i++) {
          origins.put(op.result(i), origins.getOrDefault(op.operand(i), op.operand(i)));
        }
        continue;
      }
      // What a region yields goes to the op that holds it.
      Op consumer = op.has(Trait.TERMINATOR) ? op.block().owner() : op;
      for (Value operand : op.operands()) {
        Ends ends = new Ends(origins.getOrDefault(operand, operand).owner(), consumer);
        if (isLink(ends)
            && operand.type() instanceof Type.Tensor
            && counted.add(new Delivery(operand, consumer))) {
          links.merge(ends, traffic(operand), Hardware.Traffic::plus);
        }
      }
    }
    return links;
  }

  private static boolean passesOn(Op op) {
    return TflDialect.isConversion(op) || op.has(Trait.IDENTITY);
  }

  private static boolean isLink(Ends ends) {
    return !ends.producer.equals(ends.consumer)
        && !ends.producer.has(Trait.CONSTANT)
        && (Tac.isSubgraphCall(ends.producer) || Tac.isSubgraphCall(ends.consumer));
  }

  private static Hardware.Traffic traffic(Value value) {
    boolean isStatic = ShapedType.of(value.type()).filter(ShapedType::isStatic).isPresent();
    return isStatic
        ? new Hardware.Traffic(
            Math.min(TflCosts.elements(value), Float.MAX_VALUE),
            Math.min(TflCosts.bytes(value), Float.MAX_VALUE))
        : new Hardware.Traffic(0, 0);
  }
}
