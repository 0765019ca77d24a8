package dev.settle.dataflow.sparse;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.DenseAnalysis;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.OpAnalysis;
import dev.settle.dataflow.dense.DenseEquations;
import dev.settle.dataflow.engine.EquationSystem;
import dev.settle.dataflow.engine.Equations;
import dev.settle.dataflow.engine.Fixpoint;
import dev.settle.dataflow.engine.Options;
import dev.settle.dataflow.engine.Schedule;
import dev.settle.dataflow.index.Index;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.collections.api.list.primitive.IntList;

/** The equations of all the analyses of one solve, on one index, and the fixpoint of each stage. */
public final class SparseProblem {
  private final Index index;
  private final Stages stages;
  private final Options options;
  private final Reachability reach;
  private final Map<Analysis<?>, OpEquations<?>> equations = new HashMap<>();
  private final Map<DenseAnalysis<?>, DenseEquations<?>> denseEquations = new HashMap<>();
  private final Map<OpAnalysis<?>, Fixpoint> fixpoints = new HashMap<>();
  private final Map<OpAnalysis<?>, OpTabulation<?>> tabulations = new HashMap<>();
  private final List<Fixpoint> inOrder = new ArrayList<>();

  /** Sets the problem up, with every fact at bottom. */
  public SparseProblem(
      Index index, Stages stages, Function<Analysis<?>, Rules<?>> rules, Options options) {
    this.index = index;
    this.stages = stages;
    this.options = options;
    if (stages.isConditional()) {
      reach = Reachability.conditional(index);
      addConditionalStage(rules);
    } else {
      reach =
          index.derived(
              Reachability.class, Reachability.class, () -> Reachability.structural(index));
    }
    for (List<OpAnalysis<?>> stage : stages.afterwards()) {
      addLaterStage(stage, rules);
      if (options.allContexts()
          && !Stages.isCyclic(stage)
          && stage.get(0) instanceof Analysis<?> alone
          && alone.isDistributive()) {
        tabulations.put(alone, new OpTabulation<>(equationsOf(alone), equations, options));
      }
    }
  }

  private void addLaterStage(List<OpAnalysis<?>> stage, Function<Analysis<?>, Rules<?>> rules) {
    List<Equations<?>> members = new ArrayList<>();
    for (Analysis<?> analysis : sparse(stage)) {
      members.add(add(rules.apply(analysis)));
    }
    members.addAll(addDense(stage));
    Fixpoint fixpoint;
    if (Stages.isCyclic(stage)) {
      members.addAll(watchers(sparse(stage)));
      fixpoint = addStage(members);
    } else if (members.get(0) instanceof DenseEquations<?> dense) {
      fixpoint = addStage(members, dense.shape());
    } else {
      fixpoint = addStage(members, List.of(stage.get(0).direction(), withControl(stage)));
    }
    for (OpAnalysis<?> analysis : stage) {
      fixpoints.put(analysis, fixpoint);
    }
  }

  /**
   * Sets up the dense members of a stage, and the reads between dense analyses and its members.
   * Returns their equations, with the watchers that they need.
   */
  private List<Equations<?>> addDense(List<OpAnalysis<?>> stage) {
    List<Equations<?>> added = new ArrayList<>();
    for (DenseAnalysis<?> analysis : dense(stage)) {
      DenseEquations<?> own =
          new DenseEquations<>(analysis, index, reach::isOpen, this::anyOf, options.checked());
      denseEquations.put(analysis, own);
      added.add(own);
    }
    for (Analysis<?> reader : sparse(stage)) {
      for (DenseAnalysis<?> read : dense(reader.reads())) {
        equationsOf(reader).denseReads().add(equationsOf(read), stage.contains(read));
      }
    }
    for (DenseAnalysis<?> reader : dense(stage)) {
      List<OpAnalysis<?>> together = reader.reads().stream().filter(stage::contains).toList();
      for (DenseAnalysis<?> read : dense(together)) {
        equationsOf(reader).readTogether(equationsOf(read), equationsOf(read)::addNodesAt);
      }
      for (Analysis<?> read : sparse(together)) {
        PortWatcher watcher = new PortWatcher(equationsOf(read));
        equationsOf(reader).readTogether(watcher, (instance, row) -> row.add(instance));
        added.add(watcher);
      }
    }
    return added;
  }

