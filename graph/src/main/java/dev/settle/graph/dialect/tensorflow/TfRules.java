package dev.settle.graph.dialect.tensorflow;

import static dev.settle.graph.verify.Checks.attribute;
import static dev.settle.graph.verify.Checks.dataOperands;
import static dev.settle.graph.verify.Checks.dataResults;
import static dev.settle.graph.verify.Checks.number;
import static dev.settle.graph.verify.Count.ANY;
import static dev.settle.graph.verify.Count.NONE;
import static dev.settle.graph.verify.Count.ONE;
import static dev.settle.graph.verify.Count.TWO;
import static dev.settle.graph.verify.Count.atLeast;

import dev.settle.graph.Attribute;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.verify.FunctionChecks;
import dev.settle.graph.verify.OpRule;
import dev.settle.graph.verify.Shape;
import dev.settle.graph.verify.Violation;
import java.util.Optional;

/**
 * What the ops of {@code tf} must meet. Values are counted, but their types are not compared, since
 * TensorFlow lets differing ones meet.
 */
final class TfRules {
  private static final String YIELD = "tf.Yield";
  private static final String YIELDED = "yielded values";
  private static final String ARGUMENTS = "block arguments";

  private TfRules() {}

  static Optional<OpRule> of(String opName) {
    OpRule rule =
        switch (opName) {
          case YIELD -> Shape.of(ANY, NONE);
          case "tf.PartitionedCall", "tf.StatefulPartitionedCall", "tf.LegacyCall" -> call("f");
          case "tf.While", "tf.StatelessWhile" ->
              call("body").andSymbols(op -> arguments(op, FunctionChecks.callee(op, "cond"), 0));
          case "tf.For" ->
              Shape.of(atLeast(TfFlows.FOR_BOUNDS), ANY).andSymbols(TfRules::functionalFor);
          case "tf.If", "tf.StatelessIf" ->
              Shape.of(atLeast(1), ANY).andSymbols(TfRules::functionalIf);
          case "tf.Case", "tf.StatelessCase" ->
              Shape.of(atLeast(1), ANY).andSymbols(TfRules::functionalCase);
          case "tf.IfRegion" ->
              Shape.of(ONE, ANY).regions(TWO).endingWith(YIELD).and(TfRules::eachYieldsResults);
          case "tf.CaseRegion" ->
              Shape.of(ONE, ANY)
                  .regions(atLeast(1))
                  .endingWith(YIELD)
                  .and(TfRules::eachYieldsResults);
          case "tf.WhileRegion" ->
              Shape.of(ANY, ANY).regions(TWO).endingWith(YIELD).and(TfRules::whileRegion);
          case "tf.Switch", "tf.RefSwitch" -> Shape.of(atLeast(2), atLeast(2));
          case "tf._SwitchN", "tf.Ref_SwitchN" -> Shape.of(atLeast(2), ANY);
          case "tf.Merge", "tf.RefMerge" -> Shape.of(ANY, atLeast(1));
          default -> null;
        };
    return Optional.ofNullable(rule);
  }

  /** Returns the rule of an op that calls the function in {@code attribute}. */
  static OpRule call(String attribute) {
    return Shape.of(ANY, ANY).andSymbols(op -> call(op, FunctionChecks.callee(op, attribute), 0));
  }

  /** The first {@code selectors} operands choose the function, and are not passed to it. */
  private static void call(Op op, Func callee, int selectors) {
    arguments(op, callee, selectors);
    number(op, "results for " + callee, dataResults(op), callee.type().results().size());
  }

  private static void arguments(Op op, Func callee, int selectors) {
    number(
        op, "operands for " + callee, dataOperands(op) - selectors, callee.type().inputs().size());
  }

  private static void functionalIf(Op op) {
    call(op, FunctionChecks.callee(op, "then_branch"), 1);
    call(op, FunctionChecks.callee(op, "else_branch"), 1);
  }

  private static void functionalCase(Op op) {
    for (Attribute branch : attribute(op, "branches", Attribute.Array.class).elements()) {
      if (!(branch instanceof Attribute.Symbol symbol)) {
        throw new Violation(op, "needs functions as its 'branches'");
      }
      call(op, FunctionChecks.callee(op, symbol), 1);
    }
  }

  /** The body takes one counter in place of the bounds. */
  private static void functionalFor(Op op) {
    call(op, FunctionChecks.callee(op, "body"), TfFlows.FOR_BOUNDS - 1);
    number(op, "results", dataResults(op), dataOperands(op) - TfFlows.FOR_BOUNDS);
  }

  private static void eachYieldsResults(Op op) {
    for (Region region : op.regions()) {
      number(op, YIELDED, yielded(op, region), dataResults(op));
    }
  }

  /** Checks that the op's results are what its regions yield, one region after another. */
  static void allYieldResults(Op op) {
    int count = 0;
    for (Region region : op.regions()) {
      count += yielded(op, region);
    }
    number(op, "results", dataResults(op), count);
  }

  static Op exitOf(Region region) {
    return region.entry().last().orElseThrow();
  }

  /** Returns how many values a region that must take no arguments yields. */
  private static int yielded(Op op, Region region) {
    number(op, ARGUMENTS, region.entry().arguments().size(), 0);
    return dataOperands(exitOf(region));
  }

  private static void whileRegion(Op op) {
    int carried = dataOperands(op);
    number(op, "results", dataResults(op), carried);
    for (Region region : op.regions()) {
      number(op, ARGUMENTS, region.entry().arguments().size(), carried);
    }
    int tested = exitOf(op.region(0)).operandCount();
    if (tested != 1) {
      number(op, "values that its condition yields", tested, carried + 1);
    }
    number(op, YIELDED, exitOf(op.region(1)).operandCount(), carried);
  }
}
