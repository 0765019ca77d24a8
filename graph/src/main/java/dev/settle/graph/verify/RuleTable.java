package dev.settle.graph.verify;

import dev.settle.graph.OpGraph;
import dev.settle.graph.OpKind;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The rule of each kind of op in one graph, for which its dialect is asked once. */
final class RuleTable {
  private final Map<OpKind, Optional<OpRule>> rules = new ConcurrentHashMap<>();

  private RuleTable() {}

  static RuleTable of(OpGraph graph) {
    return graph.extension(RuleTable.class, RuleTable::new);
  }

  Optional<OpRule> get(OpKind kind) {
    return rules.computeIfAbsent(kind, RuleTable::askDialect);
  }

  private static Optional<OpRule> askDialect(OpKind kind) {
    return kind.dialect(DialectRules.class).flatMap(dialect -> dialect.rule(kind.name()));
  }
}
