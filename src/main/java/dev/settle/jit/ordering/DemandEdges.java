package dev.settle.jit.ordering;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Region;
import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import dev.settle.placer.kernels.XlaOpTraits;
import java.util.List;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;

/**
 * The edges along which the demand for a constant travels. An op is one node with all its results.
 * A constant input, an argument and a result that only hands a value on have nodes of their own.
 *
 * <p>These are not the edges of the flow graph, since XLA does not follow values. It takes a call
 * or a {@code Switch} as one op, and stops at a back edge.
 */
final class DemandEdges {
  private final XlaOps xla = new XlaOps();
  private final LoopInvariants invariants = new LoopInvariants();
  private final IntObjectHashMap<String> constantInputs = new IntObjectHashMap<>();
  private final Dependencies.Builder edges;

  /** The node of each value that has its own, by the value's id. Node 0 is an op, so 0 is none. */
  private final int[] valueNodes;

  DemandEdges(OpGraph graph) {
    List<Op> ops = graph.ops();
    edges = new Dependencies.Builder(ops);
    valueNodes = new int[graph.valueIdBound()];
    ops.forEach(this::add);
  }

  Dependencies build() {
    return edges.build();
  }

  boolean hasConstantInputs() {
    return constantInputs.notEmpty();
  }

  boolean isConstantInput(int node) {
    return constantInputs.containsKey(node);
  }

  String inputName(int node) {
    return constantInputs.get(node);
  }

  private void add(Op op) {
    XlaOpTraits traits = xla.traits(op);
    if (traits.isMetadata() || XlaOps.isNextIteration(op)) {
      return;
    }
    int operands = XlaOps.dataOperands(op);
    boolean handsOn = LoopInvariants.handsOn(op);
    for (int i = 0; i < operands; i++) {
      boolean isHandedOn = handsOn && i < op.resultCount();
      edges.addEdge(isHandedOn ? node(op.result(i)) : edges.node(op), node(op.operand(i)));
    }
    if (!traits.constantInputs().isEmpty()) {
      addConstantInputs(op, traits.constantInputs());
    }
    if (LoopInvariants.isLoop(op)) {
      addLoop(op, operands);
    } else if (!op.regions().isEmpty()) {
      addYields(op);
    } else if (!op.attributes().symbols().isEmpty()) {
      addCallees(op, operands);
    }
  }

  private void addConstantInputs(Op op, List<String> constant) {
    List<String> names = XlaOps.inputNames(op);
    for (int i = 0; i < names.size(); i++) {
      if (constant.contains(names.get(i))) {
        int input = edges.addNode(op);
        constantInputs.put(input, names.get(i));
        edges.addEdge(input, node(op.operand(i)));
      }
    }
  }

  /** XLA does not look into a function that is called by its name, as a LegacyCall's is. */
  private void addCallees(Op op, int operands) {
    int first =
        switch (op.name()) {
          case "tf.If", "tf.StatelessIf", "tf.Case", "tf.StatelessCase" -> 1;
          case "tf.LegacyCall" -> operands;
          default -> op.has(Trait.CALL) ? 0 : operands;
        };
    for (Attribute.Symbol symbol : op.attributes().symbols()) {
      List<Value> arguments =
          Func.resolve(op, symbol).filter(Func::hasBody).map(Func::arguments).orElse(List.of());
      for (int i = 0; i < arguments.size() && first + i < operands; i++) {
        addArgument(arguments.get(i), op, first + i);
      }
    }
  }

  private void addLoop(Op loop, int operands) {
    for (Block block : LoopInvariants.conditionAndBody(loop)) {
      for (int i = 0; i < Math.min(operands, block.arguments().size()); i++) {
        if (invariants.isUnchanged(loop, i)) {
          addArgument(block.argument(i), loop, i);
        }
      }
    }
  }

  /** The node between the two lets a path name the caller, which need not be constant itself. */
  private void addArgument(Value argument, Op caller, int operand) {
    int passed = edges.addNode(caller);
    edges.addEdge(node(argument), passed);
    edges.addEdge(passed, node(caller.operand(operand)));
  }

  /** The results of an island, or of any other op with regions, are what those yield. */
  private void addYields(Op op) {
    for (Value result : op.results()) {
      if (!XlaOps.isWrapper(op)) {
        edges.addEdge(node(result), edges.node(op));
      }
      for (Region region : op.regions()) {
        for (Op exit : region.exits()) {
          if (result.index() < XlaOps.dataOperands(exit)) {
            edges.addEdge(node(result), node(exit.operand(result.index())));
          }
        }
      }
    }
  }

  private int node(Value value) {
    Op owner = value.owner();
    if (value instanceof Value.Result
        && owner.regions().isEmpty()
        && !LoopInvariants.handsOn(owner)) {
      return edges.node(owner);
    }
    if (valueNodes[value.id()] == 0) {
      valueNodes[value.id()] = edges.addNode(owner);
    }
    return valueNodes[value.id()];
  }
}
