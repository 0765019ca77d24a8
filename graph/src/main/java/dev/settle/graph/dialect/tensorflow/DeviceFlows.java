package dev.settle.graph.dialect.tensorflow;

import static dev.settle.graph.flow.Guard.ALWAYS;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Edges;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.flow.OpFlow;
import java.util.Optional;

/** The flow of the calls and regions of {@code tf_device}. */
final class DeviceFlows {
  private DeviceFlows() {}

  static Optional<OpFlow> of(String opName) {
    OpFlow flow =
        switch (opName) {
          case "tf_device.cluster_func", "tf_device.launch_func" -> Flows.call("func");
          case TfDeviceDialect.LAUNCH, "tf_device.cluster" -> Flows.RUN_REGIONS;
          case "tf_device.parallel_execute" -> DeviceFlows::parallelExecute;
          case "tf_device.replicate" -> DeviceFlows::replicate;
          default -> null;
        };
    return Optional.ofNullable(flow);
  }

  /** The regions run in any order, so a path leads from each to every other, around a ring. */
  private static void parallelExecute(Op op, Edges edges) {
    edges.runsInParallel();
    Flows.RUN_REGIONS.describe(op, edges);
    int count = op.regions().size();
    for (int i = 0; count > 1 && i < count; i++) {
      Block next = op.region((i + 1) % count).entry();
      op.region(i).exits().forEach(exit -> edges.enter(exit, next, ALWAYS));
    }
  }

  /** Each replicated argument has {@code n} operands, and each packed one has one. */
  private static void replicate(Op op, Edges edges) {
    edges.runsInParallel();
    int replicas = Math.max(1, (int) op.attributes().integer("n").orElse(1));
    Block body = op.region(0).entry();
    int spare = op.operandCount() - body.arguments().size();
    int replicated = replicas == 1 ? 0 : spare / (replicas - 1);
    Edges.Edge entry = edges.enter(op, body, ALWAYS);
    for (Use operand : op.inputs()) {
      boolean packed = operand.index() >= replicated * replicas;
      entry.carry(
          operand, body.argument(packed ? operand.index() - spare : operand.index() / replicas));
    }
    for (Op exit : op.region(0).exits()) {
      if (replicas > 1) {
        // One replica may run after another.
        edges.enter(exit, body, ALWAYS);
      }
      Edges.Edge back = edges.leave(exit, ALWAYS);
      for (Value result : op.results()) {
        back.carry(exit.input(result.index() / replicas), result);
      }
    }
  }
}
