package dev.settle.passes.builtin;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Inputs;
import dev.settle.dataflow.Link;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Text;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.device.DeviceName;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;

/**
 * Carries TPU devices forward through the ops of a graph that only hand a value on. A fact is one
 * TPU, or top for none. Since facts start at bottom, a back edge agrees until shown otherwise.
 */
final class TpuDevicePropagation implements Pass {
  private static final String SWITCH = "tf_executor.Switch";
  private static final String SOURCE = "tf_executor.NextIteration.Source";
  private static final Set<String> GRAPH_CARRIERS =
      Set.of("tf_executor.Enter", "tf_executor.Exit", "tf_executor.Merge", SWITCH, SOURCE);
  private static final Set<String> ISLAND_CARRIERS =
      Set.of(TfOps.IDENTITY, "tf.IdentityN", "tf.Shape");

  private static final Lattice<Flat<String>> FLAT = Lattices.flat();
  private static final Analysis<Flat<String>> TPU =
      Analysis.forward("tpu", FLAT, (op, result, in) -> onResults(op, agreed(op, in)))
          .along(TpuDevicePropagation::carry)
          .boundary(place -> tpu(place.attributes().text(Func.DEVICE).orElse("")));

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
    Solution solution = context.solve(new Solver().withinFunctions(), TPU);
    for (Func function : context.functions()) {
      Optional<Op> graph = TfOps.wrapped(function.op()).filter(op -> op.is(TfOps.GRAPH));
      if (graph.isPresent() && function.op().region(0).blocks().size() == 1) {
        for (Op op : graph.get().region(0).entry()) {
          place(op.is(TfOps.ISLAND) ? TfOps.wrapped(op).orElse(op) : op, solution);
        }
        placeResults(function, graph.get().results(), solution);
      }
    }
  }

  private static void place(Op op, Solution solution) {
    if (op.resultCount() > 0 && TfOps.nonEmptyDevice(op).isEmpty() && !op.is(TfOps.ISLAND)) {
      List<Op> ends = op.is(SOURCE) ? List.of(op, sink(op)) : List.of(op);
      Optional<String> device = solution.get(TPU, op.result(0)).value();
      device.ifPresent(name -> ends.forEach(end -> end.setDevice(name)));
    }
  }

  private static void placeResults(Func function, List<Value> results, Solution solution) {
    Map<Integer, Text> devices = new HashMap<>();
    for (Value result : results) {
      int index = result.index();
      if (function.resultAttributes(index).text(Func.DEVICE).orElse("").isEmpty()) {
        solution.get(TPU, result).value().ifPresent(name -> devices.put(index, Text.of(name)));
      }
    }
    function.setResultAttributes(Func.DEVICE, devices);
  }

  /** Returns the fact of an op's results, given the one on which its operands agree. */
  private static Flat<String> onResults(Op op, Flat<String> operands) {
    boolean isWrapped =
        op.parent().filter(holder -> holder.is(TfOps.ISLAND)).flatMap(TfOps::wrapped).isPresent();
    Set<String> carriers = isWrapped ? ISLAND_CARRIERS : GRAPH_CARRIERS;
    boolean carries = carriers.contains(op.name()) && !isTornFromItsSink(op);
    if (!carries && !isWrapped) {
      return Flat.top();
    }
    Flat<String> inherited = carries ? operands : Flat.top();
    return TfOps.nonEmptyDevice(op).map(TpuDevicePropagation::tpu).orElse(inherited);
  }

  /** Unlike {@link Inputs#joined}, this counts the operands that a merge's edge carries. */
  private static Flat<String> agreed(Op op, Inputs<Flat<String>> in) {
    if (!op.is("tf_executor.Merge")) {
      return in.joined();
    }
    Flat<String> all = Flat.bottom();
    for (int i = 0; i < in.size(); i++) {
      all = FLAT.join(all, in.get(i));
    }
    return all;
  }

  private static Flat<String> carry(
      Link link, Flat<String> fact, Function<Value, Flat<String>> tested) {
    Op op = link.target().owner();
    if (op.is(TfOps.GRAPH) || (op.is(TfOps.ISLAND) && TfOps.wrapped(op).isPresent())) {
      return fact;
    }
    boolean predicateCounts = op.is(SWITCH) && !op.operand(1).owner().is("tf_executor.LoopCond");
    return onResults(op, predicateCounts ? FLAT.join(fact, tested.apply(op.operand(1))) : fact);
  }

  private static boolean isTornFromItsSink(Op op) {
    return op.is(SOURCE) && !op.device().equals(sink(op).device());
  }

  private static Op sink(Op source) {
    return source.result(1).uses().stream().map(Use::user).findFirst().orElse(source);
  }

  private static Flat<String> tpu(String device) {
    boolean isTpu = DeviceName.parse(device).filter(name -> "TPU".equals(name.type())).isPresent();
    return isTpu ? Flat.of(device) : Flat.top();
  }
}
