package dev.settle.dataflow.explain;

import dev.settle.dataflow.index.EdgeTerm;
import dev.settle.dataflow.index.Terms;
import dev.settle.dataflow.sparse.InstanceInputs;
import dev.settle.dataflow.sparse.OpEquations;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The causes of the facts of a one-way analysis, read from its equations. Transfer functions are
 * pure, so running one again with inputs withheld shows what it makes by itself, and which inputs
 * matter to it.
 *
 * @param <T> the type of a fact
 */
final class TermCauses<T> implements CauseGraph<T> {
  private final OpEquations<T> equations;
  private final Terms terms;

  TermCauses(OpEquations<T> equations) {
    this.equations = equations;
    this.terms = equations.terms();
  }

  @Override
  public IntList targets(IntList nodesOfEquations) {
    return nodesOfEquations.collectInt(this::pastCopies, new IntArrayList());
  }

  @Override
  public @Nullable Value valueOf(int node) {
    return equations.index().value(node);
  }

  @Override
  public List<Cause<T>> causesOf(int node) {
    if (isBottom(equations.get(node))) {
      return List.of();
    }
    Set<Cause<T>> causes = new LinkedHashSet<>();
    for (int term = terms.start(node); term < terms.end(node); term++) {
      if (equations.isOpen(term)) {
        examine(node, term, causes);
      }
    }
    causes.removeIf(cause -> cause instanceof Cause.Origin<T> && isBottom(cause.fact()));
    return List.copyOf(causes);
  }

  private void examine(int node, int term, Set<Cause<T>> causes) {
    if (!terms.isEdgeTerm(term)) {
      examineTransfer(term, causes);
    } else if (terms.edgeTerm(term) instanceof EdgeTerm.OverLink link) {
      T fact = equations.evaluator().carry(link, equations.get(link.from()));
      T own = equations.evaluator().carry(link, equations.bottom());
      causes.add(origin(link.link().from(), own));
      if (!leq(fact, own)) {
        // A link refines a whole fact by its guard, so it is not asked about parts.
        causes.add(input(link.from(), link.link().from(), fact, part -> part));
      }
    } else if (terms.edgeTerm(term) instanceof EdgeTerm.Sigma sigma) {
      examineSigma(node, sigma, causes);
    } else if (terms.edgeTerm(term) instanceof EdgeTerm.OfControl control) {
      examineControl(control, causes);
    } else if (terms.edgeTerm(term) instanceof EdgeTerm.IntoHub into) {
      causes.add(input(into.from(), null, equations.get(into.from()), part -> part));
    } else if (terms.edgeTerm(term) instanceof EdgeTerm.AtBoundary at) {
      causes.add(origin(at.boundary().op(), equations.analysis().factAt(at.boundary())));
    }
  }

  /** Of the way from a condition to what it affects, only the branch is a step. */
  private void examineControl(EdgeTerm.OfControl control, Set<Cause<T>> causes) {
    T fact = equations.evaluator().pass(control, equations.get(control.from()));
    T own = equations.evaluator().pass(control, equations.bottom());
    boolean decides = control.role() == EdgeTerm.OfControl.Role.DECIDES;
    if (decides) {
      causes.add(new Cause.Origin<>(control.op(), own, true));
    }
    if (!leq(fact, own)) {
      UnaryOperator<T> pass = part -> equations.evaluator().pass(control, part);
      int from = pastCopies(control.from());
      Op branch = decides ? control.op() : null;
      causes.add(new Cause.Input<>(from, branch, fact, decides, pass, filters(from, pass)));
    }
  }

  /** A guard narrows a whole fact, so it is not asked about parts. */
  private void examineSigma(int node, EdgeTerm.Sigma sigma, Set<Cause<T>> causes) {
    List<T> inputs = equations.sigmas().inputs(sigma);
    inputs.replaceAll(fact -> equations.bottom());
    T own = equations.sigmas().apply(sigma, inputs);
    causes.add(origin(sigma.op(), own));
    T fact = equations.get(node);
    if (leq(fact, own)) {
      return;
    }
    causes.add(input(sigma.from(), sigma.op(), fact, part -> part));
    if (!leq(fact, equations.join(own, equations.get(sigma.from())))) {
      // The refinement gave the value more than it had, from the facts that it read.
      sigma.sourceNodes().forEach(from -> causes.add(input(from, sigma.op(), fact, part -> fact)));
    }
  }

  private void examineTransfer(int term, Set<Cause<T>> causes) {
    Op op = terms.op(term);
    InstanceInputs<T> in = equations.evaluator().inputsOf(term);
    T fact = equations.evaluator().transfer(term, in);
    T own = equations.evaluator().transfer(term, in.keepingOnly(-1, equations.bottom()));
    causes.add(origin(op, own));
    T explained = own;
    List<Integer> silent = new ArrayList<>();
    for (int i = 0; i < in.portCount(); i++) {
      int input = i;
      UnaryOperator<T> alone =
          part -> {
            T made = equations.evaluator().transfer(term, in.keepingOnly(input, part));
            return leq(made, own) ? equations.bottom() : made;
          };
      T made = alone.apply(equations.get(in.node(i)));
      if (!isBottom(made)) {
        causes.add(input(in.node(i), op, fact, alone));
        explained = equations.join(explained, made);
      } else if (!isBottom(equations.get(in.node(i)))) {
        silent.add(i);
      }
    }
    if (!leq(fact, explained)) {
      // The inputs matter only together, as those of a sum do.
      for (int input : neededOf(silent, term, in, fact)) {
        causes.add(input(in.node(input), op, fact, part -> fact));
      }
    }
  }

  /** Returns the inputs without which the fact would be less, or all if no single one is such. */
  private List<Integer> neededOf(List<Integer> inputs, int term, InstanceInputs<T> in, T fact) {
    List<Integer> needed = new ArrayList<>();
    for (int input : inputs) {
      List<T> facts = in.facts();
      facts.set(input, equations.bottom());
      if (!leq(fact, equations.evaluator().transfer(term, in.replacing(facts)))) {
        needed.add(input);
      }
    }
    return needed.isEmpty() ? inputs : needed;
  }

  private Cause<T> origin(Op op, T fact) {
    return new Cause.Origin<>(op, fact, false);
  }

  private Cause<T> input(int read, @Nullable Op op, T fact, UnaryOperator<T> pass) {
    int from = pastCopies(read);
    return new Cause.Input<>(from, op, fact, false, pass, filters(from, pass));
  }

  private boolean filters(int from, UnaryOperator<T> pass) {
    T whole = equations.get(from);
    return isBottom(pass.apply(equations.bottom())) && !leq(whole, pass.apply(whole));
  }

  /** A guard that leaves a fact as it was is no step. */
  private int pastCopies(int node) {
    int earliest = node;
    while (equations.index().sigmas().contains(earliest)
        && !isBottom(equations.get(earliest))
        && equations.sigmas().onlyCopies(earliest)) {
      earliest = terms.sigma(earliest).from();
    }
    return earliest;
  }

  private boolean isBottom(T fact) {
    return leq(fact, equations.bottom());
  }

  private boolean leq(T a, T b) {
    return equations.lattice().leq(a, b);
  }
}
