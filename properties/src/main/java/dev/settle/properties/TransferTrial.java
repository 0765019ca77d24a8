package dev.settle.properties;

import static dev.settle.properties.Checks.require;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import java.util.List;
import java.util.function.BiPredicate;

/** Runs an analysis's functions all over one graph, on facts that are made up and not solved. */
final class TransferTrial<T> {
  private final TransferLaws<T> subject;
  private final Analysis<T> analysis;
  private final Constraints constraints;
  private final List<TransferLaws.Growth<T>> pairs;

  /** The true facts of the analyses that the subject reads. */
  private final Solution others;

  TransferTrial(TransferLaws<T> subject, OpGraph graph, List<TransferLaws.Growth<T>> pairs) {
    this.subject = subject;
    this.analysis = subject.analysisOf(graph);
    this.constraints = new Constraints(graph, Setup.PLAIN);
    this.pairs = pairs;
    this.others = new Solver().solve(graph, analysis.reads().toArray(Analysis<?>[]::new));
  }

  void requireMonotone() {
    List<Rule> rules = constraints.rules(analysis);
    for (int turn = 0; turn < pairs.size(); turn++) {
      Facts lower = new Supposed(turn, false);
      Facts upper = new Supposed(turn, true);
      for (Rule rule : rules) {
        T less = rule.apply(analysis, lower);
        T more = rule.apply(analysis, upper);
        require(
            Checks.isBelow(analysis.lattice(), less, more),
            () ->
                "At %s, the inputs %s give %s the fact %s, but the greater inputs %s give it %s."
                    .formatted(
                        rule.op(),
                        inputs(rule, lower),
                        rule.target(),
                        less,
                        inputs(rule, upper),
                        more));
      }
    }
  }

  /** The second pass runs the other way, so that state kept between calls shows. */
  void requireDeterministic() {
    Facts facts = new Supposed(0, true);
    List<Rule> rules = constraints.rules(analysis);
    List<T> first = rules.stream().map(rule -> rule.apply(analysis, facts)).toList();
    for (int i = rules.size() - 1; i >= 0; i--) {
      Rule rule = rules.get(i);
      T before = first.get(i);
      T again = rule.apply(analysis, facts);
      require(
          before.equals(again),
          () ->
              "At %s, the inputs %s gave %s the fact %s, and then %s."
                  .formatted(rule.op(), inputs(rule, facts), rule.target(), before, again));
    }
  }

  void requireMonotoneDecisions() {
    for (OpEdges edges : constraints.sites.values()) {
      for (Passage passage : edges.passages) {
        if (passage.guard instanceof Guard.Test test) {
          analysis.decider().ifPresent(mayPass -> requireMonotone(mayPass, test, passage));
        }
      }
    }
  }

  private void requireMonotone(
      BiPredicate<T, Guard.Test> mayPass, Guard.Test test, Passage passage) {
    require(
        !mayPass.test(analysis.lattice().bottom(), test),
        () -> "At %s, bottom opens a branch.".formatted(passage.from));
    for (int turn = 0; turn < pairs.size(); turn++) {
      T lower = new Supposed(turn, false).get(analysis, passage.tested(test.value()));
      T upper = new Supposed(turn, true).get(analysis, passage.tested(test.value()));
      require(
          !mayPass.test(lower, test) || mayPass.test(upper, test),
          () ->
              "At %s, %s opens a branch that the greater %s closes."
                  .formatted(passage.from, lower, upper));
    }
  }

  private List<T> inputs(Rule rule, Facts facts) {
    return rule.sources().stream().map(source -> facts.get(analysis, source)).toList();
  }

  /** Gives each value one end of a pair. Each turn deals the pairs out one place further on. */
  private final class Supposed implements Facts {
    private final int turn;
    private final boolean grown;

    Supposed(int turn, boolean grown) {
      this.turn = turn;
      this.grown = grown;
    }

    @Override
    @SuppressWarnings("unchecked") // U is T when the analysis is the subject.
    public <U> U get(Analysis<U> wanted, At<Value> place) {
      Value value = place.item();
      if (wanted != analysis) {
        return others.get(wanted, value);
      }
      TransferLaws.Growth<T> pair = pairs.get((value.id() + turn) % pairs.size());
      T fact = subject.fit(pair.fact(), value);
      return (U)
          (grown
              ? subject.fit(analysis.lattice().join(fact, subject.fit(pair.added(), value)), value)
              : fact);
    }
  }
}
