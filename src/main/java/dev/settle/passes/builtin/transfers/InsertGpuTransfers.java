package dev.settle.passes.builtin.transfers;

import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.lattice.device.DeviceName;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;
import java.util.List;

/** Makes the copies between host and GPU explicit, as TensorFlow's TFRT runtime needs them. */
final class InsertGpuTransfers implements Pass {
  private static final String TO_DEVICE = "gpurt.transfer_to_device";
  private static final String FROM_DEVICE = "gpurt.transfer_from_device";

  /** It copies a variable once, and reuses the copy afterwards. */
  private static final String VARIABLE_TO_DEVICE = "gpurt.maybe_transfer_variable";

  @Override
  public String name() {
    return "tfrt-insert-gpu-transfers";
  }

  @Override
  public String description() {
    return "Passes the operands and results of each tf.XlaLaunch on a GPU through gpurt transfers.";
  }

  @Override
  public Scope scope() {
    return Scope.FUNCTION;
  }

  @Override
  public void run(PassContext context) {
    for (Op launch : context.walk("tf.XlaLaunch")) {
      if (isOnGpu(launch)) {
        launch.inputs().forEach(InsertGpuTransfers::sendIn);
        Builder after = Builder.after(launch);
        launch.results().forEach(result -> bringBack(result, after));
      }
    }
  }

  private static boolean isOnGpu(Op op) {
    String device = op.graph().deviceNames().format(op.devices());
    return DeviceName.parse(device)
        .or(() -> DeviceName.parseLocal(device))
        .filter(name -> "GPU".equals(name.type()))
        .isPresent();
  }

  private static void sendIn(Use operand) {
    Value value = operand.value();
    String kind = value.isResource() ? VARIABLE_TO_DEVICE : TO_DEVICE;
    if (!value.type().isControl() && !value.owner().is(kind)) {
      operand.set(transfer(kind, value, Builder.before(operand.user()), operand.user()));
    }
  }

  private static void bringBack(Value result, Builder after) {
    List<Use> onHost = result.uses().stream().filter(use -> !use.user().is(FROM_DEVICE)).toList();
    if (!result.type().isControl() && !onHost.isEmpty()) {
      Value copy = transfer(FROM_DEVICE, result, after, result.owner());
      onHost.forEach(use -> use.set(copy));
    }
  }

  private static Value transfer(String kind, Value value, Builder place, Op launch) {
    return place.op(kind, value).at(launch.location()).value(value.type());
  }
}
