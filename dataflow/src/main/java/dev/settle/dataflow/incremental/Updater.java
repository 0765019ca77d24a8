package dev.settle.dataflow.incremental;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.DenseAnalysis;
import dev.settle.dataflow.OpAnalysis;
import dev.settle.dataflow.dense.DenseEquations;
import dev.settle.dataflow.engine.EquationSystem;
import dev.settle.dataflow.engine.Equations;
import dev.settle.dataflow.engine.Repairable;
import dev.settle.dataflow.sparse.OpEquations;
import dev.settle.dataflow.sparse.SparseProblem;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.list.primitive.IntInterval;

/** Repairs the stages of a problem in order, each from what the edit and earlier stages changed. */
public final class Updater {
  private final SparseProblem problem;
  private final Function<OpAnalysis<?>, Repairable> repairers;
  private final Set<Op> touched;
  private final Set<Block> vacated;

  /** The nodes whose facts changed, in each analysis that is repaired so far. */
  private final Map<Equations<?>, IntArrayList> changed = new HashMap<>();

  private Updater(
      SparseProblem problem,
      Function<OpAnalysis<?>, Repairable> repairers,
      Set<Op> touched,
      Set<Block> vacated) {
    this.repairers = repairers;
    this.vacated = vacated;
    this.problem = problem;
    this.touched = touched;
  }

  /** Catches up with an edit that left the index as it was, or that it was patched for. */
  static void repair(
      SparseProblem problem,
      Function<OpAnalysis<?>, Repairable> repairers,
      Set<Op> touched,
      Set<Block> vacated) {
    Updater updater = new Updater(problem, repairers, touched, vacated);
    updater.repairReachability();
    IntList reachability = updater.changedIn(problem.reach());
    for (List<OpAnalysis<?>> stage : problem.stages().afterwards()) {
      updater.repairStage(
          stage,
          analysis -> Invalidation.behindPoints(reachability, problem.equationsOf(analysis)));
    }
  }

  /** Solves a restructured graph, starting from whatever still holds of {@code earlier}. */
  public static void solveAfter(SparseProblem earlier, SparseProblem problem, Set<Op> touched) {
    // Without context a node is a value's id, which is what lets facts outlive an index.
    // Program points have no such ids.
    if (problem.hasDense() || !problem.joinsCallers()) {
      problem.solve();
      return;
    }
    Updater updater = new Updater(problem, problem::fixpointOf, touched, Set.of());
    problem.solveReachability();
    for (Analysis<?> analysis : SparseProblem.sparse(problem.stages().withReachability())) {
      OpEquations<?> after = problem.equationsOf(analysis);
      updater.changed.put(after, Invalidation.differing(earlier.equationsOf(analysis), after));
    }
    for (List<OpAnalysis<?>> stage : problem.stages().afterwards()) {
      updater.repairStage(stage, analysis -> updater.inherit(analysis, earlier));
    }
  }

  /** Takes over the facts of an earlier problem, and returns the nodes where they may not hold. */
  private <T> IntArrayList inherit(Analysis<T> analysis, SparseProblem earlier) {
    OpEquations<T> after = problem.equationsOf(analysis);
    after.inherit(earlier.equationsOf(analysis), earlier.index().valueCount());
    if (after.terms().hasControl()) {
      // One edge more or less may change what controls any op.
      return IntArrayList.newList(IntInterval.zeroTo(after.size() - 1));
    }
    return Invalidation.reshaped(analysis, earlier, problem);
  }

  private void repairReachability() {
    List<Analysis<?>> together = SparseProblem.sparse(problem.stages().withReachability());
    if (together.isEmpty()) {
      return;
    }
    IntArrayList dirty = new IntArrayList();
    for (Analysis<?> analysis : together) {
      addDirtyVariables(problem.equationsOf(analysis), new IntArrayList(), dirty);
    }
    addDirtyPoints(problem.stages().withReachability(), dirty);
    repair(repairers.apply(together.get(0)), dirty);
  }

  private void repairStage(List<OpAnalysis<?>> stage, Function<Analysis<?>, IntArrayList> stale) {
    IntArrayList dirty = new IntArrayList();
    for (Analysis<?> analysis : SparseProblem.sparse(stage)) {
      IntArrayList staleNodes = stale.apply(analysis);
      for (Analysis<?> other : SparseProblem.sparse(analysis.reads())) {
        IntList changedThere = changedIn(problem.equationsOf(other));
        staleNodes.addAll(Invalidation.reading(changedThere, problem.index()));
      }
      for (DenseAnalysis<?> other : SparseProblem.dense(analysis.reads())) {
        DenseEquations<?> read = problem.equationsOf(other);
        staleNodes.addAll(DenseInvalidation.readers(changedIn(read), read, problem.index()));
      }
      addDirtyVariables(problem.equationsOf(analysis), staleNodes, dirty);
    }
    addDirtyPoints(stage, dirty);
    if (stage.get(0) instanceof Analysis<?> first && problem.tabulationOf(first).isPresent()) {
      // It is alone in its stage, so its variables are its nodes.
      changed.put(
          problem.equationsOf(first), problem.tabulationOf(first).orElseThrow().repair(dirty));
    } else {
      repair(repairers.apply(stage.get(0)), dirty);
    }
  }

  private void addDirtyPoints(List<OpAnalysis<?>> stage, IntArrayList dirty) {
    for (DenseAnalysis<?> analysis : SparseProblem.dense(stage)) {
      DenseEquations<?> equations = problem.equationsOf(analysis);
      int offset = problem.fixpointOf(analysis).system().variable(equations, 0);
      DenseInvalidation.staleNodes(equations, problem, touched, this::changedIn)
          .forEach(node -> dirty.add(offset + node));
    }
  }

  /** Adds the variables of nodes that are known to be stale, and of those near the edit. */
  private void addDirtyVariables(
      OpEquations<?> equations, IntArrayList staleNodes, IntArrayList dirty) {
    Repairable fixpoint = repairers.apply(equations.analysis());
    int offset = fixpoint.system().variable(equations, 0);
    Invalidation.Nearby nearby =
        Invalidation.near(touched, vacated, equations.terms(), problem.index());
    staleNodes.addAll(nearby.stale());
    staleNodes.forEach(node -> dirty.add(offset + node));
    nearby.withStaleReaders().forEach(node -> fixpoint.addReaders(offset + node, dirty));
    equations.reconsider(staleNodes);
  }

  private void repair(Repairable fixpoint, IntList dirty) {
    EquationSystem system = fixpoint.system();
    fixpoint
        .repair(dirty)
        .forEach(variable -> changedIn(system.analysis(variable)).add(system.node(variable)));
  }

  private IntArrayList changedIn(Equations<?> equations) {
    return changed.computeIfAbsent(equations, unused -> new IntArrayList());
  }
}
