package dev.settle.dataflow;

import dev.settle.graph.Op;
import java.util.Arrays;
import java.util.BitSet;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * The ops of an {@link Index}, in flat arrays. A <em>site</em> is an op in one calling context. Its
 * <em>ports</em> are the nodes of its operands, followed by those of its outputs.
 */
final class Sites {
  private Op[] ops;
  private int[] gates;

  /** Two for each site: its first operand's port, and its first output's. */
  private int[] bounds;

  /** The node at each port, with its bits inverted if a flow edge carries it. */
  private int[] ports;

  private final BitSet branches = new BitSet();
  private final BitSet withFlow = new BitSet();
  private final IntArrayList withManyOperands = new IntArrayList();
  private int count;
  private int portCount;

  Sites(int expected) {
    ops = new Op[expected];
    gates = new int[expected];
    bounds = new int[2 * expected + 1];
    ports = new int[3 * expected + 1];
  }

  /** Starts a site, whose operands and then outputs must be added next. */
  int add(Op op, int gate) {
    if (count == ops.length) {
      ops = Arrays.copyOf(ops, 2 * count);
      gates = Arrays.copyOf(gates, 2 * count);
      bounds = Arrays.copyOf(bounds, 4 * count + 1);
    }
    ops[count] = op;
    gates[count] = gate;
    bounds[2 * count + 1] = portCount + op.operandCount();
    bounds[2 * count + 2] = portCount;
    if (op.operandCount() > Terms.WIDE) {
      withManyOperands.add(count);
    }
    return count++;
  }

  void addPort(int node) {
    if (portCount == ports.length) {
      ports = Arrays.copyOf(ports, 2 * portCount);
    }
    ports[portCount++] = node;
    bounds[2 * count] = portCount;
  }

  void setCarried(int port, boolean carried) {
    ports[port] = carried ? ~node(port) : node(port);
  }

  void setGate(int site, int gate) {
    gates[site] = gate;
  }

  void setBranch(int site) {
    branches.set(site);
  }

  void setHasFlow(int site) {
    withFlow.set(site);
  }

  /** Returns whether the op declares an edge, or an edge starts from it. */
  boolean hasFlow(int site) {
    return withFlow.get(site);
  }

  /** Returns a new set of the sites that {@link #hasFlow}. */
  BitSet withFlow() {
    return (BitSet) withFlow.clone();
  }

  /** Returns the sites that have enough operands to be wide. */
  IntList withManyOperands() {
    return withManyOperands;
  }

  int count() {
    return count;
  }

  Op op(int site) {
    return ops[site];
  }

  int gate(int site) {
    return gates[site];
  }

  boolean isBranch(int site) {
    return branches.get(site);
  }

  int node(int port) {
    int node = ports[port];
    return node < 0 ? ~node : node;
  }

  boolean isCarried(int port) {
    return ports[port] < 0;
  }

  /** Returns the first of the ports that a transfer function reads when it runs in a direction. */
  int firstRead(int site, Direction direction) {
    return bounds[2 * site + (direction == Direction.FORWARD ? 0 : 1)];
  }

  /** Returns the port after the last that it reads. */
  int endOfReads(int site, Direction direction) {
    return bounds[2 * site + (direction == Direction.FORWARD ? 1 : 2)];
  }

  int operandPort(int site, int operand) {
    return bounds[2 * site] + operand;
  }

  int outputPort(int site, int output) {
    return bounds[2 * site + 1] + output;
  }
}
