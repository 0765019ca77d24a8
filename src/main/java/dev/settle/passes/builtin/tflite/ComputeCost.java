package dev.settle.passes.builtin.tflite;

import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;
import dev.settle.passes.PassException;
import dev.settle.passes.PassOption;
import dev.settle.planning.Numbers;
import java.util.List;
import java.util.Optional;

/** Gives each raised function the sum of its ops' costs on its device. */
final class ComputeCost implements Pass {
  @Override
  public String name() {
    return "tfl-compute-cost";
  }

  @Override
  public String description() {
    return "Writes each subgraph's cost on its device as tac.cost.";
  }

  @Override
  public List<PassOption<?>> options() {
    return List.of(Hardware.FILE);
  }

  @Override
  public void run(PassContext context) {
    Hardware hardware = Hardware.of(context);
    for (Func function : context.functions()) {
      Op op = function.op();
      if (Tac.isSubgraph(op)) {
        String device =
            Tac.device(op)
                .orElseThrow(() -> PassException.about(op, "has no '" + Tac.DEVICE + "'"));
        write(op, Tac.realOps(op), device, hardware, context);
      }
    }
  }

  /** Gives {@code holder} the cost of {@code ops} on a device. */
  static void write(Op holder, List<Op> ops, String name, Hardware hardware, PassContext context) {
    Optional<Hardware.Device> device = hardware.device(name);
    if (device.isPresent()) {
      Tac.setCost(holder, ops.stream().mapToDouble(device.get()::cost).sum());
    } else {
      String problem =
          "is on the unknown device '%s', so it costs %s; describe it in hardware=FILE";
      context.warn(holder, problem.formatted(name, Numbers.plain(Hardware.PROHIBITIVE)), List.of());
      Tac.setCost(holder, Hardware.PROHIBITIVE);
    }
  }
}
