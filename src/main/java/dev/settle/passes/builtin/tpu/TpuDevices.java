package dev.settle.passes.builtin.tpu;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Inputs;
import dev.settle.dataflow.Link;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.tensorflow.TfDialect;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.device.DeviceName;
import dev.settle.passes.PassContext;
import dev.settle.passes.builtin.support.TfOps;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * The TPU that each value of a graph is on. A fact is one TPU, or top for none. Since facts start
 * at bottom, a back edge agrees until shown otherwise.
 */
final class TpuDevices {
  private static final String SWITCH = "tf_executor.Switch";
  static final String SOURCE = "tf_executor.NextIteration.Source";
  private static final Set<String> GRAPH_CARRIERS =
      Set.of("tf_executor.Enter", "tf_executor.Exit", "tf_executor.Merge", SWITCH, SOURCE);
  private static final Set<String> ISLAND_CARRIERS =
      Set.of(TfOps.IDENTITY, "tf.IdentityN", "tf.Shape");

  private static final Lattice<Flat<String>> FLAT = Lattices.flat();

  /** The ids of the islands that wrap one op, and of those ops. */
  private final BitSet wrapping = new BitSet();

  private final BitSet wrapped = new BitSet();

  private final Map<String, Flat<String>> byDevice = new ConcurrentHashMap<>();

  final Analysis<Flat<String>> analysis =
      Analysis.forward("tpu", FLAT, (op, result, in) -> onResults(op, agreed(op, in)))
          .along(this::carry)
          .boundary(place -> tpu(place.attributes().text(TfDialect.DEVICE).orElse("")));
  private final Solution solution;

  TpuDevices(PassContext context) {
    for (Op island : context.walk(TfOps.ISLAND)) {
      Optional<Op> inner = TfOps.wrapped(island);
      if (inner.isPresent()) {
        wrapping.set(island.id());
        wrapped.set(inner.get().id());
      }
    }
    solution = context.solve(new Solver().withinFunctions(), analysis);
  }

  /** Returns the name of the value's TPU, if it is on one. */
  Optional<String> of(Value value) {
    return solution.get(analysis, value).value();
  }

  /** Returns the fact of an op's results, given the one on which its operands agree. */
  private Flat<String> onResults(Op op, Flat<String> operands) {
    boolean isWrapped = wrapped.get(op.id());
    Set<String> carriers = isWrapped ? ISLAND_CARRIERS : GRAPH_CARRIERS;
    boolean carries = carriers.contains(op.name()) && !isTornFromItsSink(op);
    if (!carries && !isWrapped) {
      return Flat.top();
    }
    Flat<String> inherited = carries ? operands : Flat.top();
    String device = op.device().orElse("");
    return device.isEmpty() ? inherited : tpu(device);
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

  private Flat<String> carry(Link link, Flat<String> fact, Function<Value, Flat<String>> tested) {
    Op op = link.target().owner();
    if (op.is(TfOps.GRAPH) || wrapping.get(op.id())) {
      return fact;
    }
    boolean predicateCounts = op.is(SWITCH) && !op.operand(1).owner().is("tf_executor.LoopCond");
    return onResults(op, predicateCounts ? FLAT.join(fact, tested.apply(op.operand(1))) : fact);
  }

  private static boolean isTornFromItsSink(Op op) {
    return op.is(SOURCE) && !op.device().equals(sink(op).device());
  }

  /** Returns the other end of the back edge that starts at {@code source}. */
  static Op sink(Op source) {
    List<Use> uses = source.result(1).uses();
    return uses.isEmpty() ? source : uses.get(0).user();
  }

  private Flat<String> tpu(String device) {
    return byDevice.computeIfAbsent(device, TpuDevices::parse);
  }

  private static Flat<String> parse(String device) {
    boolean isTpu = DeviceName.parse(device).filter(name -> "TPU".equals(name.type())).isPresent();
    return isTpu ? Flat.of(device) : Flat.top();
  }
}
