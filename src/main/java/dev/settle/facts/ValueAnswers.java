package dev.settle.facts;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.ChainForest;
import dev.settle.dataflow.ChainForest.Node;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Step;
import dev.settle.facts.Answer.Chain;
import dev.settle.facts.Answer.Reasons;
import dev.settle.facts.Trail.Stop;
import dev.settle.graph.Value;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.device.DeviceSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** The answers of one analysis of values. */
final class ValueAnswers<T> {
  private final FactTable table;
  private final Solution solution;
  private final Analysis<T> analysis;
  private final Trail.Pool pool;
  private final Map<Node<T>, Trail> trails = new HashMap<>();
  private final Map<T, String> headings = new HashMap<>();

  private ValueAnswers(FactTable table, Analysis<T> analysis, Trail.Pool pool) {
    this.table = table;
    this.solution = table.solution();
    this.analysis = analysis;
    this.pool = pool;
  }

  static <T> Map<Value, Answer> of(
      FactTable table, Columns columns, Analysis<T> analysis, Trail.Pool pool) {
    ValueAnswers<T> answers = new ValueAnswers<>(table, analysis, pool);
    Function<Value, Reasons> reasons = answers.reasons(columns);
    Function<Value, String> column = table.column(analysis);
    Map<Value, Answer> all = new HashMap<>();
    for (Value value : table.values()) {
      String fact = column.apply(value);
      boolean isReachable = table.solution().isReachable(value);
      all.put(
          value, new Answer(fact, fact, answers.devices(value), isReachable, reasons.apply(value)));
    }
    return all;
  }

  private Optional<DeviceSet> devices(Value value) {
    return solution.get(analysis, value) instanceof DeviceSet devices && !devices.isAll()
        ? Optional.of(devices)
        : Optional.empty();
  }

  private Function<Value, Reasons> reasons(Columns columns) {
    Optional<ChainForest<T>> forest =
        columns.explainsItself(analysis)
            ? Optional.empty()
            : solution.whyAll(analysis, Explanation.CHAINS_SHOWN, Explanation.SPARE_CHAINS);
    if (forest.isPresent()) {
      return value -> fromForest(forest.get().of(value), value);
    }
    SearchBudget budget = new SearchBudget(table.graph());
    return value ->
        columns.hasOrigin(table, analysis, value)
            ? budget.spend(() -> fromSearch(columns.explain(table, analysis, value)))
            : fromSearch(columns.explain(table, analysis, value));
  }

  private Reasons fromForest(ChainForest.Chains<T> found, Value value) {
    List<T> origins = found.ends().stream().map(end -> end.origin().fact()).toList();
    List<Chain> chains = new ArrayList<>();
    for (Node<T> end : found.ends().subList(0, countShown(origins, value))) {
      String heading =
          headings.computeIfAbsent(
              end.origin().fact(),
              fact -> Explanation.heading(analysis.print(table.graph(), fact)));
      chains.add(new Chain(heading, Optional.of(trailOf(end))));
    }
    List<String> remarks =
        new ArrayList<>(Explanation.describe(Explanation.contexts(table, analysis, value)));
    if (chains.isEmpty() && !found.isCut()) {
      remarks.add(Explanation.withoutOrigin(analysis.name(), solution.isReachable(value)));
    }
    return new Reasons(remarks, chains, found.isCut());
  }

  /**
   * Once the origins make up exactly the fact, as one for each device does, the rest add nothing.
   */
  private int countShown(List<T> origins, Value value) {
    Lattice<T> lattice = analysis.lattice();
    int listed = Explanation.countListed(lattice, origins);
    int needed = 0;
    T covered = lattice.bottom();
    for (int i = 0; i < listed; i++) {
      if (!lattice.leq(origins.get(i), covered)) {
        covered = lattice.join(covered, origins.get(i));
        needed = i + 1;
      }
    }
    return covered.equals(solution.get(analysis, value)) ? needed : listed;
  }

  /** Returns the trail of a node, after making those of its chain that are not there yet. */
  private Trail trailOf(Node<T> end) {
    Deque<Node<T>> missing = new ArrayDeque<>();
    Node<T> known = end;
    while (known != null && !trails.containsKey(known)) {
      missing.push(known);
      known = known.parent().orElse(null);
    }
    Trail trail = trails.get(known);
    for (Node<T> node : missing) {
      if (trail == null || Explanation.isShown(node.step())) {
        trail = pool.extend(trail, stopOf(node.step()));
      }
      trails.put(node, trail);
    }
    return Objects.requireNonNull(trail);
  }

  private Reasons fromSearch(Explanation why) {
    List<Chain> chains = new ArrayList<>();
    for (List<Step<String>> steps : why.shownChains()) {
      Optional<Trail> trail = pool.of(steps.stream().map(ValueAnswers::stopOf).toList());
      chains.add(new Chain(Explanation.heading(steps.get(0).fact()), trail));
    }
    return new Reasons(why.remarks(), chains, why.origins() > chains.size());
  }

  private static Stop stopOf(Step<?> step) {
    return new Stop(step.op(), Optional.of(step.value()));
  }
}
