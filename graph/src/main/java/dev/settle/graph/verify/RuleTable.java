package dev.settle.graph.verify;

import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.OpKind;
import java.util.BitSet;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The rule of each kind of op in one graph, for which its dialect is asked once, and the ops that
 * are known to meet their rules.
 */
final class RuleTable {
  private final Map<OpKind, Optional<OpRule>> rules = new ConcurrentHashMap<>();

  /** The ids of the ops that passed the verifier when the graph had that version. */
  private record Passed(long version, BitSet ops) {}

  private volatile @Nullable Passed passed;

  private RuleTable() {}

  static RuleTable of(OpGraph graph) {
    return graph.extension(RuleTable.class, RuleTable::new);
  }

  Optional<OpRule> get(OpKind kind) {
    return rules.computeIfAbsent(kind, RuleTable::askDialect);
  }

  void notePassed(OpGraph graph, BitSet ops) {
    passed = new Passed(graph.version(), ops);
  }

  /** Returns whether the op has passed the verifier since the graph's last edit. */
  boolean hasPassed(Op op) {
    Passed last = passed;
    return last != null && last.version() == op.graph().version() && last.ops().get(op.id());
  }

  private static Optional<OpRule> askDialect(OpKind kind) {
    return kind.dialect(DialectRules.class).flatMap(dialect -> dialect.rule(kind.name()));
  }
}
