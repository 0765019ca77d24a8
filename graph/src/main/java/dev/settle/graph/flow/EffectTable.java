package dev.settle.graph.flow;

import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.OpKind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The effects of each kind of op in one graph. What a reader or user has put here by name comes
 * first, then the answer of the op's dialect, and then the rules. An op that none of them knows has
 * {@link Effects#UNKNOWN} effects.
 */
public final class EffectTable {
  private static final OpKind.Property<Optional<DialectFlow>> DIALECT =
      new OpKind.Property<>(kind -> kind.dialect(DialectFlow.class));

  private final OpGraph graph;
  private final Map<String, Effects> byName = new HashMap<>();
  private final Deque<Function<Op, Optional<Effects>>> rules = new ArrayDeque<>();

  private EffectTable(OpGraph graph) {
    this.graph = graph;
  }

  /** Returns the table of {@code graph}. */
  public static EffectTable of(OpGraph graph) {
    return graph.extension(EffectTable.class, () -> new EffectTable(graph));
  }

  /** Sets the effects of the ops called {@code opName}. This counts as an edit of the graph. */
  public EffectTable put(String opName, Effects effects) {
    byName.put(opName, effects);
    graph.invalidate();
    return this;
  }

  /**
   * Adds a rule for the ops that neither this table nor their dialect knows, such as a look-up in
   * an op registry. The newest rule that answers decides. This counts as an edit of the graph.
   */
  public EffectTable addRule(Function<Op, Optional<Effects>> rule) {
    rules.addFirst(rule);
    graph.invalidate();
    return this;
  }

  /** Returns the effects of {@code op} itself, leaving out those of the ops in its regions. */
  public Effects get(Op op) {
    Effects listed = byName.get(op.name());
    if (listed != null) {
      return listed;
    }
    Optional<DialectFlow> dialect = DIALECT.of(op.kind());
    Optional<Effects> declared = dialect.isPresent() ? dialect.get().effects(op) : Optional.empty();
    if (declared.isPresent()) {
      return declared.get();
    }
    for (Function<Op, Optional<Effects>> rule : rules) {
      Optional<Effects> answer = rule.apply(op);
      if (answer.isPresent()) {
        return answer.get();
      }
    }
    return Effects.UNKNOWN;
  }
}
