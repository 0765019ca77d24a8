package dev.settle.dataflow.engine;

import dev.settle.dataflow.SolverException;
import dev.settle.graph.algo.IntGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;

/** Watches the heads that are close to the budget, and explains the first that spends it. */
final class Divergence {
  private static final int FACTS_SHOWN = 4;
  private static final int NODES_SHOWN = 12;

  private final EquationSystem system;
  private final Schedule schedule;
  private final int budget;
  private final Map<Integer, Set<String>> lastFacts = new HashMap<>();

  Divergence(EquationSystem system, Schedule schedule, int budget) {
    this.system = system;
    this.schedule = schedule;
    this.budget = budget;
  }

  /** Notes that a head has now changed so many times, and ends the solve if that is too many. */
  void noteChange(int head, int changes) {
    if (changes - 1 > budget - FACTS_SHOWN) {
      String fact = system.analysis(head).printFact(system.node(head));
      lastFacts.computeIfAbsent(head, unused -> new LinkedHashSet<>()).add(fact);
    }
    if (changes > budget) {
      throw report(head);
    }
  }

  private SolverException report(int head) {
    Equations<?> analysis = system.analysis(head);
    String message =
        """
        %s does not converge: the fact of %s changed more than %d times.
        Its last facts:
          %s
        The cycle:
          %s
        Give the lattice a widening, or raise the solver's budget if the facts are finite."""
            .formatted(
                analysis.name(),
                analysis.describe(system.node(head)),
                budget,
                String.join("\n  ", lastFacts.getOrDefault(head, Set.of())),
                String.join("\n  ", describeCycle(analysis, head)));
    return new SolverException(SolverException.Kind.NOT_CONVERGING, message);
  }

  private List<String> describeCycle(Equations<?> analysis, int head) {
    IntArrayList cycle =
        shortestCycle(schedule.position(head))
            .collectInt(schedule::variable, new IntArrayList())
            .select(variable -> system.analysis(variable) == analysis);
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < Math.min(cycle.size(), NODES_SHOWN); i++) {
      int node = system.node(cycle.get(i));
      lines.add(analysis.describe(node) + ": " + analysis.printFact(node));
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
