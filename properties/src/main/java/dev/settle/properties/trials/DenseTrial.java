package dev.settle.properties.trials;

import static dev.settle.properties.trials.Checks.require;
import static dev.settle.properties.trials.Checks.requireBelow;
import static dev.settle.properties.trials.Checks.requireEqual;

import dev.settle.dataflow.DenseAnalysis;
import dev.settle.dataflow.PointStep;
import dev.settle.dataflow.Solution;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Trait;
import dev.settle.lattice.Lattice;
import dev.settle.properties.generators.Program;
import dev.settle.properties.generators.Programs;
import dev.settle.properties.reference.ConstraintSystem;
import dev.settle.properties.reference.PointSystem;
import dev.settle.properties.reference.Reads;
import dev.settle.properties.reference.SolvedFacts;
import dev.settle.properties.trace.Moment;
import dev.settle.properties.trace.Trace;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.RandomGenerator;

/** Tries the functions and the explanations of a dense analysis on one graph. */
public final class DenseTrial<T> {
  private static final int SAMPLED_PROGRAMS = 12;

  private final DenseAnalysis<T> analysis;
  private final Lattice<T> lattice;
  private final OpGraph graph;
  private final Solution solution;

  /** Solves the analysis. */
  public DenseTrial(DenseAnalysis<T> analysis, OpGraph graph, Configuration configuration) {
    this.analysis = analysis;
    this.lattice = analysis.lattice();
    this.graph = graph;
    this.solution = configuration.solve(graph, analysis);
  }

  /** Prepares a trial with the solver's default options. */
  public DenseTrial(DenseAnalysis<T> analysis, OpGraph graph) {
    this(analysis, graph, Configuration.PLAIN);
  }

  /** Returns the facts that an analysis finds in a few programs. */
  public static <T> List<T> sampleFacts(
      Function<OpGraph, DenseAnalysis<T>> analysis, Programs programs) {
    RandomGenerator<Program> generator = programs.arbitrary().generator(SAMPLED_PROGRAMS);
    Random random = new Random(0);
    return Stream.generate(() -> generator.next(random).value().build())
        .limit(SAMPLED_PROGRAMS)
        .flatMap(graph -> new DenseTrial<>(analysis.apply(graph), graph).facts().stream())
        .distinct()
        .toList();
  }

  private List<T> facts() {
    return graph.ops().stream()
        .flatMap(op -> Stream.of(solution.before(analysis, op), solution.after(analysis, op)))
        .distinct()
        .toList();
  }

  /** Gives each op and jump pairs of the graph's own facts, which may name its ops and values. */
  public void requireMonotone(Random random) {
    ConstraintSystem system = Configuration.PLAIN.constraintsOf(graph);
    Reads reads = new Reads(system, new SolvedFacts(solution));
    List<T> facts = facts();
    for (PointSystem.Edge<T> edge : new PointSystem<>(system, analysis).edges()) {
      T less = facts.get(random.nextInt(facts.size()));
      T more = lattice.join(less, facts.get(random.nextInt(facts.size())));
      Evidence.PAIR.metIf(() -> !less.equals(more));
      T made = edge.function().apply(less, reads);
      String result = "what " + edge.op() + " makes of ";
      requireEqual(result + less, made, "the second time it", edge.function().apply(less, reads));
      requireBelow(lattice, result + less, made, result + more, edge.function().apply(more, reads));
    }
  }

  /** Fails if a fact has no chain, or a chain has a step in dead code or with no fact. */
  public void requireExplained() {
    Evidence.CHAIN.needed();
    for (Op op : graph.ops()) {
      requireExplained(
          "before " + op,
          solution.before(analysis, op),
          solution.whyBefore(analysis, op, lattice.top()));
      requireExplained(
          "after " + op,
          solution.after(analysis, op),
          solution.whyAfter(analysis, op, lattice.top()));
    }
  }

  private void requireExplained(String where, T fact, List<List<PointStep<T>>> chains) {
    Evidence.CHAIN.metIf(() -> !chains.isEmpty());
    require(
        chains.isEmpty() == fact.equals(lattice.bottom()),
        () -> "The fact %s is %s, and %d chains explain it.".formatted(where, fact, chains.size()));
    for (List<PointStep<T>> chain : chains) {
      for (PointStep<T> step : chain) {
        boolean mayRun = solution.isReachable(step.op()) || step.op().has(Trait.FUNCTION);
        require(
            mayRun && !step.fact().equals(lattice.bottom()),
            () ->
                "In the chain %s, nothing that is reached makes the step %s."
                    .formatted(chain, step));
      }
    }
  }

  /** Fails unless the fact at each moment of a run covers that moment. */
  public void requireCovered(Trace trace, BiPredicate<T, Moment> covers) {
    for (Moment moment : trace.moments()) {
      Op op = moment.op();
      T fact = moment.isAfter() ? solution.after(analysis, op) : solution.before(analysis, op);
      Evidence.MOMENT.met();
      Evidence.ofJudgement(lattice, fact, other -> covers.test(other, moment));
      require(
          solution.isReachable(op), () -> "A run comes " + moment + ", which is said to be dead.");
      require(
          covers.test(fact, moment),
          () ->
              "A run comes %s, and the fact there does not cover it: %s."
                  .formatted(moment, analysis.print(graph, fact)));
    }
  }
}
