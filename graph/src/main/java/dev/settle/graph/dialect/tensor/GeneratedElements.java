package dev.settle.graph.dialect.tensor;

import dev.settle.graph.Block;
import dev.settle.graph.Builder;
import dev.settle.graph.Op;
import dev.settle.graph.ShapedType;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Edges;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.fold.ShapeFolds;
import dev.settle.graph.verify.Checks;
import dev.settle.graph.verify.Violation;
import dev.settle.lattice.Interval;
import java.util.Collections;
import java.util.List;

/** {@code tensor.generate} and {@code tensor.pad}, whose body gives the element at an index. */
final class GeneratedElements {
  static final String GENERATE = "tensor.generate";
  static final String PAD = "tensor.pad";

  private GeneratedElements() {}

  static void check(Op op) {
    ShapedType result =
        ShapedType.of(op.result(0).type(), ShapedType.Kind.TENSOR)
            .filter(ShapedType::isRanked)
            .orElseThrow(() -> new Violation(op, "must give a ranked tensor"));
    Op exit = Checks.exit(op, 0, "tensor.yield");
    Checks.types(
        op,
        "block arguments",
        Builder.typesOf(op.regionArguments()),
        Collections.nCopies(result.rank(), Types.INDEX));
    Checks.types(op, "yielded values", Builder.typesOf(exit.operands()), List.of(result.element()));
    if (op.is(PAD)) {
      Checks.type(
          op, "source's elements", ShapedType.elementOf(op.operand(0).type()), result.element());
    }
  }

  static void describe(Op op, Edges edges) {
    Block body = op.region(0).entry();
    Op exit = body.last().orElseThrow();
    edges.alsoReads(op.inputs());
    edges.enter(op, body, Guard.ALWAYS);
    edges.enter(exit, body, Guard.ALWAYS);
    edges.leave(exit, Guard.ALWAYS).derive(exit.input(0), op.result(0));
    Edges.Edge past = edges.leave(op, Guard.ALWAYS);
    if (op.is(PAD)) {
      past.derive(op.input(0), op.result(0));
    }
  }

  /** An index lies within the result, whose elements get their range from the flow. */
  static Interval bound(Value output) {
    if (!(output instanceof Value.Argument)) {
      return Interval.EMPTY;
    }
    ShapedType result = ShapedType.of(output.owner().result(0).type()).orElseThrow();
    return ShapeFolds.indices(result.sizes().get(output.index()));
  }
}
