package dev.settle.jit.deadness;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;

/** Searches back, breadth first, through the nodes whose predicates mention a condition. */
final class ConditionSearch {
  private final SignalGraph graph;
  private final List<Predicate> predicates;
  private final Predicate condition;
  private final Map<Predicate, Boolean> mentions = new HashMap<>();

  ConditionSearch(SignalGraph graph, List<Predicate> predicates, Predicate condition) {
    this.graph = graph;
    this.predicates = predicates;
    this.condition = condition;
  }

  /** Returns the nodes from the one that brings the condition in, up to {@code target}. */
  int[] pathTo(int target) {
    IntIntHashMap readers = IntIntHashMap.newWithKeysValues(target, target);
    IntArrayList queue = IntArrayList.newListWith(target);
    int origin = target;
    for (int next = 0; next < queue.size(); next++) {
      origin = queue.get(next);
      if (NodeRules.introduces(graph, origin, condition)) {
        break;
      }
      for (int input : graph.inputs().neighbours(origin)) {
        if (!readers.containsKey(input) && mentionsCondition(input)) {
          readers.put(input, origin);
          queue.add(input);
        }
      }
    }
    IntArrayList path = IntArrayList.newListWith(origin);
    while (path.getLast() != target) {
      path.add(readers.get(path.getLast()));
    }
    return path.toArray();
  }

  private boolean mentionsCondition(int node) {
    return mentions.computeIfAbsent(predicates.get(node), whole -> whole.contains(condition));
  }
}
