package dev.settle.dataflow.sparse;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.LinkTransfer;
import dev.settle.dataflow.OpAnalysis;
import dev.settle.dataflow.checked.JoinCheck;
import dev.settle.dataflow.engine.Equations;
import dev.settle.dataflow.engine.Failures;
import dev.settle.dataflow.index.EdgeTerm;
import dev.settle.dataflow.index.Index;
import dev.settle.dataflow.index.Terms;
import dev.settle.graph.Value;
import dev.settle.graph.algo.IntGraph;
import dev.settle.lattice.Cell;
import dev.settle.lattice.ChangeResult;
import dev.settle.lattice.Lattice;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
  private final IntGraph reads;
  private final TermEvaluator<T> evaluator;
  private final boolean skipsControl;
  private final boolean allOpen;
  private final @Nullable JoinCheck<T> joinLaws;
  private final List<OpAnalysis<?>> analysesRead;
  private final List<PortWatcher> watchers = new ArrayList<>();
  private final DenseReads denseReads = new DenseReads();
  private final PassThroughNodes passThrough = new PassThroughNodes();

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
    this.analysesRead = analysis().reads();
    this.reads = terms.inputs();
    this.evaluator = new TermEvaluator<>(this, others, checked);
    this.skipsControl = !analysis().followsControlEdges() && !index.control().isEmpty();
    this.allOpen = reach.allOpen();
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
    return evaluator.sigmas();
  }

  public TermEvaluator<T> evaluator() {
    return evaluator;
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
    return evaluator.read(other);
  }

  public Rules<T> rules() {
    return rules;
  }

  /** Returns whether a node's fact is just the join of its inputs. */
  boolean passesThrough(int node) {
    return passThrough.joinsInputs(node);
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
    if (!terms.hasControl() && rules.onlyAt().isPresent()) {
      passThrough.find(this, rules.onlyAt().get());
    }
  }

  /** Drops what is remembered about nodes whose equations an edit may have changed. */
  public void reconsider(IntList nodes) {
    passThrough.reconsider(nodes);
    evaluator.forgetAnswers();
  }

  @Override
  protected List<Dependency> dependencies() {
    return OpDependencies.of(this);
  }

  @Override
  protected void initialize(int[] nodes, int start, int end) {
    int next = initializePassThrough(nodes, start, end);
    while (next < end) {
      initialize(nodes[next]);
      next = initializePassThrough(nodes, next + 1, end);
    }
  }

  /**
   * Gives first facts to pass-through nodes, and returns where the first other node stands. This
   * loop is apart from the analysis's functions so that the compiler is done with it early.
   */
  private int initializePassThrough(int[] nodes, int start, int end) {
    int i = start;
    try {
      for (; i < end && passThrough.joinsInputs(nodes[i]); i++) {
        int node = nodes[i];
        int first = reads.start(node);
        if (reads.end(node) == first + 1) {
          copy(node, reads.neighbour(first));
        } else {
          set(node, joinInputs(node));
        }
      }
    } catch (RuntimeException failure) {
      throw Failures.thrownBy(name(), describe(nodes[i]), failure);
    }
    return i;
  }

  /** A join rises with its inputs, so it already covers the node's old fact. */
  @Override
  protected ChangeResult rise(int node) {
    if (passThrough.joinsInputs(node)) {
      return replace(node, joinInputs(node));
    }
    return passThrough.joinsSources(node) ? replace(node, joinSources(node)) : super.rise(node);
  }

  @Override
  protected T evaluate(int node) {
    if (passThrough.joinsInputs(node)) {
      return joinInputs(node);
    }
    return passThrough.joinsSources(node) ? joinSources(node) : super.evaluate(node);
  }

  @Override
  protected ChangeResult joinInto(Cell<T> cell, int node) {
    if (passThrough.joinsInputs(node)) {
      return join(cell, joinInputs(node));
    }
    if (passThrough.joinsSources(node)) {
      return join(cell, joinSources(node));
    }
    if (isSkipped(node)) {
      return ChangeResult.NO_CHANGE;
    }
    ChangeResult seeded = ChangeResult.NO_CHANGE;
    T passedOn = bottom();
    T previous = bottom();
    int end = terms.end(node);
    for (int term = terms.start(node); term < end; term++) {
      if (!terms.isEdgeTerm(term) && passThrough.isPlain(terms.instance(term))) {
        T input = evaluator.joinedInputs(terms.instance(term));
        passedOn = input == previous ? passedOn : join(passedOn, input);
        previous = input;
      } else if (isOpen(term)) {
        seeded = seeded.or(seed(cell, evaluator.generatedBy(term)));
        passedOn = join(passedOn, evaluator.passedOnBy(term));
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
    T previous = fact;
    for (int edge = start + 1; edge < end; edge++) {
      T input = get(reads.neighbour(edge));
      // Neighbouring inputs mostly share one fact, which need be joined only once.
      if (input != previous) {
        fact = join(fact, input);
        previous = input;
      }
    }
    return fact;
  }

  private T joinSources(int node) {
    T fact = bottom();
    for (int term = terms.start(node); term < terms.end(node); term++) {
      fact = join(fact, get(terms.source(term)));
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

  /** Returns what a link's transfer function makes of a fact. */
  T along(LinkTransfer<T> transfer, EdgeTerm.OverLink link, T fact) {
    return evaluator.apply(transfer, link, fact);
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
