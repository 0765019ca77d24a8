package dev.settle.jit.deadness;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solver;
import dev.settle.dataflow.Step;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.lattice.Flat;
import dev.settle.lattice.Lattices;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * When each value of an op graph is alive, given that its function runs. Only the values of a
 * {@code tf_executor.graph} can be dead, and each such graph has predicates of its own.
 *
 * <p>It describes the graph as it was when it was solved. After an edit, solve again.
 */
public final class GraphDeadness {
  private record SolvedBody(OpSignals signals, List<Predicate> predicates) {
    Predicate of(Value value) {
      return predicates.get(signals.node(value));
    }
  }

  private final Map<Block, SolvedBody> bodies = new HashMap<>();
  private final Predicate always = new Predicates().constant(true);

  private GraphDeadness() {}

  /** Solves every {@code tf_executor.graph} of a program. */
  public static GraphDeadness solve(OpGraph graph, Solver solver) {
    GraphDeadness deadness = new GraphDeadness();
    for (Op op : graph.ops()) {
      if (op.is("tf_executor.graph") && !op.regions().isEmpty()) {
        for (Block body : op.region(0).blocks()) {
          OpSignals signals = new OpSignals(body);
          List<Predicate> predicates = DeadnessEquations.solve(signals.graph(), solver);
          deadness.bodies.put(body, new SolvedBody(signals, predicates));
        }
      }
    }
    return deadness;
  }

  /** Returns a value's predicate. That of an op's control result says when the op runs. */
  public Predicate of(Value value) {
    return bodyOf(value).map(body -> body.of(value)).orElse(always);
  }

  private Optional<SolvedBody> bodyOf(Value value) {
    for (Op op = value.owner(); op.parent().isPresent(); op = op.parent().get()) {
      SolvedBody body = bodies.get(op.block());
      if (body != null) {
        return Optional.of(body);
      }
    }
    return Optional.empty();
  }

  /**
   * Returns these predicates as the facts of an analysis of the same graph, for a table or for
   * another analysis to read. Ask {@link #why} for their reasons, and not the solution.
   */
  public Analysis<Flat<Predicate>> asAnalysis() {
    return Analysis.<Flat<Predicate>>forward(
            Deadness.NAME, Lattices.flat(), (op, output, in) -> Flat.of(of(in.output())))
        .along((link, fact, tested) -> Flat.of(of(link.target())))
        .boundary(place -> Flat.of(of(place.value())))
        .followingControlEdges();
  }

  /** Returns what a value's predicate rests on: its symbols, or itself if it is false. */
  public List<Predicate> conditions(Value value) {
    Predicate predicate = of(value);
    List<Predicate> symbols = predicate.symbols();
    return symbols.isEmpty() && !predicate.isTrue() ? List.of(predicate) : symbols;
  }

  /**
   * Returns a shortest chain by which one of its {@link #conditions} comes to a value. It starts at
   * the switch, receive or loop that brings the condition in.
   *
   * @throws IllegalArgumentException if the value is in no {@code tf_executor.graph}
   */
  public List<Step<Predicate>> why(Value value, Predicate condition) {
    SolvedBody body =
        bodyOf(value).orElseThrow(() -> new IllegalArgumentException(value + " is always alive"));
    OpSignals signals = body.signals();
    int[] path =
        new ConditionSearch(signals.graph(), body.predicates(), condition)
            .pathTo(signals.node(value));
    List<Step<Predicate>> steps = new ArrayList<>();
    for (int i = 0; i < path.length; i++) {
      Value passed = i == path.length - 1 ? value : signals.output(path[i]);
      steps.add(new Step<>(passed.owner(), passed, body.of(passed)));
    }
    return steps;
  }
}
