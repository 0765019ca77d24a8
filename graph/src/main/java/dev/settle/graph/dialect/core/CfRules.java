package dev.settle.graph.dialect.core;

import static dev.settle.graph.verify.Checks.attribute;
import static dev.settle.graph.verify.Checks.number;
import static dev.settle.graph.verify.Checks.type;
import static dev.settle.graph.verify.Checks.types;
import static dev.settle.graph.verify.Count.ANY;
import static dev.settle.graph.verify.Count.NONE;
import static dev.settle.graph.verify.Count.ONE;
import static dev.settle.graph.verify.Count.TWO;
import static dev.settle.graph.verify.Count.atLeast;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Text;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.verify.OpRule;
import dev.settle.graph.verify.Segments;
import dev.settle.graph.verify.Shape;
import dev.settle.graph.verify.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/** What the ops of {@code cf} must meet. */
final class CfRules {
  /** The attribute that has how many operands each case of a {@code cf.switch} passes. */
  static final String CASE_SEGMENTS = "case_operand_segments";

  private CfRules() {}

  static Optional<OpRule> of(String opName) {
    OpRule rule =
        switch (opName) {
          case "cf.assert" ->
              Shape.of(ONE, NONE)
                  .and(CfRules::condition)
                  .and(op -> attribute(op, "msg", Text.class));
          case "cf.br" -> Shape.of(ANY, NONE).successors(ONE).and(op -> branch(op, 0));
          case "cf.cond_br" ->
              Shape.of(atLeast(1), NONE)
                  .successors(TWO)
                  .and(CfRules::condition)
                  .and(op -> branch(op, 1))
                  .implying(CfRules::conditionalSegments);
          case "cf.switch" ->
              Shape.of(atLeast(1), NONE)
                  .successors(atLeast(1))
                  .and(CfRules::switchBranch)
                  .implying(CfRules::switchSegments);
          default -> null;
        };
    return Optional.ofNullable(rule);
  }

  static void condition(Op op) {
    type(op, "its condition", op.operand(0).type(), Types.I1);
  }

  private static void branch(Op op, int firstPassed) {
    List<Type> wanted = new ArrayList<>();
    for (Block target : op.successors()) {
      wanted.addAll(types(target.arguments(), 0));
      if (wanted.size() > op.operandCount()) {
        break;
      }
    }
    types(op, "values passed to blocks", types(op.operands(), firstPassed), wanted);
  }

  private static void switchBranch(Op op) {
    branch(op, 1);
    int cases = op.successors().size() - 1;
    if (!(op.operand(0).type() instanceof Type.Int)) {
      throw new Violation(op, "needs an integer as its selector");
    }
    if (cases > 0 || op.attributes().has("case_values")) {
      int values = attribute(op, "case_values", Attribute.Dense.class).integers().size();
      // A list of equal values is written as one.
      number(op, "case values", values == 1 && cases > 0 ? cases : values, cases);
    }
  }

  private static Attributes conditionalSegments(Op op) {
    return Attributes.of(Segments.OPERANDS, Segments.of(1, passed(op, 0), passed(op, 1)));
  }

  private static Attributes switchSegments(Op op) {
    long[] cases =
        LongStream.range(1, op.successors().size()).map(i -> passed(op, (int) i)).toArray();
    Attribute all = Segments.of(1, passed(op, 0), LongStream.of(cases).sum());
    return Attributes.of(Map.of(Segments.OPERANDS, all, CASE_SEGMENTS, Segments.of(cases)));
  }

  private static int passed(Op op, int successor) {
    return op.successors().get(successor).arguments().size();
  }
}
