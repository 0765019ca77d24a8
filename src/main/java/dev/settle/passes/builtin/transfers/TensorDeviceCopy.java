package dev.settle.passes.builtin.transfers;

import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.tensorflow.TfDialect;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;
import dev.settle.passes.builtin.support.TfOps;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Removes the {@code Identity} ops that move no data from one device to another. */
final class TensorDeviceCopy implements Pass {
  private static final Pattern JOB = Pattern.compile("/job:[^/]*");

  @Override
  public String name() {
    return "tf-tensor-device-copy";
  }

  @Override
  public String description() {
    return "Removes each tf.Identity and tf.IdentityN that copies nothing between devices.";
  }

  @Override
  public Scope scope() {
    return Scope.FUNCTION;
  }

  @Override
  public void run(PassContext context) {
    for (String kind : List.of(TfOps.IDENTITY, "tf.IdentityN")) {
      for (Op copy : context.walk(kind)) {
        if (copy.operandCount() == copy.resultCount()
            && copy.inputs().stream().allMatch(TensorDeviceCopy::isRedundant)) {
          copy.replaceWith(copy.operands());
        }
      }
    }
  }

  private static boolean isRedundant(Use input) {
    Op copy = input.user();
    Value source = input.value();
    return !source.type().isControl()
        && movesNothing(copy, source)
        && TfOps.usersAccept(copy.result(input.index()), source.type());
  }

  private static boolean movesNothing(Op copy, Value source) {
    if (isOnTpu(copy) || source.definingOp().filter(TfOps::isExecute).isPresent()) {
      return true;
    }
    if (source instanceof Value.Argument argument) {
      // The argument of any other block may come from anywhere.
      return argument.function().isPresent()
          && staysOn(argument.attributes().text(TfDialect.DEVICE), copy);
    }
    return staysOn(source.owner().device(), copy);
  }

  private static boolean staysOn(Optional<String> origin, Op copy) {
    return origin.isEmpty() || origin.equals(copy.device());
  }

  /** The name is not parsed, so that {@code TPU_REPLICATED_CORE_0} counts. */
  private static boolean isOnTpu(Op op) {
    return JOB.matcher(op.device().orElse("")).replaceAll("").contains("TPU");
  }
}
