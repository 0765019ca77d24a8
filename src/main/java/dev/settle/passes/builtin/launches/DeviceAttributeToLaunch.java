package dev.settle.passes.builtin.launches;

import dev.settle.graph.Op;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;
import dev.settle.passes.builtin.support.TfOps;
import java.util.Optional;

/** Turns each op's device into a launch around it. */
final class DeviceAttributeToLaunch implements Pass {
  @Override
  public String name() {
    return "tf-device-attribute-to-launch";
  }

  @Override
  public String description() {
    return "Wraps each tf op that has a device in a tf_device.launch on that device.";
  }

  @Override
  public Scope scope() {
    return Scope.FUNCTION;
  }

  @Override
  public void run(PassContext context) {
    for (Op op : context.walk()) {
      Optional<String> device = TfOps.nonEmptyDevice(op);
      boolean isTerminator = op.next().isEmpty();
      if (TfOps.isTf(op) && device.isPresent() && !isTerminator) {
        op.removeAttribute(Op.DEVICE);
        TfOps.wrapInLaunch(op, device.get());
      }
    }
  }
}
