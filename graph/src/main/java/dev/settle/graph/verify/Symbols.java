package dev.settle.graph.verify;

import static dev.settle.graph.verify.Checks.attribute;
import static dev.settle.graph.verify.Checks.dataOperands;
import static dev.settle.graph.verify.Checks.dataResults;
import static dev.settle.graph.verify.Checks.number;
import static dev.settle.graph.verify.Checks.types;

import dev.settle.graph.Attribute;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Type;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * Checks that a module's names are distinct, and that each call fits the function that it names.
 */
final class Symbols {
  private Symbols() {}

  static void check(Op op) {
    switch (op.name()) {
      case OpGraph.MODULE -> distinctNames(op);
      case "func.call" -> {
        Type.Signature callee = named(op, "callee").type();
        types(op, "operands", types(op.operands(), 0), callee.inputs().castToList());
        types(op, "results", types(op.results(), 0), callee.results().castToList());
      }
      case "func.constant" ->
          Checks.type(op, "its result", op.result(0).type(), named(op, "value").type());
      case "tf.PartitionedCall", "tf.StatefulPartitionedCall", "tf.LegacyCall" ->
          call(op, named(op, "f"), 0);
      case "tf_device.cluster_func", "tf_device.launch_func" -> call(op, named(op, "func"), 0);
      case "tf_device.remote_run" -> call(op, named(op, "callee"), 0);
      case "tf.If", "tf.StatelessIf" -> {
        call(op, named(op, "then_branch"), 1);
        call(op, named(op, "else_branch"), 1);
      }
      case "tf.Case", "tf.StatelessCase" -> {
        for (Attribute branch : attribute(op, "branches", Attribute.Array.class).elements()) {
          if (!(branch instanceof Attribute.Symbol symbol)) {
            throw new Violation(op, "needs functions as its 'branches'");
          }
          call(op, resolve(op, symbol), 1);
        }
      }
      case "tf.While", "tf.StatelessWhile" -> {
        call(op, named(op, "body"), 0);
        arguments(op, named(op, "cond"), 0);
      }
      default -> {}
    }
  }

  private static void distinctNames(Op module) {
    Set<String> names = new HashSet<>();
    for (Op op : module.region(0).entry()) {
      Optional<String> name = op.attributes().text(Func.SYMBOL_NAME);
      if (name.isPresent() && !names.add(name.get())) {
        throw new Violation(op, "defines " + new Attribute.Symbol(name.get()) + " a second time");
      }
    }
  }

  private static Func named(Op op, String attribute) {
    return resolve(op, attribute(op, attribute, Attribute.Symbol.class));
  }

  private static Func resolve(Op op, Attribute.Symbol symbol) {
    return Func.resolve(op, symbol)
        .orElseThrow(
            () -> new Violation(op, "names the function " + symbol + ", which is not defined"));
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
}
