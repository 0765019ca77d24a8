package dev.settle.dataflow.explain;

import dev.settle.dataflow.Chain;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.Step;
import dev.settle.dataflow.engine.Failures;
import dev.settle.dataflow.index.EdgeTerm;
import dev.settle.dataflow.index.Terms;
import dev.settle.dataflow.sparse.InstanceInputs;
import dev.settle.dataflow.sparse.OpEquations;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;
import org.jspecify.annotations.Nullable;

/**
 * Answers "why" from a finished solution, so that a solve records nothing. It searches breadth
 * first against the flow. Transfer functions are pure, so running one again with inputs withheld
 * shows what it makes by itself, and which inputs matter to it.
 *
 * @param <T> the type of a fact
 */
public final class Explainer<T> {
  /**
   * A node that was reached, and the way on to the value asked about.
   *
   * @param subject the node's value or, for a branch's decision, the value that it affects
   */
  private record Lead<T>(
      int node, @Nullable Value subject, @Nullable Chain<T> onward, boolean isFiltered) {}

  /**
   * An input that matters to a step. {@code pass} gives what the step makes of part of it. The way
   * into the hub of an unknown op is no step of its own.
   */
  private record Influence<T>(int to, @Nullable Step<T> step, UnaryOperator<T> pass) {}

  private record Origin<T>(Step<T> step, Lead<T> lead) {}

  /** Part of a fact on its way from an origin, and the steps so far, latest first. */
  private record Probe<T>(int node, T fact, Chain<T> behind) {}

  private final OpEquations<T> equations;
  private final Terms terms;
  private final Deque<Lead<T>> leads = new ArrayDeque<>();
  private final IntHashSet seen = new IntHashSet();
  private final IntObjectHashMap<List<Influence<T>>> influences = new IntObjectHashMap<>();
  private final Set<Origin<T>> origins = new LinkedHashSet<>();

  public Explainer(OpEquations<T> equations) {
    this.equations = equations;
    this.terms = equations.terms();
  }

  public List<Chain<T>> explain(IntList nodes) {
    if (terms.direction() == Direction.BOTH) {
      return new Derivation<>(equations).explain(nodes);
    }
    IntList targets = nodes.collectInt(this::pastCopies, new IntArrayList());
    targets.forEach(
        target -> follow(new Lead<>(target, equations.index().value(target), null, false)));
    while (!leads.isEmpty()) {
      Failures.throwIfInterrupted();
      Lead<T> lead = leads.removeFirst();
      for (int term = terms.start(lead.node()); term < terms.end(lead.node()); term++) {
        if (equations.isOpen(term)) {
          examine(lead, term);
        }
      }
    }
    List<Chain<T>> needed = new ArrayList<>();
    List<Chain<T>> further = new ArrayList<>();
    T covered = equations.bottom();
    for (Origin<T> origin : origins) {
      Optional<Chain<T>> chain = chainFrom(origin, targets);
      if (chain.isPresent()) {
        (leq(origin.step().fact(), covered) ? further : needed).add(chain.get());
        covered = equations.join(covered, origin.step().fact());
      }
    }
    needed.addAll(further);
    return needed;
  }

  private void follow(Lead<T> lead) {
    if (!isBottom(equations.get(lead.node())) && seen.add(lead.node())) {
      leads.add(lead);
    }
  }

  private void examine(Lead<T> lead, int term) {
    if (!terms.isEdgeTerm(term)) {
      examineTransfer(lead, term);
    } else if (terms.edgeTerm(term) instanceof EdgeTerm.OverLink link) {
      T fact = equations.evaluator().carry(link, equations.get(link.from()));
      T own = equations.evaluator().carry(link, equations.bottom());
      noteOrigin(lead, link.link().from(), own);
      if (!leq(fact, own)) {
        // A link refines a whole fact by its guard, so it is not asked about parts.
        noteInput(lead, step(lead, link.link().from(), fact), link.from(), part -> part);
      }
    } else if (terms.edgeTerm(term) instanceof EdgeTerm.Sigma sigma) {
      examineSigma(lead, sigma);
    } else if (terms.edgeTerm(term) instanceof EdgeTerm.OfControl control) {
      examineControl(lead, control);
    } else if (terms.edgeTerm(term) instanceof EdgeTerm.IntoHub into) {
      noteInput(lead, null, into.from(), part -> part);
    } else if (terms.edgeTerm(term) instanceof EdgeTerm.AtBoundary at) {
      noteOrigin(lead, at.boundary().op(), equations.analysis().factAt(at.boundary()));
    }
  }

