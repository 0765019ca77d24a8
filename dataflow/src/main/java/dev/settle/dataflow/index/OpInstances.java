package dev.settle.dataflow.index;

import dev.settle.dataflow.Direction;
import dev.settle.graph.Op;
import java.util.Arrays;
import java.util.BitSet;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The ops of an {@link Index}, in flat arrays. An <em>instance</em> is an op in one calling
 * context. Its <em>ports</em> are the nodes of its operands, followed by those of its outputs.
 */
public final class OpInstances {
  private Op[] ops;
  private int[] points;

  /** Two for each instance: its first operand's port, and its first output's. */
  private int[] bounds;

  /** The node at each port, with its bits inverted if a flow edge carries it. */
  private int[] ports;

  /** The node that each port reads, plus one, where that is a sigma node. Most graphs have none. */
  private int @Nullable [] sigmas;

  private final BitSet branches = new BitSet();
  private final BitSet withFlow = new BitSet();
  private final IntArrayList withManyOperands = new IntArrayList();
  private int count;
  private int portCount;

  OpInstances(int expected) {
    ops = new Op[expected];
    points = new int[expected];
    bounds = new int[2 * expected + 1];
    ports = new int[3 * expected + 1];
  }

  /** Starts an instance, whose operands and then outputs must be added next. */
  int add(Op op, int point) {
    if (count == ops.length) {
      ops = Arrays.copyOf(ops, 2 * count);
      points = Arrays.copyOf(points, 2 * count);
      bounds = Arrays.copyOf(bounds, 4 * count + 1);
    }
    ops[count] = op;
    points[count] = point;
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

  void setNode(int port, int node) {
    ports[port] = isCarried(port) ? ~node : node;
  }

  /** Call this once all ports are added. */
  void setReadNode(int port, int node) {
    if (node != node(port)) {
      sigmas = sigmas == null ? new int[portCount] : sigmas;
      sigmas[port] = node + 1;
    }
  }

  void setPoint(int instance, int point) {
    points[instance] = point;
  }

  void setBranch(int instance) {
    branches.set(instance);
  }

  void setHasFlow(int instance) {
    withFlow.set(instance);
  }

  /** Returns whether the op declares an edge, or an edge starts from it. */
  public boolean hasFlow(int instance) {
    return withFlow.get(instance);
  }

  /** Returns a new set of the instances that {@link #hasFlow}. */
  public BitSet withFlow() {
    return (BitSet) withFlow.clone();
  }

  /** Returns the instances that have enough operands to be wide. */
  IntList withManyOperands() {
    return withManyOperands;
  }

  public int count() {
    return count;
  }

  public Op op(int instance) {
    return ops[instance];
  }

  public int point(int instance) {
    return points[instance];
  }

  public boolean isBranch(int instance) {
    return branches.get(instance);
  }

  public int node(int port) {
    int node = ports[port];
    return node < 0 ? ~node : node;
  }

  /** Returns the node whose fact is read at a port: the value's own, or a sigma node for it. */
  public int readNode(int port) {
    int[] read = sigmas;
    return read == null || port >= read.length || read[port] == 0 ? node(port) : read[port] - 1;
  }

  /** Returns whether a guard may narrow one of an instance's operands. */
  public boolean readsSigma(int instance) {
    for (int port = operandPort(instance, 0); port < outputPort(instance, 0); port++) {
      if (readNode(port) != node(port)) {
        return true;
      }
    }
    return false;
  }

  public boolean isCarried(int port) {
    return ports[port] < 0;
  }

  /** Returns the first of the ports that a transfer function reads when it runs in a direction. */
  int firstRead(int instance, Direction direction) {
    return bounds[2 * instance + (direction == Direction.BACKWARD ? 1 : 0)];
  }

  /** Returns the port after the last that it reads. */
  public int endOfReads(int instance, Direction direction) {
    return bounds[2 * instance + (direction == Direction.FORWARD ? 1 : 2)];
  }

  public int operandPort(int instance, int operand) {
    return bounds[2 * instance] + operand;
  }

  public int outputPort(int instance, int output) {
    return bounds[2 * instance + 1] + output;
  }
}
