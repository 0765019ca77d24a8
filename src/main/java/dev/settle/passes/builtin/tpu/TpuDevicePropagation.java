package dev.settle.passes.builtin.tpu;

import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Text;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.tensorflow.TfDialect;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;
import dev.settle.passes.builtin.support.TfOps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Writes the {@link TpuDevices} on the ops of a graph that have no device, and on its results. */
final class TpuDevicePropagation implements Pass {
  @Override
  public String name() {
    return "tf-tpu-device-propagation";
  }

  @Override
  public String description() {
    return "Carries TPU devices forward through a graph's Identity, Shape and control-flow ops.";
  }

  @Override
  public Scope scope() {
    return Scope.FUNCTION;
  }

  @Override
  public OptionalInt priority() {
    return OptionalInt.of(200);
  }

  @Override
  public void run(PassContext context) {
    TpuDevices tpus = new TpuDevices(context);
    for (Func function : context.functions()) {
      Optional<Op> graph = TfOps.wrapped(function.op()).filter(op -> op.is(TfOps.GRAPH));
      if (graph.isPresent() && function.op().region(0).blocks().size() == 1) {
        for (Op op : graph.get().region(0).entry()) {
          place(op.is(TfOps.ISLAND) ? TfOps.wrapped(op).orElse(op) : op, tpus);
        }
        placeResults(function, graph.get().results(), tpus);
      }
    }
  }

  private static void place(Op op, TpuDevices tpus) {
    if (op.resultCount() > 0 && TfOps.nonEmptyDevice(op).isEmpty() && !op.is(TfOps.ISLAND)) {
      List<Op> ends = op.is(TpuDevices.SOURCE) ? List.of(op, TpuDevices.sink(op)) : List.of(op);
      tpus.of(op.result(0)).ifPresent(name -> ends.forEach(end -> end.setDevice(name)));
    }
  }

  private static void placeResults(Func function, List<Value> results, TpuDevices tpus) {
    Map<Integer, Text> devices = new HashMap<>();
    for (Value result : results) {
      int index = result.index();
      if (function.resultAttributes(index).text(TfDialect.DEVICE).orElse("").isEmpty()) {
        tpus.of(result).ifPresent(name -> devices.put(index, Text.of(name)));
      }
    }
    function.setResultAttributes(TfDialect.DEVICE, devices);
  }
}
