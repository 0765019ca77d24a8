package dev.settle.dataflow.analyses;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Inputs;
import dev.settle.dataflow.Link;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.shape.ShapeRule;
import dev.settle.graph.shape.ShapeRules;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.TensorFact;
import java.util.Map;
import java.util.function.Function;

/**
 * Shape inference, forward and across calls. A value's fact is what its type declares, met with
 * what its dialect's {@link ShapeRule} derives. Bottom means that no run computes the value, as
 * when its op's operands do not fit.
 */
public final class Shapes {
  /** The shapes that follow from the program alone. */
  public static final Analysis<TensorFact> ANALYSIS = given(Map.of());

  private final Map<Value, TensorFact> inputs;

  private Shapes(Map<Value, TensorFact> inputs) {
    this.inputs = Map.copyOf(inputs);
  }

  /**
   * Returns the analysis of the runs in which some values are supplied from outside. Each takes the
   * fact that is given for it, in place of what its op or its callers would give it.
   */
  public static Analysis<TensorFact> given(Map<Value, TensorFact> inputs) {
    Shapes shapes = new Shapes(inputs);
    return Analysis.forward("shapes", TensorFact.LATTICE, shapes::transfer)
        .boundary(boundary -> shapes.fromUnseenCode(boundary.value()))
        .regionArguments((op, argument, in) -> shapes.stated(in.output()))
        .along(shapes::carry);
  }

  private TensorFact transfer(Op op, int output, Inputs<TensorFact> in) {
    Value result = in.output();
    TensorFact stated = stated(result);
    if (isSupplied(result) || isComplete(stated, result)) {
      return stated;
    }
    return stated.meet(ShapeRules.infer(result, in::get));
  }

  private TensorFact carry(Link link, TensorFact fact, Function<Value, TensorFact> tested) {
    if (link.isAssumed() || isSupplied(link.target())) {
      return fromUnseenCode(link.target());
    }
    return isNeverReturned(link, tested) ? TensorFact.NONE : stated(link.target()).meet(fact);
  }

  /**
   * A branch that is never taken adds nothing to the results. It is still entered, so that its
   * tensors have shapes for whoever counts both branches.
   */
  private static boolean isNeverReturned(Link link, Function<Value, TensorFact> tested) {
    boolean returns = link.target() instanceof Value.Result && link.from() != link.target().owner();
    if (!returns || !(link.guard() instanceof Guard.Test test)) {
      return false;
    }
    TensorFact condition = tested.apply(test.value());
    boolean isKnown = condition.shape().rank() == 0 && condition.value() != PartialShape.UNKNOWN;
    return condition.isNone() || (isKnown && !test.passes(condition.value()));
  }

  /** An op of unknown flow may still have a rule that needs only its attributes. */
  private TensorFact fromUnseenCode(Value value) {
    return value instanceof Value.Argument || isSupplied(value)
        ? stated(value)
        : stated(value).meet(ShapeRules.infer(value, operand -> TensorFact.ANY));
  }

  private boolean isSupplied(Value value) {
    return inputs.containsKey(value) || Folds.isFed(value);
  }

  /** Returns what is known of a value without looking at any op. */
  private TensorFact stated(Value value) {
    TensorFact given = inputs.getOrDefault(value, TensorFact.ANY);
    PartialShape declared = ShapeRules.declared(value.type());
    // Writers differ on whether a handle declares its own shape or that of its variable.
    return !declared.hasRank() || value.isResource() ? given : given.meet(TensorFact.of(declared));
  }

  /** Returns whether no rule could add to a fact. A scalar may be a handle, whatever its type. */
  private static boolean isComplete(TensorFact fact, Value value) {
    boolean mayHaveValues = value.type().element() instanceof Type.Int && fact.isSmall();
    return fact.shape().isFull() && fact.shape().rank() > 0 && !mayHaveValues;
  }
}
