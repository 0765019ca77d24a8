package dev.settle.placer.workgraph;

import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Node;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Where the inputs of a body's nodes come from, read once into arrays. The operands of all nodes
 * are numbered in one sequence, and the results of a function follow as those of one more node.
 */
public final class Operands {
  /** The source of an input that the file does not have. */
  public static final int MISSING = -1;

  /** The source of an argument of the function, whose position is then the port. */
  public static final int ARGUMENT = -2;

  private final int[] starts;
  private final IntArrayList sources;
  private final IntArrayList ports;
  private boolean isSorted = true;

  public Operands(Body body) {
    List<Node> nodes = body.nodes();
    starts = new int[nodes.size() + 2];
    sources = new IntArrayList(2 * nodes.size());
    ports = new IntArrayList(2 * nodes.size());
    for (Node node : nodes) {
      addInputs(node);
    }
    for (Value result : body.isMain() ? List.<Value>of() : body.results()) {
      add(result.definingOp().flatMap(Node::find).map(Node::index).orElse(MISSING), result);
    }
    starts[nodes.size() + 1] = sources.size();
  }

  private void addInputs(Node node) {
    Op op = node.op();
    isSorted &= !node.type().endsWith("NextIteration");
    for (int operand = 0; operand < op.operandCount(); operand++) {
      add(node.sourceIndex(operand), op.operand(operand));
      isSorted &= sources.getLast() < node.index();
    }
    starts[node.index() + 1] = sources.size();
  }

  private void add(int source, Value value) {
    int elsewhere = value instanceof Value.Argument ? ARGUMENT : MISSING;
    sources.add(source >= 0 ? source : elsewhere);
    ports.add(value.type().isControl() ? WorkGraph.CONTROL : value.index());
  }

  /** Returns whether there is no loop, and each node comes after its sources in the file. */
  public boolean isSorted() {
    return isSorted;
  }

  public int count() {
    return sources.size();
  }

  /** Returns the number of the first operand of the node at that index. */
  public int start(int index) {
    return starts[index];
  }

  /** Returns the number after that of the node's last operand. */
  public int end(int index) {
    return starts[index + 1];
  }

  /** Returns the index of the node behind an operand, or a negative number if there is none. */
  public int source(int operand) {
    return sources.get(operand);
  }

  /** Returns the output of the source, or {@link WorkGraph#CONTROL}. */
  public int port(int operand) {
    return ports.get(operand);
  }
}
