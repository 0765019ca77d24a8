package dev.settle.dataflow.analyses;

import static dev.settle.dataflow.analyses.InferredShape.UNKNOWN;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Boundary;
import dev.settle.dataflow.Inputs;
import dev.settle.dataflow.Link;
import dev.settle.dataflow.Merging;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.CertainUses;
import dev.settle.graph.shape.Dimensions;
import dev.settle.graph.shape.ShapeFlow;
import dev.settle.graph.shape.ShapeRules;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.lattice.shape.ShapeMismatch;
import dev.settle.lattice.shape.TensorFact;
import java.util.Map;
import java.util.function.Function;

/**
 * Shape inference, forward and backward. A value's fact holds each time that it is computed, in
 * every run that ends without an error. So a use tells about a value only if it is {@linkplain
 * CertainUses certain}, and of several branches or callers, only what all agree on counts.
 */
public final class Shapes {
  /** The shapes that follow from the program alone. */
  public static final Analysis<InferredShape> ANALYSIS = given(Map.of());

  private final ForwardShapes forward;

  private Shapes(ForwardShapes forward) {
    this.forward = forward;
  }

  /**
   * Returns the analysis of the runs in which some values are supplied from outside. Each takes the
   * fact that is given for it, in place of what its op or its callers would give it.
   */
  public static Analysis<InferredShape> given(Map<Value, TensorFact> inputs) {
    ForwardShapes forward = new ForwardShapes(inputs);
    Shapes shapes = new Shapes(forward);
    return Analysis.twoWay("shapes", InferredShape.LATTICE, shapes::ofResult, shapes::ofOperand)
        .reading(LeastSizes.ANALYSIS)
        .boundary(shapes::atBoundary)
        .regionArguments((op, argument, in) -> InferredShape.of(forward.stated(in.output())))
        .along(shapes::carry, (link, fact, tested) -> shapes.carryBack(link, fact))
        .merging(
            Merging.by(InferredShape::or)
                .except(link -> ForwardShapes.flowOf(link) != ShapeFlow.Plain.COPIES)
                .startingFrom(forward.analysis(), InferredShape::of));
  }

  /**
   * Returns the forward half of {@link #given} alone. It is faster, and needs no op to run but
   * those that compute the value, which suits a graph of which only a part is fetched.
   */
  public static Analysis<TensorFact> forward(Map<Value, TensorFact> inputs) {
    return new ForwardShapes(inputs).analysis();
  }

  private InferredShape ofResult(Op op, int result, Inputs<InferredShape> in) {
    Value value = in.output();
    TensorFact twoWay = forward.stated(value);
    if (!forward.isSupplied(value)) {
      twoWay = twoWay.meet(ShapeRules.infer(value, i -> in.operand(i).twoWay()));
    }
    return new InferredShape(
        forward.infer(value, i -> in.operand(i).forward()),
        twoWay.meet(related(op, Dimensions.result(result), in)));
  }

  private InferredShape ofOperand(Op op, int operand, Inputs<InferredShape> in) {
    boolean isCertain = CertainUses.of(op.graph()).isReached(op.input(operand));
    return isCertain ? demanded(in.output(), related(op, operand, in)) : UNKNOWN;
  }

  private TensorFact related(Op op, int port, Inputs<InferredShape> in) {
    if (!hasOwnShape(in.output()) || op.results().stream().anyMatch(forward::isSupplied)) {
      return TensorFact.ANY;
    }
    try {
      return ShapeRules.relate(
              op,
              i -> in.operand(i).twoWay().meet(forward.stated(op.operand(i))),
              i -> in.result(i).twoWay().meet(forward.stated(op.result(i))).shape(),
              i -> in.result(LeastSizes.ANALYSIS, i))
          .map(dimensions -> TensorFact.of(dimensions.shape(port)))
          .orElse(TensorFact.ANY);
    } catch (ShapeMismatch contradiction) {
      return TensorFact.NONE;
    }
  }

  private static boolean hasOwnShape(Value value) {
    return ShapeRules.isTensor(value.type()) && !value.isResource();
  }

  private InferredShape demanded(Value value, TensorFact fact) {
    TensorFact stated = forward.stated(value);
    return new InferredShape(stated, stated.meet(fact));
  }

  private InferredShape atBoundary(Boundary boundary) {
    if (boundary.use().isEmpty()) {
      return InferredShape.of(forward.fromUnseenCode(boundary.value()));
    }
    Use use = boundary.use().get();
    boolean isCertain = CertainUses.of(use.user().graph()).isReached(use);
    return isCertain && hasOwnShape(use.value()) ? demanded(use.value(), promised(use)) : UNKNOWN;
  }

  /** Returns what a function's signature says of a value that it returns. */
  private static TensorFact promised(Use use) {
    return Func.of(use.user().block().owner())
        .map(function -> function.type().results())
        .filter(results -> use.user().isReturn() && use.index() < results.size())
        .map(results -> TensorFact.of(ShapeRules.declared(results.get(use.index()))))
        .orElse(TensorFact.ANY);
  }

  private InferredShape carry(
      Link link, InferredShape fact, Function<Value, InferredShape> tested) {
    ShapeFlow flow = ForwardShapes.flowOf(link);
    if (flow == ShapeFlow.Plain.ELEMENTS) {
      return InferredShape.of(forward.stated(link.target()));
    }
    TensorFact computed =
        forward.carry(link, fact.forward(), value -> tested.apply(value).forward());
    if (flow == ShapeFlow.Plain.KEEPS_SHAPES && link.use().isPresent()) {
      // Such links meet at the loop's head, where the values in a tensor may well differ.
      TensorFact shape = TensorFact.of(fact.twoWay().shape());
      return demanded(link.target(), forward.handOn(link, shape));
    }
    return new InferredShape(computed, forward.handOn(link, fact.twoWay()));
  }

  private InferredShape carryBack(Link link, InferredShape fact) {
    if (link.isAssumed()
        || forward.isSupplied(link.target())
        || !hasOwnShape(link.source())
        || !hasOwnShape(link.target())) {
      return UNKNOWN;
    }
    ShapeFlow flow = ForwardShapes.flowOf(link);
    CertainUses uses = CertainUses.of(link.from().graph());
    boolean isCertain =
        flow == ShapeFlow.Plain.COPIES
            ? link.use().filter(uses::isHandedOn).isPresent()
            : flow != ShapeFlow.Plain.ELEMENTS && link.use().map(uses::isReached).orElse(true);
    if (!isCertain) {
      return UNKNOWN;
    }
    PartialShape shape = fact.twoWay().shape();
    if (flow instanceof ShapeFlow.Parts parts) {
      shape = parts.ofSource(link.target(), shape);
    }
    return demanded(link.source(), TensorFact.of(shape));
  }
}
