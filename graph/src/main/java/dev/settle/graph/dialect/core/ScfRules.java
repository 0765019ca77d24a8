package dev.settle.graph.dialect.core;

import static dev.settle.graph.verify.Checks.attribute;
import static dev.settle.graph.verify.Checks.exit;
import static dev.settle.graph.verify.Checks.number;
import static dev.settle.graph.verify.Checks.type;
import static dev.settle.graph.verify.Checks.types;
import static dev.settle.graph.verify.Count.ANY;
import static dev.settle.graph.verify.Count.NONE;
import static dev.settle.graph.verify.Count.ONE;
import static dev.settle.graph.verify.Count.TWO;
import static dev.settle.graph.verify.Count.atLeast;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.verify.Checks;
import dev.settle.graph.verify.OpRule;
import dev.settle.graph.verify.Shape;
import dev.settle.graph.verify.Violation;
import java.util.List;
import java.util.Optional;

/** What the ops of {@code scf} must meet. */
final class ScfRules {
  private static final String YIELD = "scf.yield";
  private static final String YIELDED = "yielded values";
  private static final String ARGUMENTS = "block arguments";

  private ScfRules() {}

  static Optional<OpRule> of(String opName) {
    OpRule rule =
        switch (opName) {
          case "scf.if" -> Shape.of(ONE, ANY).regions(TWO).and(ScfRules::ifThenElse);
          case "scf.for" ->
              Shape.of(atLeast(3), ANY).regions(ONE).endingWith(YIELD).and(ScfRules::forLoop);
          case "scf.index_switch" ->
              Shape.of(ONE, ANY).regions(atLeast(1)).endingWith(YIELD).and(ScfRules::indexSwitch);
          case "scf.while" ->
              Shape.of(ANY, ANY).regions(TWO).and(Checks::terminated).and(ScfRules::whileLoop);
          case "scf.execute_region" ->
              Shape.of(NONE, ANY).regions(ONE).and(ScfRules::executeRegion);
          case "scf.parallel" -> Shape.of(atLeast(3), ANY).regions(ONE).endingWith("scf.reduce");
          case "scf.reduce" ->
              Shape.of(ANY, NONE)
                  .regions(ANY)
                  .endingWith("scf.reduce.return")
                  .and(op -> Checks.parent(op, "scf.parallel"::equals));
          case "scf.reduce.return" -> Shape.of(ONE, NONE).within("scf.reduce");
          case "scf.forall" -> Shape.of(ANY, ANY).regions(ONE).endingWith("scf.forall.in_parallel");
          case "scf.forall.in_parallel" ->
              Shape.of(NONE, NONE)
                  .regions(ONE)
                  .within("scf.forall")
                  .and(op -> Checks.singleBlock(op, 0));
          case YIELD ->
              Shape.of(ANY, NONE).and(op -> Checks.parent(op, holder -> holder.startsWith("scf.")));
          case "scf.condition" ->
              Shape.of(atLeast(1), NONE).within("scf.while").and(CfRules::condition);
          default -> null;
        };
    return Optional.ofNullable(rule);
  }

  private static void ifThenElse(Op op) {
    exit(op, 0, YIELD);
    if (!op.region(1).isEmpty()) {
      exit(op, 1, YIELD);
    }
    CfRules.condition(op);
    if (op.resultCount() > 0 && op.region(1).isEmpty()) {
      throw new Violation(op, "has results, so it needs an 'else'");
    }
    yieldsResults(op);
  }

  private static void yieldsResults(Op op) {
    List<Type> results = types(op.results(), 0);
    for (Region region : op.regions()) {
      number(op, ARGUMENTS, region.isEmpty() ? 0 : region.entry().arguments().size(), 0);
      for (Op exit : region.exits()) {
        if (exit.is(YIELD)) {
          types(exit, YIELDED, types(exit.operands(), 0), results);
        }
      }
    }
  }

  private static void forLoop(Op op) {
    Type counter = op.operand(0).type();
    type(op, "its upper bound", op.operand(1).type(), counter);
    type(op, "its step", op.operand(2).type(), counter);
    List<Type> carried = types(op.operands(), 3);
    types(op, "results", types(op.results(), 0), carried);
    Op exit = exit(op, 0, YIELD);
    types(exit, YIELDED, types(exit.operands(), 0), carried);
    carried.add(0, counter);
    types(op, ARGUMENTS, types(op.region(0).entry().arguments(), 0), carried);
  }

  private static void whileLoop(Op op) {
    Op test = exit(op, 0, "scf.condition");
    Op exit = exit(op, 1, YIELD);
    List<Type> carried = types(op.operands(), 0);
    List<Type> results = types(op.results(), 0);
    types(op, ARGUMENTS, types(test.block().arguments(), 0), carried);
    types(test, "forwarded values", types(test.operands(), 1), results);
    types(op, ARGUMENTS, types(exit.block().arguments(), 0), results);
    types(exit, YIELDED, types(exit.operands(), 0), carried);
  }

  private static void executeRegion(Op op) {
    Checks.terminated(op);
    number(op, "regions with a block", op.region(0).isEmpty() ? 0 : 1, 1);
    yieldsResults(op);
  }

  private static void indexSwitch(Op op) {
    type(op, "its selector", op.operand(0).type(), Types.INDEX);
    int cases = attribute(op, "cases", Attribute.IntArray.class).values().size();
    number(op, "cases", cases, op.regions().size() - 1);
    yieldsResults(op);
  }
}
