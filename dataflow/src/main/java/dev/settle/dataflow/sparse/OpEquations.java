package dev.settle.dataflow.sparse;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.Inputs;
import dev.settle.dataflow.LinkTransfer;
import dev.settle.dataflow.OpAnalysis;
import dev.settle.dataflow.Transfer;
import dev.settle.dataflow.checked.JoinCheck;
import dev.settle.dataflow.engine.Equations;
import dev.settle.dataflow.engine.Failures;
import dev.settle.dataflow.index.EdgeTerm;
import dev.settle.dataflow.index.Index;
import dev.settle.dataflow.index.OpInstances;
import dev.settle.dataflow.index.Terms;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.algo.IntGraph;
import dev.settle.graph.flow.Guard;
import dev.settle.lattice.Cell;
import dev.settle.lattice.ChangeResult;
import dev.settle.lattice.Lattice;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.collections.api.list.primitive.IntList;
import org.jspecify.annotations.Nullable;

/**
 * One analysis on one op graph: a node's fact is the join of those of its terms whose control
 * points are reached.
 *
 * @param <T> the type of a fact
 */
public class OpEquations<T> extends Equations<T> {
  private final Rules<T> rules;
  private final Index index;
  private final Terms terms;
  private final Reachability reach;
  private final Map<Analysis<?>, OpEquations<?>> others;
  private final OpInstances instances;
  private final IntGraph reads;
  private final InstanceInputs<T> inputs;
  private final SigmaTransfer<T> sigmas;
  private final boolean skipsControl;
  private final boolean allOpen;
  private final @Nullable TermMonotonicity<T> monotonicity;
  private final @Nullable JoinCheck<T> joinLaws;
  private final List<OpAnalysis<?>> analysesRead;
  private final List<PortWatcher> watchers = new ArrayList<>();
  private final DenseReads denseReads = new DenseReads();
  private BitSet passThrough = new BitSet();

  /**
   * Sets up equations whose facts are all bottom.
   *
   * @param others the equations of at least the analyses that this one reads
   */
  OpEquations(
      Rules<T> rules,
      Index index,
      Reachability reach,
      Map<Analysis<?>, OpEquations<?>> others,
      boolean checked) {
    super(
        rules.analysis().name(),
        rules.analysis().lattice(),
        termsOf(rules.analysis(), index).size());
    this.rules = rules;
    this.index = index;
    this.terms = termsOf(analysis(), index);
    this.reach = reach;
    this.others = others;
    this.analysesRead = analysis().reads();
    this.instances = index.instances();
    this.reads = terms.inputs();
    this.inputs = new InstanceInputs<>(this, others);
    this.sigmas = new SigmaTransfer<>(this, inputs);
    this.skipsControl = !analysis().followsControlEdges() && !index.control().isEmpty();
    this.allOpen = reach.allOpen();
    this.monotonicity = checked ? new TermMonotonicity<>(this) : null;
    this.joinLaws = checked ? new JoinCheck<>(name(), lattice(), this::print) : null;
  }

  private static Terms termsOf(Analysis<?> analysis, Index index) {
    return analysis.controlTransfer().isPresent()
        ? index.termsWithControl()
        : index.terms(analysis.direction());
  }

  public Analysis<T> analysis() {
    return rules.analysis();
  }

  public Index index() {
    return index;
  }

  public Terms terms() {
    return terms;
  }

  int holder(int node) {
    return index.holder(node, terms.direction());
  }

  public SigmaTransfer<T> sigmas() {
    return sigmas;
  }

  public Reachability reach() {
    return reach;
  }

  List<OpAnalysis<?>> analysesRead() {
    return analysesRead;
  }

  /** Declares that these equations read an analysis that is solved together with them. */
  void readThrough(PortWatcher watcher) {
    watchers.add(watcher);
  }

  List<PortWatcher> watchers() {
    return watchers;
  }

  /** Returns the equations of a sparse analysis that this one reads. */
  OpEquations<?> read(Analysis<?> other) {
    return inputs.read(other);
  }

  Rules<T> rules() {
    return rules;
  }

  /** Returns whether a node's fact is just the join of its inputs. */
  boolean passesThrough(int node) {
    return passThrough.get(node);
  }

  /** Returns whether a node is of a control edge that the analysis does not follow. */
  boolean isSkipped(int node) {
    return skipsControl && index.control().get(node);
  }

