package dev.settle.dataflow;

import dev.settle.graph.Op;
import dev.settle.graph.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;

/**
 * The view that a transfer function gets. The solver moves one from term to term, so that a visit
 * allocates nothing.
 *
 * @param <T> the type of a fact
 */
final class SiteInputs<T> implements Inputs<T> {
  private final OpEquations<T> equations;
  private final Map<Analysis<?>, OpEquations<?>> others;
  private final Terms terms;
  private final Sites sites;
  private int term;
  private int site;
  private int firstPort;
  private int endOfPorts;

  SiteInputs(OpEquations<T> equations, Map<Analysis<?>, OpEquations<?>> others) {
    this.equations = equations;
    this.others = others;
    this.terms = equations.terms;
    this.sites = equations.index.sites;
  }

  void moveTo(int newTerm) {
    term = newTerm;
    site = terms.site(newTerm);
    firstPort = terms.firstInput(site);
    endOfPorts = terms.endOfInputs(site);
  }

  SiteInputs<T> copyAt(int otherTerm) {
    SiteInputs<T> copy = new SiteInputs<>(equations, others);
    copy.moveTo(otherTerm);
    return copy;
  }

  @Override
  public int size() {
    return endOfPorts - firstPort;
  }

  int node(int index) {
    return sites.node(firstPort + Objects.checkIndex(index, size()));
  }

  boolean isJoined(int index) {
    return !sites.isCarried(firstPort + index);
  }

  @Override
  public T get(int index) {
    return equations.get(node(index));
  }

  @Override
  public T joined() {
    int junction = size() > Terms.WIDE ? terms.junction(site) : -1;
    return junction < 0 ? joinPorts(firstPort, endOfPorts) : equations.get(junction);
  }

  T joinPorts(int first, int end) {
    T joined = equations.bottom;
    for (int port = first; port < end; port++) {
      if (!sites.isCarried(port)) {
        joined = equations.join(joined, equations.get(sites.node(port)));
      }
    }
    return joined;
  }

  @Override
  public Value output() {
    int output = terms.output(term);
    int port =
        terms.direction == Direction.FORWARD
            ? sites.outputPort(site, output)
            : sites.operandPort(site, output);
    return Objects.requireNonNull(equations.index.value(sites.node(port)));
  }

  @Override
  public boolean isBranch() {
    return sites.isBranch(site);
  }

  @Override
  public <U> U operand(Analysis<U> other, int index) {
    Op op = sites.op(site);
    int port = sites.operandPort(site, Objects.checkIndex(index, op.operandCount()));
    return read(other).get(sites.node(port));
  }

  @Override
  public <U> U result(Analysis<U> other, int index) {
    if (equations.reach.isSolvedWith(equations.analysis)) {
      throw new IllegalStateException(
          "an analysis that helps decide branches can read only the facts of operands");
    }
    Op op = sites.op(site);
    int port = sites.outputPort(site, Objects.checkIndex(index, op.resultCount()));
    return read(other).get(sites.node(port));
  }

  @SuppressWarnings("unchecked") // The map pairs each analysis with equations of its own type.
  private <U> OpEquations<U> read(Analysis<U> other) {
    if (!equations.analysis.reads().contains(other)) {
      throw new IllegalStateException("declare that it reads " + other + ", with reading()");
    }
    return (OpEquations<U>) Objects.requireNonNull(others.get(other));
  }

  List<T> facts() {
    List<T> facts = new ArrayList<>(size());
    for (int i = 0; i < size(); i++) {
      facts.add(get(i));
    }
    return facts;
  }

  /** Returns this view with other facts for its inputs, to see what the transfer makes of them. */
  Inputs<T> replacing(List<T> facts) {
    T joined = equations.bottom;
    for (int i = 0; i < facts.size(); i++) {
      if (isJoined(i)) {
        joined = equations.join(joined, facts.get(i));
      }
    }
    return new Supposed<>(this, facts::get, joined);
  }

  /** Returns this view with bottom for every input but one, or for all if {@code kept} is -1. */
  Inputs<T> keepingOnly(int kept, T fact) {
    T bottom = equations.bottom;
    T joined = kept >= 0 && isJoined(kept) ? fact : bottom;
    return new Supposed<>(this, index -> index == kept ? fact : bottom, joined);
  }

  private record Supposed<T>(Inputs<T> real, IntFunction<T> facts, T joined) implements Inputs<T> {
    @Override
    public int size() {
      return real.size();
    }

    @Override
    public T get(int index) {
      return facts.apply(index);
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
    public <U> U operand(Analysis<U> other, int index) {
      return real.operand(other, index);
    }

    @Override
    public <U> U result(Analysis<U> other, int index) {
      return real.result(other, index);
    }
  }
}
