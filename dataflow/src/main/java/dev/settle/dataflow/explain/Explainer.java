package dev.settle.dataflow.explain;

import dev.settle.dataflow.Chain;
import dev.settle.dataflow.ChainForest;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.Step;
import dev.settle.dataflow.engine.Failures;
import dev.settle.dataflow.sparse.OpEquations;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;
import org.jspecify.annotations.Nullable;

/**
 * Answers "why" from a finished solution, so that a solve records nothing. It searches breadth
 * first against the flow, through the {@link TermCauses}.
 *
 * @param <T> the type of a fact
 */
public final class Explainer<T> {
  /**
   * A node that was reached, and the way on to the value asked about.
   *
   * @param subject the node's value or, for a branch's decision, the value that it affects
   */
  private record Lead<T>(
      int node, @Nullable Value subject, @Nullable Chain<T> onward, boolean isFiltered) {}

  /**
   * An input that matters to a step. {@code pass} gives what the step makes of part of it. The way
   * into the hub of an unknown op is no step of its own.
   */
  private record Influence<T>(int to, @Nullable Step<T> step, UnaryOperator<T> pass) {}

  private record Origin<T>(Step<T> step, Lead<T> lead) {}

  /** Part of a fact on its way from an origin, and the steps so far, latest first. */
  private record Probe<T>(int node, T fact, Chain<T> behind) {}

  private final OpEquations<T> equations;
  private final TermCauses<T> causes;
  private final Deque<Lead<T>> leads = new ArrayDeque<>();
  private final IntHashSet seen = new IntHashSet();
  private final IntObjectHashMap<List<Influence<T>>> influences = new IntObjectHashMap<>();
  private final List<Origin<T>> origins = new ArrayList<>();

  public Explainer(OpEquations<T> equations) {
    this.equations = equations;
    this.causes = new TermCauses<>(equations);
  }

  public List<Chain<T>> explain(IntList nodes) {
    if (isTwoWay()) {
      return new Derivation<>(equations).explain(nodes);
    }
    IntList targets = causes.targets(nodes);
    targets.forEach(target -> follow(new Lead<>(target, causes.valueOf(target), null, false)));
    while (!leads.isEmpty()) {
      Failures.throwIfInterrupted();
      Lead<T> lead = leads.removeFirst();
      causes.causesOf(lead.node()).forEach(cause -> examine(lead, cause));
    }
    List<Chain<T>> needed = new ArrayList<>();
    List<Chain<T>> further = new ArrayList<>();
    T covered = equations.bottom();
    for (Origin<T> origin : origins) {
      Optional<Chain<T>> chain = chainFrom(origin, targets);
      if (chain.isPresent()) {
        (leq(origin.step().fact(), covered) ? further : needed).add(chain.get());
        covered = equations.join(covered, origin.step().fact());
      }
    }
    needed.addAll(further);
    return needed;
  }

  /** Explains all of some values at once. {@code nodesOf} gives those of a value's fact. */
  public ChainForest<T> explainAll(
      List<Value> values, Function<Value, IntList> nodesOf, int needed, int spare) {
    CauseGraph<T> graph = isTwoWay() ? new Derivation<>(equations) : causes;
    OriginQuota.Limits limits = new OriginQuota.Limits(needed, spare, isTwoWay());
    return new ForestSearch<>(graph, equations.lattice(), limits, values, nodesOf);
  }

  private boolean isTwoWay() {
    return equations.terms().direction() == Direction.BOTH;
  }

  private void follow(Lead<T> lead) {
    if (seen.add(lead.node())) {
      leads.add(lead);
    }
  }

  private void examine(Lead<T> lead, Cause<T> cause) {
    Op op = cause.op();
    Step<T> step = null;
    if (op != null && !(cause.isDecision() && lead.subject() == null)) {
      step = new Step<>(op, Objects.requireNonNull(lead.subject()), cause.fact());
    }
    if (cause instanceof Cause.Input<T> input) {
      noteInput(lead, step, input);
    } else if (step != null) {
      origins.add(new Origin<>(step, lead));
    }
  }

  private void noteInput(Lead<T> lead, @Nullable Step<T> step, Cause.Input<T> input) {
    influences
        .getIfAbsentPut(input.from(), ArrayList::new)
        .add(new Influence<>(lead.node(), step, input.pass()));
    Chain<T> onward = step == null ? lead.onward() : new Chain<>(step, lead.onward());
    Value value = causes.valueOf(input.from());
    Value subject = value == null ? lead.subject() : value;
    follow(new Lead<>(input.from(), subject, onward, lead.isFiltered() || input.filters()));
  }

  /** If a step on the way drops part of its input, the origin's own part must be seen to pass. */
  private Optional<Chain<T>> chainFrom(Origin<T> origin, IntList targets) {
    if (!origin.lead().isFiltered()) {
      return Optional.of(new Chain<>(origin.step(), origin.lead().onward()));
    }
    int start = origin.lead().node();
    IntHashSet visited = IntHashSet.newSetWith(start);
    Deque<Probe<T>> probes = new ArrayDeque<>();
    probes.add(new Probe<>(start, origin.step().fact(), new Chain<>(origin.step(), null)));
    while (!probes.isEmpty()) {
      Probe<T> probe = probes.removeFirst();
      if (targets.contains(probe.node())) {
        return Optional.of(reversed(probe.behind()));
      }
      for (Influence<T> next : influences.getIfAbsent(probe.node(), List::of)) {
        T passed = next.pass().apply(probe.fact());
        if (!isBottom(passed) && visited.add(next.to())) {
          Step<T> step = next.step();
          Chain<T> behind = step == null ? probe.behind() : new Chain<>(step, probe.behind());
          probes.add(new Probe<>(next.to(), passed, behind));
        }
      }
    }
    return Optional.empty();
  }

  private Chain<T> reversed(Chain<T> chain) {
    Chain<T> turned = null;
    for (Step<T> step : chain.steps()) {
      turned = new Chain<>(step, turned);
    }
    return Objects.requireNonNull(turned);
  }

  private boolean isBottom(T fact) {
    return leq(fact, equations.bottom());
  }

  private boolean leq(T a, T b) {
    return equations.lattice().leq(a, b);
  }
}
