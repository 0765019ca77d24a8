package dev.settle.dataflow;

import dev.settle.graph.algo.IntGraph;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;

/** Watches the heads that are close to the budget, and explains the first that spends it. */
final class Divergence {
  static final int FACTS_SHOWN = 3;
  private static final int NODES_SHOWN = 12;

  private final Schedule schedule;
  private final List<Equations<?>> systems;

  /** For each system, the latest facts of each node. */
  private final List<IntObjectHashMap<Set<String>>> histories = new ArrayList<>();

  Divergence(Schedule schedule, List<Equations<?>> systems) {
    this.schedule = schedule;
    this.systems = systems;
  }

  void observe(int node) {
    for (int i = 0; i < systems.size(); i++) {
      if (i == histories.size()) {
        histories.add(new IntObjectHashMap<>());
      }
      Set<String> facts = histories.get(i).getIfAbsentPut(node, LinkedHashSet::new);
      if (node < systems.get(i).size()) {
        facts.add(systems.get(i).printFact(node));
      }
    }
  }

  SolverException report(int head, int budget) {
    observe(head);
    int guilty = 0;
    for (int i = 1; i < systems.size(); i++) {
      if (histories.get(i).get(head).size() >= histories.get(guilty).get(head).size()) {
        guilty = i;
      }
    }
    Equations<?> system = systems.get(guilty);
    String message =
        """
        %s does not converge: the fact of %s changed more than %d times.
        Its last facts:
          %s
        The cycle:
          %s
        Give the lattice a widening, or raise the solver's budget if the facts are finite."""
            .formatted(
                system.name,
                system.describe(head),
                budget,
                String.join("\n  ", histories.get(guilty).get(head)),
                String.join("\n  ", describeCycle(system, head)));
    return new SolverException(SolverException.Kind.NOT_CONVERGING, message);
  }

  private List<String> describeCycle(Equations<?> system, int head) {
    IntArrayList cycle =
        shortestCycle(schedule.position(head))
            .collectInt(schedule::node, new IntArrayList())
            .select(node -> node < system.size());
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < Math.min(cycle.size(), NODES_SHOWN); i++) {
      lines.add(system.describe(cycle.get(i)) + ": " + system.printFact(cycle.get(i)));
    }
    if (cycle.size() > NODES_SHOWN) {
      lines.add("and " + (cycle.size() - NODES_SHOWN) + " more");
    }
    return lines;
  }

  /** Takes and returns positions. */
  private IntArrayList shortestCycle(int head) {
    IntGraph readers = schedule.readers();
    IntIntHashMap cameFrom = new IntIntHashMap();
    IntArrayList queue = IntArrayList.newListWith(head);
    for (int i = 0; i < queue.size() && !cameFrom.containsKey(head); i++) {
      int node = queue.get(i);
      for (int edge = readers.start(node); edge < readers.end(node); edge++) {
        int reader = readers.neighbour(edge);
        if (!cameFrom.containsKey(reader)) {
          cameFrom.put(reader, node);
          queue.add(reader);
        }
      }
    }
    IntArrayList cycle = new IntArrayList();
    for (int node = cameFrom.getIfAbsent(head, head); node != head; node = cameFrom.get(node)) {
      cycle.add(node);
    }
    return cycle.with(head).reverseThis();
  }
}
