package dev.settle.passes;

import dev.settle.dataflow.Solution;
import dev.settle.dataflow.analyses.DeviceAnalyses;
import dev.settle.graph.Op;
import dev.settle.lattice.device.DeviceSet;
import java.util.List;

/** The example of a user's pass in the manual. */
public final class PlaceOnOperands implements Pass {
  private static final PassOption<String> KIND =
      PassOption.text("op", "tf.Identity", "The kind of op to place.");

  @Override
  public String name() {
    return "place-on-operands";
  }

  @Override
  public String description() {
    return "Puts each op that has no device where its operands are.";
  }

  @Override
  public List<PassOption<?>> options() {
    return List.of(KIND);
  }

  @Override
  public void run(PassContext context) {
    Solution solution = context.solve(DeviceAnalyses.LOCATION);
    for (Op op : context.walk(context.option(KIND))) {
      if (op.devices().isEmpty() && op.resultCount() > 0) {
        DeviceSet devices = solution.get(DeviceAnalyses.LOCATION, op.result(0));
        if (devices.size() > 1) {
          throw PassException.about(op, "has operands on several devices");
        }
        context.graph().deviceNames().names(devices).each(op::setDevice);
      }
    }
  }
}
