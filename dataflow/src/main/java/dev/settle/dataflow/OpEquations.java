package dev.settle.dataflow;

import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.algo.IntGraph;
import dev.settle.graph.flow.Guard;
import dev.settle.lattice.Lattice;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.collections.api.list.primitive.IntList;
import org.jspecify.annotations.Nullable;

/**
 * One analysis on one op graph: a node's fact is the join of those of its terms whose gates are
 * open.
 *
 * @param <T> the type of a fact
 */
final class OpEquations<T> extends Equations<T> {
  final Analysis<T> analysis;
  final Index index;
  final Terms terms;
  final Reachability reach;

  private final Sites sites;
  private final Transfer<T> transfer;
  private final SiteInputs<T> inputs;
  private final boolean skipsControl;
  private final boolean allOpen;
  private final @Nullable MonotonicityCheck<T> check;
  private final IntGraph reads;
  private BitSet bystanders = new BitSet();

  /**
   * Sets up equations whose facts are all bottom.
   *
   * @param others the equations of at least the analyses that this one reads
   */
  OpEquations(
      Analysis<T> analysis,
      Index index,
      Reachability reach,
      Map<Analysis<?>, OpEquations<?>> others,
      boolean checked) {
    super(analysis.name(), analysis.lattice(), index.terms(analysis.direction()).size());
    this.analysis = analysis;
    this.index = index;
    this.terms = index.terms(analysis.direction());
    this.reach = reach;
    this.sites = index.sites;
    this.transfer = analysis.transfer();
    this.inputs = new SiteInputs<>(this, others);
    this.skipsControl = !analysis.followsControlEdges() && !index.control.isEmpty();
    this.allOpen = reach.allOpen();
    this.reads = terms.inputs();
    this.check = checked ? new MonotonicityCheck<>(name, lattice, this::print) : null;
  }

  /** Prepares to take a short cut through the ops that do not concern the analysis. */
  void findBystanders() {
    analysis.concerns().ifPresent(concerns -> bystanders = Bystanders.of(this, concerns));
  }

  /** Gives up the short cut at nodes whose equations may have changed. */
  void reconsider(IntList nodes) {
    nodes.forEach(bystanders::clear);
  }

  @Override
  T evaluate(int node) {
    return bystanders.get(node) ? joinInputs(node) : joinTerms(node);
  }

  private T joinInputs(int node) {
    int start = reads.start(node);
    int end = reads.end(node);
    if (start == end) {
      return bottom;
    }
    T fact = get(reads.neighbour(start));
    for (int edge = start + 1; edge < end; edge++) {
      fact = join(fact, get(reads.neighbour(edge)));
    }
    return fact;
  }

  private T joinTerms(int node) {
    if (skipsControl && index.control.get(node)) {
      return bottom;
    }
    T fact = bottom;
    int end = terms.end(node);
    for (int term = terms.start(node); term < end; term++) {
      if (isOpen(term)) {
        fact = join(fact, evaluateTerm(term));
      }
    }
    return fact;
  }

  /** Skips the call to the lattice in the two cases that make up most joins. */
  T join(T a, T b) {
    return a == bottom || a == b ? b : lattice.join(a, b);
  }

  boolean isOpen(int term) {
    return allOpen || reach.isOpen(terms.gate(term));
  }

  T evaluateTerm(int term) {
    if (terms.isCrossing(term)) {
      return cross(term);
    }
    inputs.moveTo(term);
    T fact = transfer(term, inputs);
    if (check != null) {
      checkTransfer(check, term, fact);
    }
    return fact;
  }

  /** Runs the transfer function of a term that is no crossing, on any inputs. */
  T transfer(int term, Inputs<T> given) {
    Op op = sites.op(terms.site(term));
    try {
      return requireFact(transfer.apply(op, terms.output(term), given));
    } catch (RuntimeException | AssertionError | StackOverflowError failure) {
      throw SolverException.failed(name, op, failure);
    }
  }

  /** Returns a view of a term's inputs that is not the solver's own. */
  SiteInputs<T> inputsOf(int term) {
    return inputs.copyAt(term);
  }

  private void checkTransfer(MonotonicityCheck<T> checker, int term, T fact) {
    checker.observe(
        term,
        sites.op(terms.site(term)),
        inputs.facts(),
        fact,
        facts -> transfer(term, inputs.replacing(facts)));
  }

  private T cross(int term) {
    Crossing crossing = terms.crossing(term);
    if (crossing instanceof Crossing.OverLink link) {
      T fact = carry(link, get(link.from()));
      if (check != null) {
        check.observe(
            term,
            link.link().from(),
            List.of(get(link.from())),
            fact,
            facts -> carry(link, facts.get(0)));
      }
      return fact;
    }
    if (crossing instanceof Crossing.Gathering gathering) {
      return inputs.joinPorts(
          terms.firstInput(gathering.site()), terms.endOfInputs(gathering.site()));
    }
    Boundary boundary = ((Crossing.AtBoundary) crossing).boundary();
    try {
      return requireFact(analysis.factAt(boundary));
    } catch (RuntimeException | AssertionError failure) {
      throw SolverException.failed(name, boundary.op(), failure);
    }
  }

  /** Returns what a link makes of a fact. */
  T carry(Crossing.OverLink link, T fact) {
    try {
      return requireFact(
          analysis.linkTransfer().apply(link.link(), fact, value -> tested(link, value)));
    } catch (RuntimeException | AssertionError failure) {
      throw SolverException.failed(name, link.link().from(), failure);
    }
  }

  private T tested(Crossing.OverLink link, Value value) {
    int position = link.tested().indexOf(value);
    if (position < 0) {
      throw new IllegalArgumentException(value + " has no part in the guard of this link");
    }
    return get(link.testedNodes().get(position));
  }

  private static <T> T requireFact(T fact) {
    return Objects.requireNonNull(fact, "a fact cannot be null");
  }

  boolean mayPass(Guard.Test test, int node) {
    try {
      return analysis.decider().map(decider -> decider.test(get(node), test)).orElse(true);
    } catch (RuntimeException | AssertionError failure) {
      throw SolverException.failed(name, "a branch on " + describe(node), failure);
    }
  }

  /** Forgets what checked mode has seen, which an edit to an op makes void. */
  void forgetChecks() {
    if (check != null) {
      check.forget();
    }
  }

  @Override
  Lattice<T> latticeAt(int head) {
    Value value = index.value(head);
    return value == null ? lattice : analysis.latticeAt(value);
  }

  @Override
  String describe(int node) {
    Value value = index.value(node);
    if (value == null) {
      return "the inputs of "
          + sites.op(((Crossing.Gathering) terms.crossing(terms.start(node))).site());
    }
    String role = value instanceof Value.Argument ? ", an argument of " : ", a result of ";
    return value + role + value.owner();
  }

  @Override
  String print(T fact) {
    return analysis.print(index.graph, fact);
  }
}