  /** Of the way from a condition to what it affects, only the branch is a step. */
  private void examineControl(Lead<T> lead, EdgeTerm.OfControl control) {
    T fact = equations.evaluator().pass(control, equations.get(control.from()));
    T own = equations.evaluator().pass(control, equations.bottom());
    boolean isStep = control.role() == EdgeTerm.OfControl.Role.DECIDES && lead.subject() != null;
    if (isStep) {
      noteOrigin(lead, control.op(), own);
    }
    if (!leq(fact, own)) {
      UnaryOperator<T> pass = part -> equations.evaluator().pass(control, part);
      noteInput(lead, isStep ? step(lead, control.op(), fact) : null, control.from(), pass);
    }
  }

  /** A guard narrows a whole fact, so it is not asked about parts. */
  private void examineSigma(Lead<T> lead, EdgeTerm.Sigma sigma) {
    List<T> inputs = equations.sigmas().inputs(sigma);
    inputs.replaceAll(fact -> equations.bottom());
    T own = equations.sigmas().apply(sigma, inputs);
    noteOrigin(lead, sigma.op(), own);
    T fact = equations.get(lead.node());
    if (leq(fact, own)) {
      return;
    }
    Step<T> step = step(lead, sigma.op(), fact);
    noteInput(lead, step, sigma.from(), part -> part);
    if (!leq(fact, equations.join(own, equations.get(sigma.from())))) {
      // The refinement gave the value more than it had, from the facts that it read.
      sigma.sourceNodes().forEach(source -> noteInput(lead, step, source, part -> fact));
    }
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

  private void examineTransfer(Lead<T> lead, int term) {
    Op op = terms.op(term);
    InstanceInputs<T> in = equations.evaluator().inputsOf(term);
    T fact = equations.evaluator().transfer(term, in);
    T own = equations.evaluator().transfer(term, in.keepingOnly(-1, equations.bottom()));
    noteOrigin(lead, op, own);
    Step<T> step = step(lead, op, fact);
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
        noteInput(lead, step, in.node(i), alone);
        explained = equations.join(explained, made);
      } else if (!isBottom(equations.get(in.node(i)))) {
        silent.add(i);
      }
    }
    if (!leq(fact, explained)) {
      // The inputs matter only together, as those of a sum do.
      for (int input : neededOf(silent, term, in, fact)) {
        noteInput(lead, step, in.node(input), part -> fact);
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

  private void noteOrigin(Lead<T> lead, Op op, T fact) {
    if (!isBottom(fact)) {
      origins.add(new Origin<>(step(lead, op, fact), lead));
    }
  }

  private void noteInput(Lead<T> lead, @Nullable Step<T> step, int read, UnaryOperator<T> pass) {
    int input = pastCopies(read);
    influences.getIfAbsentPut(input, ArrayList::new).add(new Influence<>(lead.node(), step, pass));
    T whole = equations.get(input);
    boolean filters = isBottom(pass.apply(equations.bottom())) && !leq(whole, pass.apply(whole));
    Chain<T> onward = step == null ? lead.onward() : new Chain<>(step, lead.onward());
    Value value = equations.index().value(input);
    Value subject = value == null ? lead.subject() : value;
    follow(new Lead<>(input, subject, onward, lead.isFiltered() || filters));
  }

  /** If a step on the way drops part of its input, the origin's own part must be seen to pass. */
  private Optional<Chain<T>> chainFrom(Origin<T> origin, IntList targets) {
    if (!origin.lead().isFiltered()) {
      return Optional.of(new Chain<>(origin.step(), origin.lead().onward()));
    }
    int start = origin.lead().node();
    IntHashSet visited = IntHashSet.newSetWith(start);
    Deque<Probe<T>> probes = new ArrayDeque<>();
    probes.add(new Probe<>(start, origin.step().fact(), new Chain<>(origin.step(), null)));
    while (!probes.isEmpty()) {
      Probe<T> probe = probes.removeFirst();
      if (targets.contains(probe.node())) {
        return Optional.of(reversed(probe.behind()));
      }
      for (Influence<T> next : influences.getIfAbsent(probe.node(), List::of)) {
        T passed = next.pass().apply(probe.fact());
        if (!isBottom(passed) && visited.add(next.to())) {
          Step<T> step = next.step();
          Chain<T> behind = step == null ? probe.behind() : new Chain<>(step, probe.behind());
          probes.add(new Probe<>(next.to(), passed, behind));
        }
      }
    }
    return Optional.empty();
  }

  private Chain<T> reversed(Chain<T> chain) {
    Chain<T> turned = null;
    for (Step<T> step : chain.steps()) {
      turned = new Chain<>(step, turned);
    }
    return Objects.requireNonNull(turned);
  }

  private Step<T> step(Lead<T> lead, Op op, T fact) {
    return new Step<>(op, Objects.requireNonNull(lead.subject()), fact);
  }

  private boolean isBottom(T fact) {
    return leq(fact, equations.bottom());
  }

  private boolean leq(T a, T b) {
    return equations.lattice().leq(a, b);
  }
}
