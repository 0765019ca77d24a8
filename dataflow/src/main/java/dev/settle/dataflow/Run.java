package dev.settle.dataflow;

import dev.settle.graph.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** The equations of all the analyses of one solve, on one index, and the ways to solve them. */
final class Run {
  final Index index;
  final Reachability reach;

  private final Solver solver;
  private final Stages stages;
  private final Map<Analysis<?>, OpEquations<?>> equations = new HashMap<>();
  private final List<Equations<?>> together = new ArrayList<>();
  private long visits;

  Run(Solver solver, Stages stages, Index index) {
    this.solver = solver;
    this.stages = stages;
    this.index = index;
    reach =
        stages.isConditional() ? Reachability.conditional(index) : index.structuralReachability();
    together.add(reach);
    for (Analysis<?> analysis : stages.withReachability()) {
      OpEquations<?> partner = add(analysis);
      reach.solveWith(partner);
      together.add(partner);
    }
    stages.afterwards().forEach(this::add);
  }

  private OpEquations<?> add(Analysis<?> analysis) {
    OpEquations<?> added = new OpEquations<>(analysis, index, reach, equations, solver.isChecked());
    equations.put(analysis, added);
    return added;
  }

  @SuppressWarnings("unchecked") // The map pairs each analysis with equations of its own type.
  <T> OpEquations<T> equationsOf(Analysis<T> analysis) {
    OpEquations<T> found = (OpEquations<T>) equations.get(analysis);
    if (found == null) {
      throw new IllegalArgumentException(analysis + " was not solved: pass it to solve()");
    }
    return found;
  }

  /** Returns the number of visits in the latest solve or repair. */
  long visits() {
    return visits;
  }

  void solve() {
    solveReachability();
    for (Analysis<?> analysis : stages.afterwards()) {
      equationsOf(analysis).findBystanders();
      Fixpoint fixpoint = fixpointOf(analysis);
      fixpoint.solve();
      visits += fixpoint.visits();
    }
  }

  private void solveReachability() {
    if (stages.isConditional()) {
      Fixpoint fixpoint = solver.fixpoint(index.conditionalSchedule(), together);
      fixpoint.solve();
      visits += fixpoint.visits();
    }
  }

  private Fixpoint fixpointOf(Analysis<?> analysis) {
    OpEquations<?> system = equationsOf(analysis);
    return solver.fixpoint(system.terms.schedule(), List.of(system));
  }

  /** Catches up with an edit that left the index as it was. */
  void repair(Set<Op> touched) {
    visits = 0;
    equations.values().forEach(OpEquations::forgetChecks);
    Map<Analysis<?>, IntList> changed = new HashMap<>();
    IntList changedTogether = new IntArrayList();
    if (stages.isConditional()) {
      Schedule schedule = index.conditionalSchedule();
      IntArrayList dirty = Staleness.near(touched, index.terms(Direction.FORWARD), index, schedule);
      changedTogether = repair(solver.fixpoint(schedule, together), dirty);
      for (Analysis<?> analysis : stages.withReachability()) {
        changed.put(analysis, changedTogether);
      }
    }
    for (Analysis<?> analysis : stages.afterwards()) {
      IntArrayList dirty = Staleness.behindGates(changedTogether, equationsOf(analysis));
      changed.put(analysis, repair(analysis, dirty, touched, changed));
    }
  }

  /** Solves a restructured graph, starting from whatever still holds of {@code earlier}. */
  void solveAfter(Run earlier, Set<Op> touched) {
    // Without context a node is a value's id, which is what lets facts outlive an index.
    if (index.key.context() > 0) {
      solve();
      return;
    }
    solveReachability();
    Map<Analysis<?>, IntList> changed = new HashMap<>();
    for (Analysis<?> analysis : stages.withReachability()) {
      changed.put(
          analysis, Staleness.differing(earlier.equationsOf(analysis), equationsOf(analysis)));
    }
    for (Analysis<?> analysis : stages.afterwards()) {
      changed.put(analysis, repair(analysis, inherit(analysis, earlier), touched, changed));
    }
  }

  private <T> IntArrayList inherit(Analysis<T> analysis, Run earlier) {
    OpEquations<T> before = earlier.equationsOf(analysis);
    equationsOf(analysis).inherit(before, earlier.index.nodeCount());
    return Staleness.reshaped(before, equationsOf(analysis));
  }

  private IntList repair(
      Analysis<?> analysis,
      IntArrayList dirty,
      Set<Op> touched,
      Map<Analysis<?>, IntList> changed) {
    Terms terms = equationsOf(analysis).terms;
    dirty.addAll(Staleness.near(touched, terms, index, terms.schedule()));
    for (Analysis<?> other : analysis.reads()) {
      dirty.addAll(Staleness.reading(changed.getOrDefault(other, new IntArrayList()), index));
    }
    equationsOf(analysis).reconsider(dirty);
    return repair(fixpointOf(analysis), dirty);
  }

  private IntList repair(Fixpoint fixpoint, IntList dirty) {
    IntList changed = fixpoint.repair(dirty);
    visits += fixpoint.visits();
    return changed;
  }
}
