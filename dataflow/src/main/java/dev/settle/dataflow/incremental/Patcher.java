package dev.settle.dataflow.incremental;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.OpAnalysis;
import dev.settle.dataflow.engine.Equations;
import dev.settle.dataflow.engine.Fixpoint;
import dev.settle.dataflow.engine.Options;
import dev.settle.dataflow.engine.Repairable;
import dev.settle.dataflow.index.IndexEditor;
import dev.settle.dataflow.sparse.OpEquations;
import dev.settle.dataflow.sparse.SparseProblem;
import dev.settle.dataflow.sparse.Stages;
import dev.settle.graph.Edits;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.eclipse.collections.api.list.primitive.IntList;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one solved problem up to date without a new index, for as long as the edits allow. An
 * {@link IndexEditor} patches the terms, and a {@link DynamicFixpoint} for each stage the order of
 * visits. Both are set up by the first edit to structure, so a solve pays nothing for them.
 */
public final class Patcher {
  private final SparseProblem problem;
  private final Options options;
  private final Map<Fixpoint, DynamicFixpoint> successors = new LinkedHashMap<>();
  private @Nullable IndexEditor editor;
  private boolean widens;

  /** Whether a cycle was widened in an order that a fresh solve might not take. */
  private boolean mayDiffer;

  public Patcher(SparseProblem problem, Options options) {
    this.problem = problem;
    this.options = options;
  }

  /** Returns whether the problem's index has been patched, so that it is no longer a built one. */
  public boolean hasPatched() {
    return !successors.isEmpty();
  }

  /** Returns the visits that were made since then. */
  public long visits() {
    long visits = 0;
    for (DynamicFixpoint fixpoint : successors.values()) {
      visits += fixpoint.visits();
    }
    return visits;
  }

  /** Catches up with an edit, or returns false if that takes a new index. */
  public boolean catchUp(Edits.Log log) {
    Set<Op> touched = new LinkedHashSet<>(log.touched());
    if (!log.keepsCache()) {
      if (!log.isComplete() || !patch(log)) {
        return false;
      }
      if (widens) {
        touched.addAll(holdersOfEdits(log));
      }
    }
    Updater.repair(problem, this::repairerOf, touched, log.vacated());
    return !mayDiffer;
  }

  /** How a block's arguments are widened may depend on the ops in it. */
  private static List<Op> holdersOfEdits(Edits.Log log) {
    List<Op> holders = new ArrayList<>();
    log.rewired().forEach(use -> use.user().parent().ifPresent(holders::add));
    log.reshaped().forEach(op -> op.parent().ifPresent(holders::add));
    holders.removeIf(holder -> holder.has(Trait.ISOLATED));
    return holders;
  }

  private Repairable repairerOf(OpAnalysis<?> analysis) {
    Fixpoint fixpoint = problem.fixpointOf(analysis);
    DynamicFixpoint successor = successors.get(fixpoint);
    return successor == null ? fixpoint : successor;
  }

  private boolean patch(Edits.Log log) {
    if (editor == null) {
      if (problem.index().isShared() || !suitsPatching()) {
        return false;
      }
      editor = new IndexEditor(problem.index());
    }
    IndexEditor patching = editor;
    if (!patching.accepts(log)) {
      return false;
    }
    if (!hasPatched()) {
      takeOver(patching);
    }
    Map<Direction, IntList> changed = patching.apply(log, widens);
    successors.values().forEach(fixpoint -> rewire(fixpoint, changed));
    return true;
  }

  /** Other kinds of equations have tables of their own, which depend on the whole graph. */
  private boolean suitsPatching() {
    return options.shuffleSeed().isEmpty()
        && !problem.hasDense()
        && problem.stages().afterwards().stream().noneMatch(Stages::isCyclic)
        && analyses().stream().allMatch(this::suitsPatching);
  }

  private boolean suitsPatching(Analysis<?> analysis) {
    return analysis.direction() != Direction.BOTH
        && analysis.controlTransfer().isEmpty()
        && problem.tabulationOf(analysis).isEmpty();
  }

  private List<Analysis<?>> analyses() {
    List<Analysis<?>> all = SparseProblem.sparse(problem.stages().withReachability());
    problem.stages().afterwards().forEach(stage -> all.addAll(SparseProblem.sparse(stage)));
    return all;
  }

  private void takeOver(IndexEditor patching) {
    int size = patching.makeRoom();
    DynamicFixpoint.Numbering numbering =
        new DynamicFixpoint.Numbering() {
          @Override
          public int rank(int node) {
            return patching.rank(node);
          }

          @Override
          public void reliedOn(int node) {
            mayDiffer |= !patching.hasExactRank(node);
          }
        };
    for (Analysis<?> analysis : analyses()) {
      Fixpoint solved = problem.fixpointOf(analysis);
      if (!successors.containsKey(solved)) {
        List<Equations<?>> members = solved.system().analyses();
        members.forEach(equations -> equations.makeRoom(size));
        boolean stageWidens = members.stream().anyMatch(Patcher::mayWiden);
        widens |= stageWidens;
        successors.put(solved, new DynamicFixpoint(solved, options, numbering, stageWidens));
      }
    }
  }

  private static boolean mayWiden(Equations<?> equations) {
    return equations instanceof OpEquations<?> ofOps && ofOps.rules().mayWiden();
  }

  private void rewire(DynamicFixpoint fixpoint, Map<Direction, IntList> changed) {
    Map<Integer, IntList> inputs = new LinkedHashMap<>();
    for (Equations<?> equations : fixpoint.system().analyses()) {
      Direction direction =
          equations instanceof OpEquations<?> ofOps ? ofOps.terms().direction() : Direction.FORWARD;
      IntList nodes = Objects.requireNonNull(changed.get(direction));
      if (equations instanceof OpEquations<?> ofOps) {
        ofOps.reconsider(nodes);
      }
      for (int node : nodes.toArray()) {
        inputs.put(
            fixpoint.system().variable(equations, node),
            problem.inputsOf(equations, node, fixpoint.system()));
      }
    }
    fixpoint.setInputs(inputs);
  }
}
