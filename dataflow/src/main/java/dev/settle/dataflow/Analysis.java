package dev.settle.dataflow;

import dev.settle.dataflow.sparse.CopyingTransfer;
import dev.settle.dataflow.sparse.Rules;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import dev.settle.lattice.Cell;
import dev.settle.lattice.Lattice;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A dataflow problem on op graphs: a lattice, a direction and a transfer function. The solver
 * supplies the rest: regions, branches, calls, dead code and termination.
 *
 * <p>An analysis is immutable and holds no results. Each method that refines it returns a new one,
 * and analyses are told apart by identity, so keep the last in a constant.
 *
 * @param <T> the type of a fact
 */
public final class Analysis<T> implements OpAnalysis<T> {
  private final String name;
  private final Direction direction;
  private final Lattice<T> lattice;
  private final Transfer<T> transfer;

  // Set only on a copy that no one else has seen yet.
  private @Nullable Function<Boundary, T> boundary;
  private LinkTransfer<T> linkTransfer = new CopyingTransfer<>();
  private LinkTransfer<T> backwardLinkTransfer = linkTransfer;
  private @Nullable Merging<T> merging;
  private @Nullable Transfer<T> argumentTransfer;
  private Optional<Refinement<T>> refinement = Optional.empty();
  private Optional<Function<Op, T>> generatedAt = Optional.empty();
  private Optional<Function<Link, T>> generatedAlong = Optional.empty();
  private Rules.@Nullable OnlyAt concerns;
  private @Nullable Function<Value, Lattice<T>> wideningAt;
  private List<Supplier<? extends OpAnalysis<?>>> reads = List.of();
  private @Nullable BiPredicate<T, Guard.Test> decider;
  private boolean followsControlEdges;
  private Optional<ControlTransfer<T>> controlTransfer = Optional.empty();
  private boolean distributes;
  private BiFunction<OpGraph, T, String> printer = (graph, fact) -> fact.toString();

  private Analysis(String name, Direction direction, Lattice<T> lattice, Transfer<T> transfer) {
    this.name = name;
    this.direction = direction;
    this.lattice = lattice;
    this.transfer = transfer;
  }

  /** Returns an analysis that computes the facts of results from those of operands. */
  public static <T> Analysis<T> forward(String name, Lattice<T> lattice, Transfer<T> transfer) {
    return new Analysis<>(name, Direction.FORWARD, lattice, transfer);
  }

  /** Returns an analysis that computes the facts of operands from those of results. */
  public static <T> Analysis<T> backward(String name, Lattice<T> lattice, Transfer<T> transfer) {
    return new Analysis<>(name, Direction.BACKWARD, lattice, transfer);
  }

  /**
   * Returns an analysis whose facts travel both ways, to one fixpoint. A value has one fact: the
   * join of all that its definition gives it going forward, and that its uses give it going
   * backward. Flow edges and boundaries count in both directions. Either function may also look at
   * any {@link Inputs#operand(int)} and {@link Inputs#result(int)} of its op.
   */
  public static <T> Analysis<T> twoWay(
      String name, Lattice<T> lattice, Transfer<T> forward, Transfer<T> backward) {
    return new Analysis<>(
        name,
        Direction.BOTH,
        lattice,
        (op, output, in) -> (in.isBackward() ? backward : forward).apply(op, output, in));
  }

  /**
   * Sets how a two-way analysis combines the facts of paths of which a run takes only one. By
   * default it joins them, like all others.
   *
   * @throws IllegalArgumentException unless this analysis is {@link #twoWay}
   */
  public Analysis<T> merging(Merging<T> how) {
    if (direction != Direction.BOTH) {
      throw new IllegalArgumentException(name + " runs one way, so its join is how paths merge");
    }
    Analysis<T> refined = copy();
    refined.merging = how;
    for (Analysis<?> other : how.reads()) {
      refined = refined.reading(other);
    }
    return refined;
  }

  /** Returns what {@link #merging(Merging)} set. */
  public Optional<Merging<T>> merging() {
    return Optional.ofNullable(merging);
  }

  /**
   * Returns a two-way analysis as one direction sees it, for its {@link #transfer} and its {@link
   * #linkTransfer}. The view is not for solving. Of any other analysis, returns that itself.
   */
  public Analysis<T> half(Direction way) {
    if (direction != Direction.BOTH) {
      return this;
    }
    Analysis<T> half = copy(way, lattice);
    half.linkTransfer = way == Direction.BACKWARD ? backwardLinkTransfer : linkTransfer;
    return half;
  }

