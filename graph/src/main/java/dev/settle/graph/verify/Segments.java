package dev.settle.graph.verify;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Op;
import dev.settle.graph.Types;
import java.util.Map;
import java.util.stream.LongStream;
import org.eclipse.collections.impl.factory.primitive.LongLists;

/**
 * The attributes that say how an op's operands divide into groups. For branches and replicates they
 * follow from the op's blocks, so a graph that is built in code may leave them out.
 */
public final class Segments {
  /** The attribute that has the size of each group of operands. */
  public static final String OPERANDS = "operandSegmentSizes";

  /** The attribute that has how many operands each case of a {@code cf.switch} passes. */
  public static final String CASES = "case_operand_segments";

  private Segments() {}

  /** Returns a list of sizes as an attribute. */
  public static Attribute of(long... sizes) {
    return new Attribute.IntArray(Types.I32, LongLists.immutable.of(sizes));
  }

  /** Returns the attributes that follow from the blocks of a well-formed op. */
  public static Attributes impliedBy(Op op) {
    return switch (op.name()) {
      case "cf.cond_br" -> Attributes.of(OPERANDS, of(1, passed(op, 0), passed(op, 1)));
      case "cf.switch" -> {
        long[] cases =
            LongStream.range(1, op.successors().size()).map(i -> passed(op, (int) i)).toArray();
        Attribute all = of(1, passed(op, 0), LongStream.of(cases).sum());
        yield Attributes.of(Map.of(OPERANDS, all, CASES, of(cases)));
      }
      case "tf_device.replicate" -> {
        int packed = op.region(0).entry().arguments().size() - replicatedArguments(op);
        yield Attributes.of(OPERANDS, of(op.operandCount() - packed, packed));
      }
      default -> Attributes.EMPTY;
    };
  }

  private static int passed(Op op, int successor) {
    return op.successors().get(successor).arguments().size();
  }

  /** Returns how many of a replicate's block arguments have an operand for each replica. */
  public static int replicatedArguments(Op op) {
    int replicas = (int) op.attributes().integer("n").orElse(1);
    if (replicas > 1) {
      return (op.operandCount() - op.region(0).entry().arguments().size()) / (replicas - 1);
    }
    // With one replica the two kinds differ only in how they are written.
    return op.attributes()
        .get(OPERANDS, Attribute.IntArray.class)
        .filter(sizes -> sizes.values().notEmpty())
        .map(sizes -> (int) sizes.values().getFirst())
        .orElse(0);
  }

  static void check(Op op) {
    if (!op.attributes().has(OPERANDS) && !op.attributes().has(CASES)) {
      return;
    }
    for (Map.Entry<String, Attribute> implied : impliedBy(op).toMap().entrySet()) {
      String name = implied.getKey();
      if (!op.attributes().get(name).orElse(implied.getValue()).equals(implied.getValue())) {
        throw new Violation(op, "has blocks that call for " + name + " = " + implied.getValue());
      }
    }
  }
}
