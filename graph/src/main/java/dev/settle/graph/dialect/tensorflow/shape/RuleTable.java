package dev.settle.graph.dialect.tensorflow.shape;

import dev.settle.graph.shape.Equalities;
import dev.settle.graph.shape.ShapeQuery;
import dev.settle.graph.shape.ShapeRelation;
import dev.settle.graph.shape.ShapeRule;
import dev.settle.lattice.shape.PartialShape;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Shape rules by op name. Each method takes the names of any number of ops, between spaces. */
final class RuleTable {
  private static final Pattern NAME = Pattern.compile("\\S+");

  private final Map<String, ShapeRule> rules = new HashMap<>();

  /** Adds a rule that may also give values, or the content of a handle. */
  void fact(ShapeRule rule, String names) {
    for (Matcher name = NAME.matcher(names); name.find(); ) {
      if (rules.put("tf.".concat(name.group()), rule) != null) {
        throw new IllegalStateException(name.group() + " has two shape rules");
      }
    }
  }

  void shape(Function<ShapeQuery, PartialShape> rule, String names) {
    fact(ShapeRule.shape(rule), names);
  }

  /** Adds the rule that {@link Equalities} reads in {@code equation}. */
  void equation(String equation, String names) {
    fact(Equalities.of(equation), names);
  }

  /** Gives a relation to rules that were added before. */
  void relate(ShapeRelation relation, String names) {
    for (Matcher name = NAME.matcher(names); name.find(); ) {
      String opName = "tf.".concat(name.group());
      rules.put(opName, find(opName).orElseThrow().with(relation));
    }
  }

  Optional<ShapeRule> find(String opName) {
    return Optional.ofNullable(rules.get(opName));
  }
}