  /**
   * Sets the fact of what comes from, or goes to, unseen code. The default is top. It adds to the
   * facts that cross an op of unknown flow, and never hides them.
   */
  public Analysis<T> boundary(Function<Boundary, T> fact) {
    Analysis<T> refined = copy();
    refined.boundary = fact;
    refined.distributes = distributes;
    return refined;
  }

  /**
   * Sets the forward transfer function of the region arguments that no flow edge carries, such as a
   * loop's induction variable. Its {@code output} is the argument's position in its block. By
   * default such an argument gets the {@link #boundary} fact, joined with those of the loop's
   * bounds.
   */
  public Analysis<T> regionArguments(Transfer<T> ofArgument) {
    Analysis<T> refined = copy();
    refined.argumentTransfer = ofArgument;
    return refined;
  }

  /**
   * Sets the fact that an op adds to each of its outputs, whatever its inputs are: the "gen" of a
   * gen/kill problem. It enters through {@link Cell#seed}, as a boundary's fact does. With {@link
   * #onlyAt}, it must be bottom at the ops that are left out.
   */
  public Analysis<T> generating(Function<Op, T> fact) {
    Analysis<T> refined = copy();
    refined.generatedAt = Optional.of(fact);
    return refined;
  }

  /** Is {@link #generating} for the fact that a flow edge adds to what it carries. */
  public Analysis<T> generatingAlong(Function<Link, T> fact) {
    Analysis<T> refined = copy();
    refined.generatedAlong = Optional.of(fact);
    return refined;
  }

  /** Sets what flow edges do to the facts that they carry. By default they copy them. */
  public Analysis<T> along(LinkTransfer<T> carry) {
    return along(carry, carry);
  }

  /** Is {@link #along(LinkTransfer)} with a function for each direction in which facts travel. */
  public Analysis<T> along(LinkTransfer<T> forward, LinkTransfer<T> backward) {
    Analysis<T> refined = copy();
    refined.linkTransfer = direction == Direction.BACKWARD ? backward : forward;
    refined.backwardLinkTransfer = backward;
    return refined;
  }

  /**
   * Narrows a value wherever a guard holds: in a region that captures it, in the blocks that a
   * branch dominates, and along the guarded edge. Transfer functions there see the narrowed fact,
   * and so do the analyses that read this one.
   *
   * @throws IllegalArgumentException unless this analysis runs forward
   */
  public Analysis<T> refining(Refinement<T> underGuard) {
    if (direction != Direction.FORWARD) {
      throw new IllegalArgumentException(
          name + " does not run forward, so guards cannot refine it");
    }
    Analysis<T> refined = copy();
    refined.refinement = Optional.of(underGuard);
    return refined;
  }

  /**
   * Runs the transfer function only at branches and at the ops that pass a test. Any other op hands
   * on the join of its inputs, which the solver does about three times faster.
   */
  public Analysis<T> onlyAt(Predicate<Op> test) {
    return onlyAt(test, OpGraph::ops);
  }

  /**
   * Is {@link #onlyAt(Predicate)} for ops that can be found without looking at all the others.
   *
   * @param candidates lists at least the ops of a graph that pass the test
   */
  public Analysis<T> onlyAt(Predicate<Op> test, Function<OpGraph, List<Op>> candidates) {
    Analysis<T> refined = copy();
    refined.concerns = new Rules.OnlyAt(test, candidates);
    return refined;
  }

  /**
   * Lets each value that heads a cycle widen and narrow in its own way, such as to its loop's
   * limit.
   *
   * @param latticeAt gives a lattice that differs from this analysis's only in {@code widen} and
   *     {@code narrow}. It may depend on the ops of the cycle and on their operands.
   */
  public Analysis<T> widening(Function<Value, Lattice<T>> latticeAt) {
    Analysis<T> refined = copy();
    refined.wideningAt = latticeAt;
    return refined;
  }

  /** Lets the transfer function read the facts of {@code other}, which the solver then loads. */
  public Analysis<T> reading(OpAnalysis<?> other) {
    return reading(() -> other);
  }

