package dev.settle.graph.dialect.scf;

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
import dev.settle.graph.Attributes;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.verify.Checks;
import dev.settle.graph.verify.OpRule;
import dev.settle.graph.verify.Segments;
import dev.settle.graph.verify.Shape;
import dev.settle.graph.verify.Violation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** What the ops of {@code scf} must meet, and the checks that other loops share with them. */
public final class ScfRules {
  private static final String YIELD = "scf.yield";
  private static final String YIELDED = "yielded values";
  private static final String ARGUMENTS = "block arguments";

  private ScfRules() {}

  static OpRule of(String opName) {
    return switch (opName) {
      case "scf.if" -> Shape.of(ONE, ANY).regions(TWO).and(ScfRules::ifThenElse);
      case "scf.for" ->
          Shape.of(atLeast(3), ANY).regions(ONE).endingWith(YIELD).and(ScfRules::forLoop);
      case "scf.index_switch" ->
          Shape.of(ONE, ANY).regions(atLeast(1)).endingWith(YIELD).and(ScfRules::indexSwitch);
      case "scf.while" ->
          Shape.of(ANY, ANY).regions(TWO).and(Checks::terminated).and(ScfRules::whileLoop);
      case "scf.execute_region" -> Shape.of(NONE, ANY).regions(ONE).and(ScfRules::executeRegion);
      case "scf.parallel" ->
          Shape.of(atLeast(3), ANY).regions(ONE).endingWith("scf.reduce").and(ScfRules::parallel);
      case "scf.reduce" ->
          Shape.of(ANY, NONE).regions(ANY).endingWith("scf.reduce.return").and(ScfRules::reduce);
      case "scf.reduce.return" -> Shape.of(ONE, NONE).within("scf.reduce");
      case "scf.forall" ->
          Shape.of(ANY, ANY)
              .regions(ONE)
              .endingWith("scf.forall.in_parallel")
              .and(ScfRules::forAll);
      case "scf.forall.in_parallel" ->
          Shape.of(NONE, NONE)
              .regions(ONE)
              .within("scf.forall")
              .and(op -> Checks.singleBlock(op, 0));
      case YIELD ->
          Shape.of(ANY, NONE).and(op -> Checks.parent(op, holder -> holder.startsWith("scf.")));
      case "scf.condition" ->
          Shape.of(atLeast(1), NONE).within("scf.while").and(ScfRules::condition);
      default -> throw new IllegalArgumentException(opName);
    };
  }

  private static void condition(Op op) {
    type(op, "its condition", op.operand(0).type(), Types.I1);
  }

  private static void ifThenElse(Op op) {
    condition(op);
    thenAndElse(op, YIELD);
  }

  /** Checks the two regions of an {@code if}, of which the second may be empty. */
  public static void thenAndElse(Op op, String terminator) {
    exit(op, 0, terminator);
    if (!op.region(1).isEmpty()) {
      exit(op, 1, terminator);
    } else if (op.resultCount() > 0) {
      throw new Violation(op, "has results, so it needs an 'else'");
    }
    yieldsResults(op, terminator);
  }

  private static void yieldsResults(Op op, String terminator) {
    List<Type> results = types(op.results(), 0);
    for (Region region : op.regions()) {
      number(op, ARGUMENTS, region.isEmpty() ? 0 : region.entry().arguments().size(), 0);
      for (Op exit : region.exits()) {
        if (exit.is(terminator)) {
          types(exit, YIELDED, types(exit.operands(), 0), results);
        }
      }
    }
  }

  private static void forLoop(Op op) {
    Type counter = op.operand(0).type();
    type(op, "its upper bound", op.operand(1).type(), counter);
    type(op, "its step", op.operand(2).type(), counter);
    carries(op, 3, counter, YIELD);
  }

  /**
   * Checks a loop that carries its operands from {@code first} on, after its induction variable.
   */
  public static void carries(Op op, int first, Type counter, String terminator) {
    List<Type> carried = types(op.operands(), first);
    types(op, "results", types(op.results(), 0), carried);
    Op exit = exit(op, 0, terminator);
    types(exit, YIELDED, types(exit.operands(), 0), carried);
    carried.add(0, counter);
    types(op, ARGUMENTS, types(op.region(0).entry().arguments(), 0), carried);
  }

  /** Checks that each of {@code values} is an {@code index}. */
  public static void indices(Op op, String what, List<Value> values) {
    types(op, what, types(values, 0), Collections.nCopies(values.size(), Types.INDEX));
  }

  /** Checks that the op's operands divide into groups of these sizes. */
  public static void segments(Op op, long... sizes) {
    Attribute wanted = Segments.of(sizes);
    Attributes given = op.attributes();
    Optional<Attribute> stated =
        given.get(Segments.OPERANDS).or(() -> given.get(Segments.FORMER_OPERANDS));
    if (!stated.equals(Optional.of(wanted))) {
      throw new Violation(op, "needs '" + Segments.OPERANDS + "' to be " + wanted);
    }
  }

  /** Checks the operands of a parallel loop, and returns its number of dimensions. */
  private static int parallelOperands(Op op) {
    ParallelBounds bounds = ParallelBounds.of(op);
    number(op, "lower bounds", bounds.lower().values().size(), bounds.rank());
    number(op, "steps", bounds.step().values().size(), bounds.rank());
    int first = bounds.step().end();
    number(op, "operands", op.operandCount(), first + op.resultCount());
    segments(
        op,
        bounds.lower().operandCount(),
        bounds.upper().operandCount(),
        bounds.step().operandCount(),
        op.resultCount());
    indices(op, "bounds and steps", op.operands().subList(0, first));
    types(op, "results", types(op.results(), 0), types(op.operands(), first));
    return bounds.rank();
  }

  private static void parallel(Op op) {
    parallelOperands(op);
    indices(op, ARGUMENTS, op.region(0).entry().arguments());
    Op exit = exit(op, 0, "scf.reduce");
    types(exit, "reduced values", types(exit.operands(), 0), types(op.results(), 0));
  }

  private static void reduce(Op op) {
    Checks.parent(op, "scf.parallel"::equals);
    number(op, "regions", op.regions().size(), op.operandCount());
    for (int i = 0; i < op.operandCount(); i++) {
      Type type = op.operand(i).type();
      Op exit = exit(op, i, "scf.reduce.return");
      types(op, ARGUMENTS, types(exit.block().arguments(), 0), List.of(type, type));
      types(exit, YIELDED, types(exit.operands(), 0), List.of(type));
    }
  }

  private static void forAll(Op op) {
    List<Type> arguments = new ArrayList<>(Collections.nCopies(parallelOperands(op), Types.INDEX));
    arguments.addAll(types(op.results(), 0));
    types(op, ARGUMENTS, types(op.region(0).entry().arguments(), 0), arguments);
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
    yieldsResults(op, YIELD);
  }

  private static void indexSwitch(Op op) {
    type(op, "its selector", op.operand(0).type(), Types.INDEX);
    int cases = attribute(op, "cases", Attribute.IntArray.class).values().size();
    number(op, "cases", cases, op.regions().size() - 1);
    yieldsResults(op, YIELD);
  }
}
