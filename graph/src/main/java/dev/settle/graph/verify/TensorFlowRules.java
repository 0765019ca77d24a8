package dev.settle.graph.verify;

import static dev.settle.graph.verify.Checks.attribute;
import static dev.settle.graph.verify.Checks.dataOperands;
import static dev.settle.graph.verify.Checks.dataResults;
import static dev.settle.graph.verify.Checks.number;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Text;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import java.util.List;

/**
 * What TensorFlow's ops must meet beyond their {@link Shape}. Values are counted, but their types
 * are not compared, since TensorFlow lets differing ones meet.
 */
final class TensorFlowRules {
  private static final String YIELDED = "yielded values";
  private static final String ARGUMENTS = "block arguments";

  private TensorFlowRules() {}

  static void check(Op op) {
    if (op.name().startsWith("tf_executor.")) {
      controlsComeLast(op);
    }
    switch (op.name()) {
      case "tf_executor.graph",
          "tf_executor.island",
          "tf_device.cluster",
          "tf_device.parallel_execute" ->
          number(op, "results", dataResults(op), yieldedByAll(op));
      case Op.LAUNCH -> {
        attribute(op, Op.DEVICE, Text.class);
        number(op, "results", dataResults(op), yieldedByAll(op));
      }
      case "tf.IfRegion", "tf.CaseRegion" -> {
        for (Region region : op.regions()) {
          number(op, YIELDED, yielded(op, region), dataResults(op));
        }
      }
      case "tf.WhileRegion" -> whileRegion(op);
      case "tf_device.replicate" -> replicate(op);
      case "tf_executor.NextIteration.Source" -> {
        if (op.resultCount() < 2 || op.result(1).type() != Type.Control.TOKEN) {
          throw new Violation(op, "needs a token as its second result");
        }
      }
      case "tf_executor.NextIteration.Sink" -> {
        if (op.operand(0).type() != Type.Control.TOKEN) {
          throw new Violation(op, "needs a token as its first operand");
        }
      }
      default -> {}
    }
  }

  private static void controlsComeLast(Op op) {
    controlsComeLast(op, op.operands(), "operand");
    controlsComeLast(op, op.results(), "result");
  }

  private static void controlsComeLast(Op op, List<Value> values, String noun) {
    for (int i = 1; i < values.size(); i++) {
      if (values.get(i - 1).type() == Type.Control.EDGE && !values.get(i).type().isControl()) {
        throw new Violation(op, "has data after a control, as " + noun + " #" + i);
      }
    }
  }

  private static Op exitOf(Region region) {
    return region.entry().last().orElseThrow();
  }

  /** Returns how many values a region that must take no arguments yields. */
  private static int yielded(Op op, Region region) {
    number(op, ARGUMENTS, region.entry().arguments().size(), 0);
    return dataOperands(exitOf(region));
  }

  private static int yieldedByAll(Op op) {
    int count = 0;
    for (Region region : op.regions()) {
      count += yielded(op, region);
    }
    return count;
  }

  private static void whileRegion(Op op) {
    int carried = dataOperands(op);
    number(op, "results", dataResults(op), carried);
    for (Region region : op.regions()) {
      number(op, ARGUMENTS, region.entry().arguments().size(), carried);
    }
    int tested = exitOf(op.region(0)).operandCount();
    if (tested != 1) {
      number(op, "values that its condition yields", tested, carried + 1);
    }
    number(op, YIELDED, exitOf(op.region(1)).operandCount(), carried);
  }

  private static void replicate(Op op) {
    Attribute.Int n = attribute(op, "n", Attribute.Int.class);
    if (n.value().signum() <= 0 || n.value().bitLength() >= Integer.SIZE) {
      throw new Violation(op, "needs a positive 'n'");
    }
    long replicas = n.value().longValue();
    int arguments = op.region(0).entry().arguments().size();
    long replicated = Segments.replicatedArguments(op);
    if (replicated < 0
        || replicated > arguments
        || op.operandCount() != replicated * replicas + arguments - replicated) {
      throw new Violation(
          op, "needs either 1 operand or n = " + replicas + " for each block argument");
    }
    number(op, "results", op.resultCount(), replicas * exitOf(op.region(0)).operandCount());
  }
}