  /**
   * Is {@link #reading(OpAnalysis)} for an analysis that is made later, such as one that reads this
   * one. Analyses that read each other are solved to one fixpoint, whatever their directions, so
   * each must be monotone in the facts of the others too.
   *
   * @param other gives the same analysis each time that it is asked, which is first at a solve
   */
  public Analysis<T> reading(Supplier<? extends OpAnalysis<?>> other) {
    List<Supplier<? extends OpAnalysis<?>>> all = new ArrayList<>(reads);
    all.add(other);
    Analysis<T> refined = copy();
    refined.reads = List.copyOf(all);
    return refined;
  }

  /**
   * Lets this analysis close flow edges, for itself and for all that are solved with it.
   *
   * @param mayPass says whether a value with the given fact may pass the test. It must be monotone,
   *     and false at bottom.
   * @throws IllegalArgumentException unless this analysis, and all that it reads, run forward
   */
  public Analysis<T> deciding(BiPredicate<T, Guard.Test> mayPass) {
    if (direction != Direction.FORWARD) {
      throw new IllegalArgumentException(name + " runs backward, so it cannot decide branches");
    }
    Analysis<T> refined = copy();
    refined.decider = mayPass;
    return refined;
  }

  /**
   * Is {@link #withControlDependence(ControlTransfer)} where a decision has its conditions' facts.
   */
  public Analysis<T> withControlDependence() {
    return withControlDependence((branch, conditions) -> conditions);
  }

  /**
   * Lets conditions and loop bounds affect what merges after them. The fact of a branch's decision
   * is joined into:
   *
   * <ul>
   *   <li>the results of a choice or a loop, but for one that is always the same outer value;
   *   <li>a block argument, a call's result or a merge of switches, if the branch may choose among
   *       different values for it;
   *   <li>a value that is used after the loop which defines it, if the branch may end that loop.
   * </ul>
   *
   * <p>A value is not affected just by being computed under a branch. For that, join {@link
   * Inputs#control} in the transfer function, or ask {@link Solution#control} about an op. Loops
   * are taken to end, and calls to return.
   *
   * @throws IllegalArgumentException unless this analysis runs forward
   */
  public Analysis<T> withControlDependence(ControlTransfer<T> ofBranch) {
    if (direction != Direction.FORWARD) {
      throw new IllegalArgumentException(name + " must run forward to have control dependence");
    }
    Analysis<T> refined = copy();
    refined.controlTransfer = Optional.of(ofBranch);
    return refined;
  }

  /** Lets facts travel along TensorFlow's control edges, which by default stay at bottom. */
  public Analysis<T> followingControlEdges() {
    Analysis<T> refined = copy();
    refined.followsControlEdges = true;
    return refined;
  }

  /**
   * Declares that every function of this analysis distributes over joins: what it makes of all its
   * inputs is the join of what it makes of each {@linkplain Lattice#atoms atom} of each input
   * alone. "Tainted if any operand is" distributes, and "if both are" does not. {@link
   * Solver#withAllContexts} needs this, and with {@link Solver#checked} tests it.
   *
   * <p>Call it last. Only {@link #boundary}, {@link #printing} and {@link #over} keep the
   * declaration, since any other change might make it false.
   *
   * @throws IllegalArgumentException if the lattice is not {@linkplain Lattice#isDistributive
   *     distributive}, or the analysis runs both ways
   */
  public Analysis<T> distributive() {
    if (!lattice.isDistributive()) {
      throw new IllegalArgumentException(
          name + " cannot be distributive, since its lattice does not declare that it is");
    }
    if (direction == Direction.BOTH) {
      throw new IllegalArgumentException(name + " runs both ways, so it cannot be distributive");
    }
    Analysis<T> refined = copy();
    refined.distributes = true;
    return refined;
  }

  /** Sets how a fact is shown in tables and messages. The default is its {@code toString}. */
  public Analysis<T> printing(BiFunction<OpGraph, T, String> show) {
    Analysis<T> refined = copy();
    refined.printer = show;
    refined.distributes = distributes;
    return refined;
  }

  /**
   * Returns this analysis over another lattice of the same facts, such as one with cells of its
   * own.
   */
  public Analysis<T> over(Lattice<T> other) {
    Analysis<T> refined = copy(direction, other);
    refined.distributes = distributes;
    return refined;
  }

