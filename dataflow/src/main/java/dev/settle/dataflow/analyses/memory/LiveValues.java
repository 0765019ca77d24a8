package dev.settle.dataflow.analyses.memory;

import dev.settle.dataflow.DenseAnalysis;
import dev.settle.dataflow.DenseInputs;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Flow;
import dev.settle.graph.flow.FlowEdge.Carry;
import dev.settle.graph.flow.FlowEdge.Jump;
import dev.settle.graph.flow.FlowGraph;
import dev.settle.graph.handle.Handles;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.Subset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Buffer liveness: which tensors and memrefs a function may still use. */
public final class LiveValues {
  /** The tensors, tuples and memrefs that are live at each point of the function that has them. */
  public static final DenseAnalysis<Subset<Value>> ANALYSIS =
      DenseAnalysis.backward("live-values", Lattices.<Value>powerset(), LiveValues::beforeOp)
          .along(LiveValues::beforeJump)
          .boundary(unseen -> Subset.empty())
          .withinFunctions()
          .inOneOrder();

  private LiveValues() {}

  private static Subset<Value> beforeOp(Op op, Subset<Value> after, DenseInputs at) {
    Subset<Value> live = after.minus(held(op.results()));
    // An operand that a region takes over is live only up to that jump. The rest last the whole op.
    Set<Use> takenOver = at.runsCode() ? takenOver(op) : Set.of();
    for (Use operand : op.inputs()) {
      if (holdsMemory(operand.value()) && !takenOver.contains(operand)) {
        live = live.with(operand.value());
      }
    }
    return live;
  }

  private static Subset<Value> beforeJump(Jump jump, Subset<Value> after) {
    Subset<Value> defined = held(jump.block().map(Block::arguments).orElse(List.of()));
    return after.minus(defined).union(held(jump.carries().stream().map(Carry::source).toList()));
  }

  private static Set<Use> takenOver(Op op) {
    return copies(op).stream().flatMap(carry -> carry.use().stream()).collect(Collectors.toSet());
  }

  /** Returns what an op's flow hands on whole, which a reduction does not. */
  static List<Carry> copies(Op op) {
    Flow.Declared flow = FlowGraph.of(op.graph()).declaredBy(op).orElse(null);
    if (flow == null) {
      return List.of();
    }
    List<Carry> copies = new ArrayList<>();
    for (Carry carry : flow.carries()) {
      if (!flow.derived().contains(carry.target())
          && carry.source().type().equals(carry.target().type())) {
        copies.add(carry);
      }
    }
    return copies;
  }

  static Subset<Value> held(List<Value> values) {
    Subset<Value> held = Subset.empty();
    for (Value value : values) {
      if (holdsMemory(value)) {
        held = held.with(value);
      }
    }
    return held;
  }

  static boolean holdsMemory(Value value) {
    if (value.type() instanceof Type.Named named) {
      return Stream.of("memref<", "tensor<", "tuple<").anyMatch(named.text()::startsWith);
    }
    return value.type() instanceof Type.Tensor && !Handles.isHandle(value);
  }
}
