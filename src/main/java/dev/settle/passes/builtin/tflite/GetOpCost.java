package dev.settle.passes.builtin.tflite;

import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;
import dev.settle.passes.PassOption;
import java.util.List;

/** Gives each real op that has a device its cost there. */
final class GetOpCost implements Pass {
  @Override
  public String name() {
    return "tfl-get-op-cost";
  }

  @Override
  public String description() {
    return "Writes each annotated op's cost on its device as tac.cost.";
  }

  @Override
  public Scope scope() {
    return Scope.FUNCTION;
  }

  @Override
  public List<PassOption<?>> options() {
    return List.of(Hardware.FILE);
  }

  @Override
  public void run(PassContext context) {
    Hardware hardware = Hardware.of(context);
    for (Func function : context.functions()) {
      for (Op op : Tac.realOps(function.op())) {
        Tac.device(op)
            .ifPresent(name -> ComputeCost.write(op, List.of(op), name, hardware, context));
      }
    }
  }
}
