package dev.settle.graph.verify;

import static dev.settle.graph.verify.Checks.attribute;
import static dev.settle.graph.verify.Checks.number;
import static dev.settle.graph.verify.Checks.types;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Text;
import dev.settle.graph.Type;
import java.util.List;

/** The checks of functions, returns and calls, whatever their dialect. */
public final class FunctionChecks {
  private FunctionChecks() {}

  /** Checks the attributes and the body of a function that has one region. */
  public static void function(Op op) {
    if (!(attribute(op, Func.TYPE, Attribute.OfType.class).type() instanceof Type.Signature type)) {
      throw new Violation(op, "needs a function type as its '" + Func.TYPE + "'");
    }
    function(op, type, List.of());
  }

  /**
   * As {@link #function(Op)}, if the body takes {@code extra} arguments after those of {@code
   * type}.
   */
  public static void function(Op op, Type.Signature type, List<Type> extra) {
    Checks.terminated(op);
    attribute(op, Func.SYMBOL_NAME, Text.class);
    if (op.attributes().has(Func.VISIBILITY)
        && !List.of("public", "private", "nested")
            .contains(attribute(op, Func.VISIBILITY, Text.class).text())) {
      throw new Violation(op, "must be public, private or nested");
    }
    dictionaries(op, Func.ARGUMENT_ATTRIBUTES, type.inputs().size());
    dictionaries(op, Func.RESULT_ATTRIBUTES, type.results().size());
    if (!op.region(0).isEmpty()) {
      types(
          op,
          "block arguments",
          types(op.region(0).entry().arguments(), 0),
          type.inputs().newWithAll(extra).castToList());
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

  /** Checks that a return gives values of the types that its function declares. */
  public static void returned(Op op) {
    Func function =
        op.parent()
            .flatMap(Func::of)
            .orElseThrow(() -> new Violation(op, "must be directly in a function"));
    types(op, "returned values", types(op.operands(), 0), function.type().results().castToList());
  }

  /**
   * Checks that the op's operands and results have the types of the function in {@code attribute}.
   */
  public static void call(Op op, String attribute) {
    Type.Signature callee = callee(op, attribute).type();
    types(op, "operands", types(op.operands(), 0), callee.inputs().castToList());
    types(op, "results", types(op.results(), 0), callee.results().castToList());
  }

  /** Returns the function that {@code attribute} must name. */
  public static Func callee(Op op, String attribute) {
    return callee(op, attribute(op, attribute, Attribute.Symbol.class));
  }

  /** Returns the function that {@code symbol} must name. */
  public static Func callee(Op op, Attribute.Symbol symbol) {
    return Func.resolve(op, symbol)
        .orElseThrow(
            () -> new Violation(op, "names the function " + symbol + ", which is not defined"));
  }
}