  private Equations<?> anyOf(OpAnalysis<?> analysis) {
    return analysis instanceof DenseAnalysis<?> dense
        ? equationsOf(dense)
        : equationsOf((Analysis<?>) analysis);
  }

  /** Returns those of some analyses whose facts are about program points. */
  public static List<DenseAnalysis<?>> dense(List<OpAnalysis<?>> analyses) {
    List<DenseAnalysis<?>> dense = new ArrayList<>();
    for (OpAnalysis<?> analysis : analyses) {
      if (analysis instanceof DenseAnalysis<?> ofPoints) {
        dense.add(ofPoints);
      }
    }
    return dense;
  }

  /** Returns whether any analysis of the problem is dense. */
  public boolean hasDense() {
    return !denseEquations.isEmpty();
  }

  /** Is {@link #equationsOf(Analysis)} for a dense analysis. */
  @SuppressWarnings("unchecked") // The map pairs each analysis with equations of its own type.
  public <T> DenseEquations<T> equationsOf(DenseAnalysis<T> analysis) {
    DenseEquations<T> found = (DenseEquations<T>) denseEquations.get(analysis);
    if (found == null) {
      throw new IllegalArgumentException(analysis + " was not solved: pass it to solve()");
    }
    return found;
  }

  /** Lets each analysis of a stage wake those of the stage that read it. */
  private List<PortWatcher> watchers(List<Analysis<?>> stage) {
    List<PortWatcher> watchers = new ArrayList<>();
    for (Analysis<?> watched : stage) {
      PortWatcher watcher = new PortWatcher(equationsOf(watched));
      watchers.add(watcher);
      for (Analysis<?> reader : stage) {
        if (reader.reads().contains(watched)) {
          equationsOf(reader).readThrough(watcher);
        }
      }
    }
    return watchers;
  }

  /** Returns those of some analyses whose facts are about values. */
  public static List<Analysis<?>> sparse(List<OpAnalysis<?>> analyses) {
    List<Analysis<?>> sparse = new ArrayList<>();
    for (OpAnalysis<?> analysis : analyses) {
      if (analysis instanceof Analysis<?> ofValues) {
        sparse.add(ofValues);
      }
    }
    return sparse;
  }

  private void addConditionalStage(Function<Analysis<?>, Rules<?>> rules) {
    List<Analysis<?>> analyses = sparse(stages.withReachability());
    List<Equations<?>> together = new ArrayList<>();
    List<List<Integer>> whoReadsWhom = new ArrayList<>();
    for (Analysis<?> analysis : analyses) {
      OpEquations<?> partner = add(rules.apply(analysis));
      reach.solveWith(partner);
      together.add(partner);
      whoReadsWhom.add(analysis.reads().stream().map(analyses::indexOf).toList());
    }
    together.addAll(addDense(stages.withReachability()));
    for (DenseAnalysis<?> analysis : dense(stages.withReachability())) {
      equationsOf(analysis).awaitPoints(reach, reach::nodeOf);
    }
    // Reachability comes last, so that a loop is cut at a value, which can be widened.
    together.add(reach);
    Fixpoint fixpoint =
        hasDense()
            ? addStage(together)
            : addStage(together, List.of(whoReadsWhom, withControl(analyses)));
    stages.withReachability().forEach(analysis -> fixpoints.put(analysis, fixpoint));
  }

  private <T> OpEquations<T> add(Rules<T> rules) {
    OpEquations<T> added =
        rules.analysis().direction() == Direction.BOTH
            ? new TwoWayEquations<>(rules, index, reach, equations, options.checked())
            : new OpEquations<>(rules, index, reach, equations, options.checked());
    equations.put(rules.analysis(), added);
    return added;
  }

