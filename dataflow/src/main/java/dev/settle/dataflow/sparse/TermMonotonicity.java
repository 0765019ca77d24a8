package dev.settle.dataflow.sparse;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.checked.MonotonicityCheck;
import dev.settle.dataflow.index.EdgeTerm;
import dev.settle.dataflow.index.Terms;
import dev.settle.graph.Op;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Checked mode's test that the function behind each term is monotone.
 *
 * @param <T> the type of a fact
 */
final class TermMonotonicity<T> {
  private final OpEquations<T> equations;
  private final Terms terms;
  private final MonotonicityCheck<T> check;

  TermMonotonicity(OpEquations<T> equations) {
    this.equations = equations;
    this.terms = equations.terms();
    this.check = new MonotonicityCheck<>(equations.name(), equations.lattice(), equations::print);
  }

  /** Drops the earlier answers, which an edit may have outdated. */
  void forget() {
    check.forget();
  }

  /** Tests a term around the facts that it now reads. */
  void check(int term) {
    if (!terms.isEdgeTerm(term)) {
      checkTransfer(term);
      return;
    }
    EdgeTerm edge = terms.edgeTerm(term);
    if (edge instanceof EdgeTerm.OverLink link) {
      checkOneInput(term, link.from(), fact -> equations.evaluator().carry(link, fact));
    } else if (edge instanceof EdgeTerm.OfControl control) {
      checkOneInput(term, control.from(), fact -> equations.evaluator().pass(control, fact));
    } else if (edge instanceof EdgeTerm.Sigma sigma) {
      SigmaTransfer<T> sigmas = equations.sigmas();
      check.observe(term, sigma.op(), sigmas.inputs(sigma), facts -> sigmas.apply(sigma, facts));
    }
  }

  private void checkOneInput(int term, int input, UnaryOperator<T> function) {
    List<T> given = List.of(equations.get(input));
    check.observe(term, terms.op(term), given, facts -> function.apply(facts.get(0)));
  }

  private void checkTransfer(int term) {
    Op op = terms.op(term);
    InstanceInputs<T> view = equations.evaluator().inputsOf(term);
    check.observe(
        term,
        op,
        view.facts(),
        facts -> equations.evaluator().transfer(term, view.replacing(facts)));
    for (PortWatcher watcher : equations.watchers()) {
      Analysis<?> other = watcher.watched();
      check.observeReading(
          op,
          other.name(),
          equations
              .evaluator()
              .transfer(term, equations.evaluator().inputsOf(term).supposing(other, false)),
          equations.evaluator().transfer(term, view),
          equations
              .evaluator()
              .transfer(term, equations.evaluator().inputsOf(term).supposing(other, true)));
    }
  }
}
