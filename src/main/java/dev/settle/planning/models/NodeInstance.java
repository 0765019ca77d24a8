package dev.settle.planning.models;

import dev.settle.graph.Value;
import dev.settle.tensorflow.Node;

/**
 * What a task stands for: a node in one copy of its body, or the start of that node's functions.
 *
 * @param repeats how often it runs in one step of the model
 */
record NodeInstance(BodyInstance copy, Node node, boolean isStart, double repeats) {
  /** Returns the name that {@code place --bodies} gives the node, with a mark for a start. */
  String name() {
    return name("");
  }

  /** Returns the name with a suffix that tells it from that of another task. */
  String name(String suffix) {
    String path = copy.placed.path();
    String name = path.isEmpty() ? node.name() : path + node.name();
    return isStart ? name + suffix + "/(start)" : name + suffix;
  }

  /** Returns whether it only orders other tasks and passes their tensors on. */
  boolean isBoundary() {
    return copy.sites.containsKey(node);
  }

  /** Returns the number of its data outputs. A start hands on the node's inputs. */
  int outputCount() {
    return isStart ? node.inputCount() : node.outputCount();
  }

  Value output(int port) {
    return isStart ? node.op().operand(port) : node.op().result(port);
  }
}
