package dev.settle.graph.verify;

import static dev.settle.graph.verify.Checks.attribute;
import static dev.settle.graph.verify.Checks.exit;
import static dev.settle.graph.verify.Checks.number;
import static dev.settle.graph.verify.Checks.type;
import static dev.settle.graph.verify.Checks.types;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Region;
import dev.settle.graph.Text;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import java.util.ArrayList;
import java.util.List;

/** What the ops of MLIR's core dialects must meet beyond their {@link Shape}. */
final class CoreRules {
  private static final String YIELD = "scf.yield";
  private static final String YIELDED = "yielded values";
  private static final String ARGUMENTS = "block arguments";
  private static final int INTEGER_PREDICATES = 10;
  private static final int FLOAT_PREDICATES = 16;

  private CoreRules() {}

  static void check(Op op) {
    switch (op.name()) {
      case OpGraph.MODULE -> number(op, ARGUMENTS, op.region(0).entry().arguments().size(), 0);
      case Func.OP -> function(op);
      case Func.RETURN -> {
        List<Type> declared = new Func(op.block().owner()).type().results().castToList();
        types(op, "returned values", types(op.operands(), 0), declared);
      }
      case "func.call" -> attribute(op, "callee", Attribute.Symbol.class);
      case "func.constant" -> attribute(op, "value", Attribute.Symbol.class);
      case "func.call_indirect" -> {
        Type callee = Type.function(types(op.operands(), 1), types(op.results(), 0));
        type(op, "its callee", op.operand(0).type(), callee);
      }
      case "cf.assert" -> {
        condition(op);
        attribute(op, "msg", Text.class);
      }
      case "cf.br" -> branch(op, 0);
      case "cf.cond_br" -> {
        condition(op);
        branch(op, 1);
      }
      case "cf.switch" -> switchBranch(op);
      case "scf.condition" -> condition(op);
      case "scf.if" -> ifThenElse(op);
      case "scf.for" -> forLoop(op);
      case "scf.while" -> whileLoop(op);
      case "scf.execute_region" -> {
        number(op, "regions with a block", op.region(0).isEmpty() ? 0 : 1, 1);
        yieldsResults(op);
      }
      case "scf.index_switch" -> {
        type(op, "its selector", op.operand(0).type(), Types.INDEX);
        int cases = attribute(op, "cases", Attribute.IntArray.class).values().size();
        number(op, "cases", cases, op.regions().size() - 1);
        yieldsResults(op);
      }
      default -> {
        if (op.name().startsWith("arith.")) {
          arithmetic(op);
        }
      }
    }
  }

  private static void function(Op op) {
    attribute(op, Func.SYMBOL_NAME, Text.class);
    if (!(attribute(op, Func.TYPE, Attribute.OfType.class).type() instanceof Type.Signature type)) {
      throw new Violation(op, "needs a function type as its '" + Func.TYPE + "'");
    }
    if (op.attributes().has(Func.VISIBILITY)
        && !List.of("public", "private", "nested")
            .contains(attribute(op, Func.VISIBILITY, Text.class).text())) {
      throw new Violation(op, "must be public, private or nested");
    }
    dictionaries(op, Func.ARGUMENT_ATTRIBUTES, type.inputs().size());
    dictionaries(op, Func.RESULT_ATTRIBUTES, type.results().size());
    if (!op.region(0).isEmpty()) {
      types(op, ARGUMENTS, types(op.region(0).entry().arguments(), 0), type.inputs().castToList());
    }
  }

  private static void dictionaries(Op op, String name, int count) {
    if (op.attributes().has(name)) {
      Attribute.Array array = attribute(op, name, Attribute.Array.class);
      number(op, "entries in '" + name + "'", array.elements().size(), count);
      if (!array.elements().allSatisfy(Attributes.class::isInstance)) {
        throw new Violation(op, "needs dictionaries in '" + name + "'");
      }
    }
  }

  private static void condition(Op op) {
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

  private static void ifThenElse(Op op) {
    condition(op);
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

  private static void arithmetic(Op op) {
    number(
        op,
        "control edges",
        op.operandCount() + op.resultCount() - Checks.dataOperands(op) - Checks.dataResults(op),
        0);
    Type result = op.result(0).type();
    switch (op.name()) {
      case "arith.constant" ->
          attribute(op, "value", Attribute.class)
              .valueType()
              .ifPresent(given -> type(op, "its result", result, given));
      case "arith.cmpi" -> comparison(op, INTEGER_PREDICATES);
      case "arith.cmpf" -> comparison(op, FLOAT_PREDICATES);
      case "arith.scaling_extf", "arith.scaling_truncf" -> {}
      default -> {
        // A cast has one operand, of any type. Otherwise the last two are like the result.
        for (int i = op.operandCount() - 2; i >= 0 && i < op.operandCount(); i++) {
          type(op, "an operand", op.operand(i).type(), result);
        }
      }
    }
  }

  private static void comparison(Op op, int predicates) {
    type(op, "an operand", op.operand(1).type(), op.operand(0).type());
    long predicate = attribute(op, "predicate", Attribute.Int.class).value().longValue();
    if (predicate < 0 || predicate >= predicates) {
      throw new Violation(op, "has no predicate " + predicate);
    }
  }
}
