package dev.settle.passes.builtin.transfers;

import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;
import dev.settle.passes.builtin.support.TfOps;
import java.util.HashMap;
import java.util.Map;

/** Makes each constant where it is used, so that it is never copied between devices. */
final class ConstantOpDeviceAssignment implements Pass {
  @Override
  public String name() {
    return "constant-op-device-assignment";
  }

  @Override
  public String description() {
    return "Gives each device that uses a tf.Const with no device its own copy.";
  }

  @Override
  public void run(PassContext context) {
    for (Op constant : context.walk(TfOps.CONST)) {
      if (constant.device().isEmpty() && constant.resultCount() == 1) {
        distribute(constant);
      }
    }
  }

  private static void distribute(Op constant) {
    Map<String, Value> copies = new HashMap<>();
    for (Use use : constant.result(0).uses()) {
      use.user()
          .device()
          .ifPresent(device -> use.set(copies.computeIfAbsent(device, on -> copy(constant, on))));
    }
    if (!constant.result(0).hasUses()) {
      constant.erase();
    }
  }

  private static Value copy(Op constant, String device) {
    Op copy = Builder.before(constant).copy(constant);
    copy.setDevice(device);
    return copy.result(0);
  }
}
