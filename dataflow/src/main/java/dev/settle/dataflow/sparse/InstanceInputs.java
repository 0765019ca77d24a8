package dev.settle.dataflow.sparse;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.DenseAnalysis;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.Inputs;
import dev.settle.dataflow.index.OpInstances;
import dev.settle.dataflow.index.Terms;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The view that a transfer function gets. The solver moves one from term to term, so that a visit
 * allocates nothing.
 *
 * @param <T> the type of a fact
 */
public final class InstanceInputs<T> implements Inputs<T> {
  private final OpEquations<T> equations;
  private final Map<Analysis<?>, OpEquations<?>> others;
  private final Terms terms;
  private final OpInstances instances;
  private int term;
  private int instance;
  private int firstPort;
  private int endOfPorts;

  // The ports that are inputs. They are all, unless the analysis is two-way.
  private int firstInput;
  private int endOfInputs;

  private @Nullable Analysis<?> supposed;
  private boolean supposesTop;

  InstanceInputs(OpEquations<T> equations, Map<Analysis<?>, OpEquations<?>> others) {
    this.equations = equations;
    this.others = others;
    this.terms = equations.terms();
    this.instances = equations.index().instances();
  }

  void moveTo(int newTerm) {
    term = newTerm;
    instance = terms.instance(newTerm);
    firstPort = terms.firstInput(instance);
    endOfPorts = terms.endOfInputs(instance);
    firstInput = firstPort;
    endOfInputs = endOfPorts;
    if (isTwoWay() && isBackward()) {
      firstInput = instances.outputPort(instance, 0);
    } else if (isTwoWay()) {
      endOfInputs = instances.outputPort(instance, 0);
    }
  }

  private boolean isTwoWay() {
    return terms.direction() == Direction.BOTH;
  }

  @Override
  public boolean isBackward() {
    return terms.isBackward(term);
  }

  @Override
  public int size() {
    boolean hasArguments = isBackward() && instances.hasFlow(instance);
    return hasArguments ? instances.op(instance).resultCount() : endOfInputs - firstInput;
  }

  /**
   * Returns the number of inputs, with the region arguments that follow the results backward, and
   * the op's control, which comes last.
   */
  public int portCount() {
    return endOfPorts - firstPort + (terms.hasControl() ? 1 : 0);
  }

  public int node(int index) {
    int port = firstPort + index;
    return port < endOfPorts ? instances.readNode(port) : terms.controlNode(instance);
  }

  @Override
  public T control() {
    return equations.get(terms.controlNode(instance));
  }

  boolean isJoined(int index) {
    int port = firstPort + index;
    return port >= firstInput && port < endOfInputs && !instances.isCarried(port);
  }

  @Override
  public T get(int index) {
    return equations.get(node(inputPosition(index)));
  }

  private int inputPosition(int index) {
    return firstInput - firstPort + Objects.checkIndex(index, size());
  }

  @Override
  public T operand(int index) {
    return isTwoWay() ? equations.get(node(operandPosition(index))) : Inputs.super.operand(index);
  }

  private int operandPosition(int index) {
    return Objects.checkIndex(index, instances.op(instance).operandCount());
  }

  @Override
  public T result(int index) {
    return isTwoWay() ? equations.get(node(resultPosition(index))) : Inputs.super.result(index);
  }

  private int resultPosition(int index) {
    Op op = instances.op(instance);
    return op.operandCount() + Objects.checkIndex(index, op.resultCount());
  }

  @Override
  public T joined() {
    int joinNode = portCount() > Terms.WIDE && !isTwoWay() ? terms.joinNode(instance) : -1;
    return joinNode < 0 ? joinPorts(firstInput, endOfInputs) : equations.get(joinNode);
  }

  T joinInputsOf(int other) {
    return joinPorts(terms.firstInput(other), terms.endOfInputs(other));
  }

  private T joinPorts(int first, int end) {
    T joined = equations.bottom();
    for (int port = first; port < end; port++) {
      if (!instances.isCarried(port)) {
        joined = equations.join(joined, equations.get(instances.readNode(port)));
      }
    }
    return joined;
  }

