package dev.settle.dataflow.analyses;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Link;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.fold.Folds;
import dev.settle.graph.shape.ShapeFlow;
import dev.settle.graph.shape.ShapeRule;
import dev.settle.graph.shape.ShapeRules;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.TensorFact;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * The forward half of {@link Shapes}. A value's fact is what its type declares, met with what its
 * dialect's {@link ShapeRule} derives. Bottom means that no run computes the value, as when its
 * op's operands do not fit. Starting from there, it finds the shapes that a loop keeps.
 */
final class ForwardShapes {
  private final Map<Value, TensorFact> inputs;

  ForwardShapes(Map<Value, TensorFact> inputs) {
    this.inputs = Map.copyOf(inputs);
  }

  Analysis<TensorFact> analysis() {
    return Analysis.<TensorFact>forward(
            "forward shapes", TensorFact.LATTICE, (op, output, in) -> infer(in.output(), in::get))
        .boundary(boundary -> fromUnseenCode(boundary.value()))
        .regionArguments((op, argument, in) -> stated(in.output()))
        .along(this::carry);
  }

  TensorFact infer(Value result, IntFunction<TensorFact> operands) {
    TensorFact stated = stated(result);
    if (isSupplied(result) || isComplete(stated, result)) {
      return stated;
    }
    return stated.meet(ShapeRules.infer(result, operands));
  }

  static ShapeFlow flowOf(Link link) {
    ShapeFlow flow =
        link.isAssumed() ? ShapeFlow.Plain.COPIES : ShapeRules.flowOf(link.target().owner());
    if (flow == ShapeFlow.Plain.GATHERS_SLICES) {
      return link.target() instanceof Value.Result
          ? ShapeFlow.Plain.ELEMENTS
          : ShapeFlow.Plain.COPIES;
    }
    return flow;
  }

  TensorFact carry(Link link, TensorFact fact, Function<Value, TensorFact> tested) {
    boolean isLeftToRule =
        link.target() instanceof Value.Result && flowOf(link) == ShapeFlow.Plain.ELEMENTS;
    return isLeftToRule || (!isSupplied(link.target()) && isNeverReturned(link, tested))
        ? TensorFact.NONE
        : handOn(link, fact);
  }

  /** Returns the fact of a link's target, if the link is taken. */
  TensorFact handOn(Link link, TensorFact fact) {
    Value target = link.target();
    if (link.isAssumed() || isSupplied(target)) {
      return fromUnseenCode(target);
    }
    ShapeFlow flow = flowOf(link);
    if (flow == ShapeFlow.Plain.ELEMENTS
        || ShapeRules.isTensor(link.source().type()) != ShapeRules.isTensor(target.type())) {
      return stated(target);
    }
    return stated(target)
        .meet(
            flow instanceof ShapeFlow.Parts parts
                ? TensorFact.of(parts.ofTarget(target, fact.shape()))
                : fact);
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
  TensorFact fromUnseenCode(Value value) {
    return value instanceof Value.Argument || isSupplied(value)
        ? stated(value)
        : stated(value).meet(ShapeRules.infer(value, operand -> TensorFact.ANY));
  }

  boolean isSupplied(Value value) {
    return inputs.containsKey(value) || Folds.isFed(value);
  }

  /** Returns what is known of a value without looking at any op. */
  TensorFact stated(Value value) {
    TensorFact given = inputs.getOrDefault(value, TensorFact.ANY);
    PartialShape declared = ShapeRules.declared(value.type());
    // Writers differ on whether a handle declares its own shape or that of its variable.
    return !declared.hasRank() || value.isResource() ? given : given.meet(TensorFact.of(declared));
  }

  /** Returns whether no rule could add to a fact. A scalar may be a handle, whatever its type. */
  private static boolean isComplete(TensorFact fact, Value value) {
    boolean mayHaveValues = ShapeRules.holdsSizes(value.type().element()) && fact.isSmall();
    return fact.shape().isFull() && fact.shape().rank() > 0 && !mayHaveValues;
  }
}
