package dev.settle.graph.dialect.core;

import static dev.settle.graph.verify.Checks.number;
import static dev.settle.graph.verify.Count.ANY;
import static dev.settle.graph.verify.Count.NONE;
import static dev.settle.graph.verify.Count.ONE;

import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.verify.Checks;
import dev.settle.graph.verify.OpRule;
import dev.settle.graph.verify.Shape;
import java.util.Optional;

/** What the ops of {@code builtin} must meet. */
final class BuiltinRules {

  private BuiltinRules() {}

  static Optional<OpRule> of(String opName) {
    OpRule rule =
        switch (opName) {
          case OpGraph.MODULE -> Shape.of(NONE, NONE).regions(ONE).and(BuiltinRules::module);
          case "builtin.unrealized_conversion_cast" -> Shape.of(ANY, ANY);
          default -> null;
        };
    return Optional.ofNullable(rule);
  }

  private static void module(Op op) {
    number(op, "block arguments", Checks.singleBlock(op, 0).arguments().size(), 0);
  }
}