  @Override
  public Value output() {
    int output = terms.output(term);
    int port =
        isBackward()
            ? instances.operandPort(instance, output)
            : instances.outputPort(instance, output);
    return Objects.requireNonNull(equations.index().value(instances.node(port)));
  }

  @Override
  public boolean isBranch() {
    return instances.isBranch(instance);
  }

  @Override
  public <U> U operand(Analysis<U> other, int index) {
    Op op = instances.op(instance);
    int port = instances.operandPort(instance, Objects.checkIndex(index, op.operandCount()));
    return factOf(other, read(other).holder(instances.readNode(port)));
  }

  @Override
  public <U> U result(Analysis<U> other, int index) {
    if (equations.reach().isSolvedWith(equations.analysis())) {
      throw new IllegalStateException(
          "an analysis that helps decide branches can read only the facts of operands");
    }
    Op op = instances.op(instance);
    int port = instances.outputPort(instance, Objects.checkIndex(index, op.resultCount()));
    return factOf(other, instances.node(port));
  }

  private <U> U factOf(Analysis<U> other, int node) {
    if (other == supposed) {
      return supposesTop ? other.lattice().top() : other.lattice().bottom();
    }
    return read(other).get(node);
  }

  /** Makes this view give top, or else bottom, for every fact of another analysis. */
  InstanceInputs<T> supposing(Analysis<?> other, boolean top) {
    supposed = other;
    supposesTop = top;
    return this;
  }

  @Override
  public <U> U before(DenseAnalysis<U> other) {
    return equations.denseReads().of(other).before(instance);
  }

  @Override
  public <U> U after(DenseAnalysis<U> other) {
    return equations.denseReads().of(other).after(instance);
  }

  @SuppressWarnings("unchecked") // The map pairs each analysis with equations of its own type.
  <U> OpEquations<U> read(Analysis<U> other) {
    if (!equations.analysesRead().contains(other)) {
      throw new IllegalStateException("declare that it reads " + other + ", with reading()");
    }
    return (OpEquations<U>) Objects.requireNonNull(others.get(other));
  }

  public List<T> facts() {
    List<T> facts = new ArrayList<>(portCount());
    for (int i = 0; i < portCount(); i++) {
      facts.add(equations.get(node(i)));
    }
    return facts;
  }

  /** Returns this view with other facts for its inputs, to see what the transfer makes of them. */
  public Inputs<T> replacing(List<T> facts) {
    T joined = equations.bottom();
    for (int i = 0; i < facts.size(); i++) {
      if (isJoined(i)) {
        joined = equations.join(joined, facts.get(i));
      }
    }
    return new Supposed<>(this, facts::get, joined);
  }

  /** Returns this view with bottom for every input but one, or for all if {@code kept} is -1. */
  public Inputs<T> keepingOnly(int kept, T fact) {
    T bottom = equations.bottom();
    T joined = kept >= 0 && isJoined(kept) ? fact : bottom;
    return new Supposed<>(this, index -> index == kept ? fact : bottom, joined);
  }

  private record Supposed<T>(InstanceInputs<T> real, IntFunction<T> facts, T joined)
      implements Inputs<T> {
    @Override
    public int size() {
      return real.size();
    }

    @Override
    public T get(int index) {
      return facts.apply(real.inputPosition(index));
    }

    @Override
    public boolean isBackward() {
      return real.isBackward();
    }

    @Override
    public T operand(int index) {
      return real.isTwoWay() ? facts.apply(real.operandPosition(index)) : real.operand(index);
    }

    @Override
    public T result(int index) {
      return real.isTwoWay() ? facts.apply(real.resultPosition(index)) : real.result(index);
    }

    @Override
    public Value output() {
      return real.output();
    }

    @Override
    public boolean isBranch() {
      return real.isBranch();
    }

    @Override
    public T control() {
      return real.terms.hasControl() ? facts.apply(real.portCount() - 1) : real.control();
    }

    @Override
    public <U> U operand(Analysis<U> other, int index) {
      return real.operand(other, index);
    }

    @Override
    public <U> U result(Analysis<U> other, int index) {
      return real.result(other, index);
    }

    @Override
    public <U> U before(DenseAnalysis<U> other) {
      return real.before(other);
    }

    @Override
    public <U> U after(DenseAnalysis<U> other) {
      return real.after(other);
    }
  }
}
