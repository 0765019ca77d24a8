package dev.settle.dataflow.sparse;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Inputs;
import dev.settle.dataflow.Link;
import dev.settle.dataflow.LinkTransfer;
import dev.settle.dataflow.Transfer;
import dev.settle.dataflow.engine.Failures;
import dev.settle.dataflow.index.EdgeTerm;
import dev.settle.dataflow.index.OpInstances;
import dev.settle.dataflow.index.Terms;
import dev.settle.graph.Op;
import dev.settle.graph.flow.Guard;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Runs an analysis's own functions for one term at a time. Whatever they throw becomes a failure
 * that names the analysis and the op.
 *
 * @param <T> the type of a fact
 */
public final class TermEvaluator<T> {
  private final OpEquations<T> equations;
  private final Map<Analysis<?>, OpEquations<?>> others;
  private final Rules<T> rules;
  private final Terms terms;
  private final OpInstances instances;
  private final InstanceInputs<T> inputs;
  private final SigmaTransfer<T> sigmas;
  private final @Nullable TermMonotonicity<T> monotonicity;

  TermEvaluator(
      OpEquations<T> equations, Map<Analysis<?>, OpEquations<?>> others, boolean checked) {
    this.equations = equations;
    this.others = others;
    this.rules = equations.rules();
    this.terms = equations.terms();
    this.instances = equations.index().instances();
    this.inputs = new InstanceInputs<>(equations, others);
    this.sigmas = new SigmaTransfer<>(equations, inputs);
    this.monotonicity = checked ? new TermMonotonicity<>(equations) : null;
  }

  SigmaTransfer<T> sigmas() {
    return sigmas;
  }

  /** Returns the equations of a sparse analysis that this one reads. */
  OpEquations<?> read(Analysis<?> other) {
    return inputs.read(other);
  }

  /** Drops the answers that checked mode remembers. */
  void forgetAnswers() {
    if (monotonicity != null) {
      monotonicity.forget();
    }
  }

  /** Returns all that a term gives its node. */
  T factOf(int term) {
    return equations.join(generatedBy(term), passedOnBy(term));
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
          ? requireFact(rules.analysis().factAt(at.boundary()))
          : equations.bottom();
    } catch (RuntimeException | AssertionError failure) {
      throw Failures.thrownBy(equations.name(), terms.op(term), failure);
    }
  }

  /** Returns whether a link hands on each fact as it is, and adds nothing. */
  boolean onlyCopies(Link link) {
    try {
      return rules.linkTransfer() instanceof CopyingTransfer
          && generate(rules.generatedAlong(), link) == equations.bottom();
    } catch (RuntimeException | AssertionError failure) {
      throw Failures.thrownBy(equations.name(), link.from(), failure);
    }
  }

  private <P> T generate(Optional<Function<P, T>> generator, P place) {
    return generator.isPresent() ? requireFact(generator.get().apply(place)) : equations.bottom();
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
      return equations.along(rules.linkTransfer(), link, equations.get(link.from()));
    }
    if (edge instanceof EdgeTerm.OfControl control) {
      return pass(control, equations.get(control.from()));
    }
    if (edge instanceof EdgeTerm.IntoHub into) {
      return equations.get(into.from());
    }
    if (edge instanceof EdgeTerm.Sigma sigma) {
      return sigmas.apply(sigma);
    }
    return edge instanceof EdgeTerm.JoinOfInputs join
        ? inputs.joinInputsOf(join.instance())
        : equations.bottom();
  }

  /** Returns the join of the inputs of an instance that has no flow, without looking at its op. */
  T joinedInputs(int instance) {
    int first = terms.firstInput(instance);
    if (terms.endOfInputs(instance) == first + 1) {
      return equations.get(instances.readNode(first));
    }
    int joinNode = terms.joinNode(instance);
    return joinNode < 0 ? inputs.joinInputsOf(instance) : equations.get(joinNode);
  }

  /** Runs the whole transfer function of a term that is no edge term, on any inputs. */
  public T transfer(int term, Inputs<T> given) {
    return apply(rules.analysis().transfer(), rules.analysis().argumentTransfer(), term, given);
  }

  /** Returns all that a link makes of any fact. */
  public T carry(EdgeTerm.OverLink link, T fact) {
    return equations.along(rules.analysis().linkTransfer(), link, fact);
  }

  /** Returns what a term of control dependence makes of any fact. */
  public T pass(EdgeTerm.OfControl term, T fact) {
    if (term.role() != EdgeTerm.OfControl.Role.DECIDES) {
      return fact;
    }
    try {
      return requireFact(rules.analysis().controlTransfer().orElseThrow().apply(term.op(), fact));
    } catch (RuntimeException | AssertionError failure) {
      throw Failures.thrownBy(equations.name(), term.op(), failure);
    }
  }

  /** Returns a view of a term's inputs that is not the solver's own. */
  public InstanceInputs<T> inputsOf(int term) {
    InstanceInputs<T> view = new InstanceInputs<>(equations, others);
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
      throw Failures.thrownBy(equations.name(), op, failure);
    }
  }

  T apply(LinkTransfer<T> transfer, EdgeTerm.OverLink link, T fact) {
    try {
      return requireFact(
          transfer.apply(link.link(), fact, value -> equations.get(link.testedNode(value))));
    } catch (RuntimeException | AssertionError failure) {
      throw Failures.thrownBy(equations.name(), link.link().from(), failure);
    }
  }

  private static <T> T requireFact(T fact) {
    return Objects.requireNonNull(fact, "a fact cannot be null");
  }

  boolean mayPass(Guard.Test test, int node) {
    try {
      return rules
          .analysis()
          .decider()
          .map(decider -> decider.test(equations.get(node), test))
          .orElse(true);
    } catch (RuntimeException | AssertionError failure) {
      throw Failures.thrownBy(equations.name(), "a branch on " + equations.describe(node), failure);
    }
  }
}