  DenseReads denseReads() {
    return denseReads;
  }

  /** Prepares to take a short cut through the ops that do not concern the analysis. */
  void findPassThroughNodes() {
    // Such a node joins all that it reads, which must not include its op's control.
    if (!terms.hasControl()) {
      rules.onlyAt().ifPresent(onlyAt -> passThrough = PassThroughNodes.of(this, onlyAt));
    }
  }

  /** Drops what is remembered about nodes whose equations an edit may have changed. */
  public void reconsider(IntList nodes) {
    nodes.forEach(passThrough::clear);
    if (monotonicity != null) {
      monotonicity.forget();
    }
  }

  @Override
  protected List<Dependency> dependencies() {
    return OpDependencies.of(this);
  }

  @Override
  protected void initialize(int[] nodes, int start, int end) {
    for (int i = start; i < end; i++) {
      int node = nodes[i];
      if (!passThrough.get(node)) {
        initialize(node);
        continue;
      }
      try {
        set(node, joinInputs(node));
      } catch (RuntimeException failure) {
        throw Failures.thrownBy(name(), describe(node), failure);
      }
    }
  }

  @Override
  protected T evaluate(int node) {
    return passThrough.get(node) ? joinInputs(node) : super.evaluate(node);
  }

  @Override
  protected ChangeResult joinInto(Cell<T> cell, int node) {
    if (passThrough.get(node)) {
      return join(cell, joinInputs(node));
    }
    if (isSkipped(node)) {
      return ChangeResult.NO_CHANGE;
    }
    ChangeResult seeded = ChangeResult.NO_CHANGE;
    T passedOn = bottom();
    int end = terms.end(node);
    for (int term = terms.start(node); term < end; term++) {
      if (isOpen(term)) {
        seeded = seeded.or(seed(cell, generatedBy(term)));
        passedOn = join(passedOn, passedOnBy(term));
      }
    }
    return seeded.or(join(cell, passedOn));
  }

  private T joinInputs(int node) {
    int start = reads.start(node);
    int end = reads.end(node);
    if (start == end) {
      return bottom();
    }
    T fact = get(reads.neighbour(start));
    for (int edge = start + 1; edge < end; edge++) {
      fact = join(fact, get(reads.neighbour(edge)));
    }
    return fact;
  }

  /** Joins two facts. It skips the call to the lattice in the two cases that make up most joins. */
  public T join(T a, T b) {
    observeJoin(a, b);
    return a == bottom() || a == b ? b : lattice().join(a, b);
  }

  private ChangeResult join(Cell<T> cell, T fact) {
    observeJoin(cell.get(), fact);
    return fact == bottom() ? ChangeResult.NO_CHANGE : cell.join(fact);
  }

  private ChangeResult seed(Cell<T> cell, T fact) {
    observeJoin(cell.get(), fact);
    return fact == bottom() ? ChangeResult.NO_CHANGE : cell.seed(fact);
  }

  private void observeJoin(T a, T b) {
    if (joinLaws != null) {
      joinLaws.observe(a, b);
    }
  }

  /** Returns whether control reaches a term. */
  public boolean isOpen(int term) {
    return allOpen || reach.isOpen(terms.point(term));
  }

  /** Returns the part of a term's fact that needs no input. */
  T generatedBy(int term) {
    try {
      if (!terms.isEdgeTerm(term)) {
        return generate(rules.generatedAt(), instances.op(terms.instance(term)));
      }
      EdgeTerm edge = terms.edgeTerm(term);
      if (edge instanceof EdgeTerm.OverLink link) {
        return generate(rules.generatedAlong(), link.link());
      }
      return edge instanceof EdgeTerm.AtBoundary at
          ? requireFact(analysis().factAt(at.boundary()))
          : bottom();
    } catch (RuntimeException | AssertionError failure) {
      throw Failures.thrownBy(name(), terms.op(term), failure);
    }
  }

  private <P> T generate(Optional<Function<P, T>> generator, P place) {
    return generator.isPresent() ? requireFact(generator.get().apply(place)) : bottom();
  }