  private Analysis<T> copy(Direction way, Lattice<T> other) {
    Analysis<T> copy = new Analysis<>(name, way, other, transfer);
    copy.backwardLinkTransfer = backwardLinkTransfer;
    copy.merging = merging;
    copy.boundary = boundary;
    copy.linkTransfer = linkTransfer;
    copy.refinement = refinement;
    copy.argumentTransfer = argumentTransfer;
    copy.generatedAt = generatedAt;
    copy.generatedAlong = generatedAlong;
    copy.concerns = concerns;
    copy.wideningAt = wideningAt;
    copy.reads = reads;
    copy.decider = decider;
    copy.controlTransfer = controlTransfer;
    copy.followsControlEdges = followsControlEdges;
    copy.printer = printer;
    return copy;
  }

  private Analysis<T> copy() {
    return copy(direction, lattice);
  }

  /** Returns the name that messages use. */
  @Override
  public String name() {
    return name;
  }

  /** Returns the way in which facts travel. */
  @Override
  public Direction direction() {
    return direction;
  }

  /** Returns the lattice of facts. */
  @Override
  public Lattice<T> lattice() {
    return lattice;
  }

  /**
   * Returns the whole transfer function: with what is {@linkplain #generating generated}, and for
   * every op, those that {@link #onlyAt} leaves out included.
   */
  public Transfer<T> transfer() {
    return withGenerated(passingAtOps());
  }

  /** Returns what {@link #regionArguments} set, or the default, with what is generated. */
  public Transfer<T> argumentTransfer() {
    return withGenerated(passingAtArguments());
  }

  /** Returns what {@link #along} set, with what is {@linkplain #generatingAlong generated}. */
  public LinkTransfer<T> linkTransfer() {
    if (generatedAlong.isEmpty()) {
      return linkTransfer;
    }
    Function<Link, T> generated = generatedAlong.get();
    return (link, fact, tested) ->
        lattice.join(linkTransfer.apply(link, fact, tested), generated.apply(link));
  }

  private Transfer<T> withGenerated(Transfer<T> passing) {
    if (generatedAt.isEmpty()) {
      return passing;
    }
    Function<Op, T> generated = generatedAt.get();
    return (op, output, in) -> lattice.join(passing.apply(op, output, in), generated.apply(op));
  }

  private Transfer<T> passingAtOps() {
    if (concerns == null) {
      return transfer;
    }
    Predicate<Op> test = concerns.test();
    return (op, output, in) ->
        in.isBranch() || test.test(op) ? transfer.apply(op, output, in) : in.joined();
  }

  private Transfer<T> passingAtArguments() {
    if (argumentTransfer != null) {
      return argumentTransfer;
    }
    return (op, argument, in) ->
        lattice.join(factAt(new Boundary(in.output(), Optional.empty())), in.joined());
  }

  /** Returns the parts of this analysis, for the solver. */
  Rules<T> rules() {
    return new Rules<>(
        this,
        passingAtOps(),
        passingAtArguments(),
        linkTransfer,
        generatedAt,
        generatedAlong,
        Optional.ofNullable(concerns),
        Optional.ofNullable(wideningAt));
  }

  /** Returns the fact at a boundary. */
  public T factAt(Boundary place) {
    return boundary == null ? lattice.top() : boundary.apply(place);
  }

  /** Returns the analyses that this one is {@link #reading}. */
  @Override
  public List<OpAnalysis<?>> reads() {
    List<OpAnalysis<?>> all = new ArrayList<>(reads.size());
    for (Supplier<? extends OpAnalysis<?>> other : reads) {
      all.add(Objects.requireNonNull(other.get(), "an analysis that is read is not made yet"));
    }
    return all;
  }

  /** Returns what {@link #refining} set. */
  public Optional<Refinement<T>> refinement() {
    return refinement;
  }

  /** Returns whether this analysis is declared {@link #distributive}, and its lattice too. */
  public boolean isDistributive() {
    return distributes && lattice.isDistributive();
  }

  /** Returns what {@link #withControlDependence} set. */
  public Optional<ControlTransfer<T>> controlTransfer() {
    return controlTransfer;
  }

  /** Returns what {@link #deciding} set. */
  public Optional<BiPredicate<T, Guard.Test>> decider() {
    return Optional.ofNullable(decider);
  }

  /** Returns whether this analysis is {@link #followingControlEdges}. */
  public boolean followsControlEdges() {
    return followsControlEdges;
  }

  /** Returns a fact about a value of {@code graph} as text. */
  @Override
  public String print(OpGraph graph, T fact) {
    return printer.apply(graph, fact);
  }

  @Override
  public String toString() {
    return name;
  }
}
