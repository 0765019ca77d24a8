package dev.settle.passes.builtin.tflite;

import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;
import dev.settle.passes.PassOption;
import java.util.List;
import java.util.Map;

/** Gives each real {@code tfl} op the first listed device that supports it. */
final class TargetAnnotation implements Pass {
  @Override
  public String name() {
    return "tfl-target-annotation";
  }

  @Override
  public String description() {
    return "Gives each tfl op its inference type, and the first listed device that supports it.";
  }

  @Override
  public Scope scope() {
    return Scope.FUNCTION;
  }

  @Override
  public List<PassOption<?>> options() {
    return List.of(Hardware.DEVICE_SPECS, Hardware.FILE);
  }

  @Override
  public void run(PassContext context) {
    Map<String, Hardware.Device> devices = Hardware.of(context).listed(context);
    for (Func function : context.functions()) {
      if (Tac.isSubgraph(function.op())) {
        continue;
      }
      for (Op op : Tac.realOps(function.op())) {
        if (op.name().startsWith("tfl.") && !op.attributes().has(Tac.SKIP)) {
          new Target(firstToSupport(op, devices), InferenceType.of(op)).mark(op);
        }
      }
    }
  }

  private static String firstToSupport(Op op, Map<String, Hardware.Device> devices) {
    return devices.entrySet().stream()
        .filter(device -> device.getValue().supports(op))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(Tac.HOST);
  }
}