  /** Returns the part of a term's fact that comes from its inputs. */
  T passedOnBy(int term) {
    if (monotonicity != null) {
      monotonicity.check(term);
    }
    if (!terms.isEdgeTerm(term)) {
      inputs.moveTo(term);
      return apply(rules.transfer(), rules.argumentTransfer(), term, inputs);
    }
    EdgeTerm edge = terms.edgeTerm(term);
    if (edge instanceof EdgeTerm.OverLink link) {
      return apply(rules.linkTransfer(), link, get(link.from()));
    }
    if (edge instanceof EdgeTerm.OfControl control) {
      return pass(control, get(control.from()));
    }
    if (edge instanceof EdgeTerm.IntoHub into) {
      return get(into.from());
    }
    if (edge instanceof EdgeTerm.Sigma sigma) {
      return sigmas.apply(sigma);
    }
    return edge instanceof EdgeTerm.JoinOfInputs join
        ? inputs.joinInputsOf(join.instance())
        : bottom();
  }

  /** Runs the whole transfer function of a term that is no edge term, on any inputs. */
  public T transfer(int term, Inputs<T> given) {
    return apply(analysis().transfer(), analysis().argumentTransfer(), term, given);
  }

  /** Returns all that a link makes of any fact. */
  public T carry(EdgeTerm.OverLink link, T fact) {
    return apply(analysis().linkTransfer(), link, fact);
  }

  /** Returns what a term of control dependence makes of any fact. */
  public T pass(EdgeTerm.OfControl term, T fact) {
    if (term.role() != EdgeTerm.OfControl.Role.DECIDES) {
      return fact;
    }
    try {
      return requireFact(analysis().controlTransfer().orElseThrow().apply(term.op(), fact));
    } catch (RuntimeException | AssertionError failure) {
      throw Failures.thrownBy(name(), term.op(), failure);
    }
  }

  /** Returns a view of a term's inputs that is not the solver's own. */
  public InstanceInputs<T> inputsOf(int term) {
    InstanceInputs<T> view = new InstanceInputs<>(this, others);
    view.moveTo(term);
    return view;
  }

  private T apply(Transfer<T> transfer, Transfer<T> argumentTransfer, int term, Inputs<T> given) {
    Op op = instances.op(terms.instance(term));
    try {
      return requireFact(
          terms.isOfRegionArgument(term)
              ? argumentTransfer.apply(op, given.output().index(), given)
              : transfer.apply(op, terms.output(term), given));
    } catch (RuntimeException | AssertionError | StackOverflowError failure) {
      throw Failures.thrownBy(name(), op, failure);
    }
  }

  T apply(LinkTransfer<T> transfer, EdgeTerm.OverLink link, T fact) {
    try {
      return requireFact(transfer.apply(link.link(), fact, value -> get(link.testedNode(value))));
    } catch (RuntimeException | AssertionError failure) {
      throw Failures.thrownBy(name(), link.link().from(), failure);
    }
  }

  private static <T> T requireFact(T fact) {
    return Objects.requireNonNull(fact, "a fact cannot be null");
  }

  boolean mayPass(Guard.Test test, int node) {
    try {
      return analysis().decider().map(decider -> decider.test(get(node), test)).orElse(true);
    } catch (RuntimeException | AssertionError failure) {
      throw Failures.thrownBy(name(), "a branch on " + describe(node), failure);
    }
  }

  @Override
  protected boolean runsBackward() {
    return terms.direction() == Direction.BACKWARD;
  }

  @Override
  protected boolean isJoinNode(int node) {
    return terms.isJoinNode(node);
  }

  @Override
  protected boolean mergesPaths(int node) {
    return terms.end(node) - terms.start(node) > 1;
  }

  @Override
  protected boolean isSigma(int node) {
    return index.sigmas().contains(node);
  }

  @Override
  protected Lattice<T> latticeAt(int head) {
    Value value = index.value(head);
    return value == null ? lattice() : rules.widening().apply(value);
  }

  @Override
  protected String describe(int node) {
    Value value = index.value(node);
    if (value == null) {
      // The hub of an unknown op has no term if nothing goes into it.
      boolean hasTerm = terms.start(node) < terms.end(node);
      return "the inputs of " + (hasTerm ? terms.op(terms.start(node)) : "an unknown op");
    }
    String role = value instanceof Value.Argument ? ", an argument of " : ", a result of ";
    return value + role + value.owner();
  }

  @Override
  protected String print(T fact) {
    return analysis().print(index.graph(), fact);
  }
}
