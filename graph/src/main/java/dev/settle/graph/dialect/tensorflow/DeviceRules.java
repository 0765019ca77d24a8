package dev.settle.graph.dialect.tensorflow;

import static dev.settle.graph.verify.Checks.attribute;
import static dev.settle.graph.verify.Checks.number;
import static dev.settle.graph.verify.Count.ANY;
import static dev.settle.graph.verify.Count.NONE;
import static dev.settle.graph.verify.Count.ONE;
import static dev.settle.graph.verify.Count.atLeast;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Op;
import dev.settle.graph.Text;
import dev.settle.graph.verify.Count;
import dev.settle.graph.verify.OpRule;
import dev.settle.graph.verify.Segments;
import dev.settle.graph.verify.Shape;
import dev.settle.graph.verify.Violation;
import java.util.Optional;

/** What the ops of {@code tf_device} must meet. */
final class DeviceRules {
  private static final String RETURN = "tf_device.return";

  private DeviceRules() {}

  static Optional<OpRule> of(String opName) {
    OpRule rule =
        switch (opName) {
          case TfDeviceDialect.LAUNCH ->
              regions(ONE).and(op -> attribute(op, Op.DEVICE, Text.class));
          case "tf_device.cluster" -> regions(ONE);
          case "tf_device.parallel_execute" -> regions(atLeast(1));
          case "tf_device.replicate" ->
              Shape.of(ANY, ANY)
                  .regions(ONE)
                  .endingWith(RETURN)
                  .and(DeviceRules::replicate)
                  .implying(DeviceRules::segments);
          case RETURN -> Shape.of(ANY, NONE);
          case "tf_device.cluster_func", "tf_device.launch_func" -> TfRules.call("func");
          case "tf_device.remote_run" -> TfRules.call("callee");
          case "tf_device.receive" -> Shape.of(NONE, ONE);
          case "tf_device.send" -> Shape.of(ONE, NONE);
          default -> null;
        };
    return Optional.ofNullable(rule);
  }

  private static OpRule regions(Count count) {
    return Shape.of(NONE, ANY).regions(count).endingWith(RETURN).and(TfRules::allYieldResults);
  }

  private static Attributes segments(Op op) {
    int packed = op.region(0).entry().arguments().size() - TfDeviceDialect.replicatedArguments(op);
    return Attributes.of(Segments.OPERANDS, Segments.of(op.operandCount() - packed, packed));
  }

  private static void replicate(Op op) {
    Attribute.Int n = attribute(op, "n", Attribute.Int.class);
    if (n.value().signum() <= 0 || n.value().bitLength() >= Integer.SIZE) {
      throw new Violation(op, "needs a positive 'n'");
    }
    long replicas = n.value().longValue();
    int arguments = op.region(0).entry().arguments().size();
    long replicated = TfDeviceDialect.replicatedArguments(op);
    if (replicated < 0
        || replicated > arguments
        || op.operandCount() != replicated * replicas + arguments - replicated) {
      throw new Violation(
          op, "needs either 1 operand or n = " + replicas + " for each block argument");
    }
    number(op, "results", op.resultCount(), replicas * TfRules.exitOf(op.region(0)).operandCount());
  }
}
