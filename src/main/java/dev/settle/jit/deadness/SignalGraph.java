package dev.settle.jit.deadness;

import dev.settle.graph.algo.IntGraph;
import java.util.List;
import java.util.function.IntFunction;

/**
 * A graph as deadness sees it. Each arm of a switch is a node of its own, with the inputs of that
 * switch. So all outputs of a node are alive together, and an edge needs no port.
 *
 * @param inputs the nodes that each waits for, in the order of its edges. A merge has only its data
 *     inputs here, since it runs whether or not its control inputs are alive.
 */
record SignalGraph(List<Role> roles, IntGraph inputs, IntFunction<String> names) {
  int size() {
    return roles.size();
  }

  Role role(int node) {
    return roles.get(node);
  }

  boolean isBackEdge(int source, int target) {
    return role(target) == Role.Simple.MERGE && role(source) == Role.Simple.NEXT_ITERATION;
  }

  /** Returns whether a node is a merge with a back edge. */
  boolean isLoopHead(int node) {
    if (role(node) != Role.Simple.MERGE) {
      return false;
    }
    for (int edge = inputs.start(node); edge < inputs.end(node); edge++) {
      if (isBackEdge(inputs.neighbour(edge), node)) {
        return true;
      }
    }
    return false;
  }
}