  /** Returns, for each analysis, whether it has the further terms of control dependence. */
  private static List<Boolean> withControl(List<? extends OpAnalysis<?>> analyses) {
    List<Boolean> flags = new ArrayList<>();
    for (OpAnalysis<?> analysis : analyses) {
      flags.add(analysis instanceof Analysis<?> sparse && sparse.controlTransfer().isPresent());
    }
    return flags;
  }

  private Fixpoint addStage(List<Equations<?>> members) {
    EquationSystem system = new EquationSystem(members);
    Fixpoint fixpoint = new Fixpoint(system, system.schedule(), options);
    inOrder.add(fixpoint);
    return fixpoint;
  }

  /** Stages of one {@code shape} have the same dependencies, so the index keeps their order. */
  private Fixpoint addStage(List<Equations<?>> members, Object shape) {
    EquationSystem system = new EquationSystem(members);
    Fixpoint fixpoint =
        new Fixpoint(system, index.derived(shape, Schedule.class, system::schedule), options);
    inOrder.add(fixpoint);
    return fixpoint;
  }

  public Index index() {
    return index;
  }

  public Stages stages() {
    return stages;
  }

  public Reachability reach() {
    return reach;
  }

  /** Returns the equations of an analysis, and refuses one that is no part of the problem. */
  @SuppressWarnings("unchecked") // The map pairs each analysis with equations of its own type.
  public <T> OpEquations<T> equationsOf(Analysis<T> analysis) {
    OpEquations<T> found = (OpEquations<T>) equations.get(analysis);
    if (found == null) {
      throw new IllegalArgumentException(analysis + " was not solved: pass it to solve()");
    }
    return found;
  }

  /** Returns the fixpoint of the stage that holds an analysis. */
  public Fixpoint fixpointOf(OpAnalysis<?> analysis) {
    return Objects.requireNonNull(fixpoints.get(analysis));
  }

  /** Returns what solves an analysis in place of its stage's fixpoint, if its calls are matched. */
  @SuppressWarnings("unchecked") // The map pairs each analysis with a tabulation of its own type.
  public <T> Optional<OpTabulation<T>> tabulationOf(OpAnalysis<T> analysis) {
    return Optional.ofNullable((OpTabulation<T>) tabulations.get(analysis));
  }

  /**
   * Returns whether a node stands for its value in all calls alike, so that its fact is all there
   * is to keep.
   */
  public boolean joinsCallers() {
    return index.key().depth() == 0 && tabulations.isEmpty();
  }

  /** Returns the variables that a value's node reads in its stage, as the index now has it. */
  public IntList inputsOf(Equations<?> member, int node, EquationSystem stage) {
    return member instanceof OpEquations<?> ofOps
        ? OpDependencies.ofNode(ofOps, node, stage)
        : OpDependencies.ofNode(reach, node, stage);
  }

  /** Returns the number of visits so far. */
  public long visits() {
    long visits = 0;
    for (Fixpoint fixpoint : inOrder) {
      visits += fixpoint.visits();
    }
    for (OpTabulation<?> tabulation : tabulations.values()) {
      visits += tabulation.visits();
    }
    return visits;
  }

  /** Solves every stage from bottom. */
  public void solve() {
    solveReachability();
    for (List<OpAnalysis<?>> stage : stages.afterwards()) {
      for (Analysis<?> analysis : sparse(stage)) {
        equationsOf(analysis).findPassThroughNodes();
      }
      OpTabulation<?> tabulation = tabulations.get(stage.get(0));
      if (tabulation == null) {
        fixpointOf(stage.get(0)).solve();
      } else {
        tabulation.solve();
      }
    }
  }

  /** Solves only the stage that decides branches, if there is one. */
  public void solveReachability() {
    if (stages.isConditional()) {
      inOrder.get(0).solve();
    }
  }
}
