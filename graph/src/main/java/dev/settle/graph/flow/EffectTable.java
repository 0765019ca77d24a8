package dev.settle.graph.flow;

import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The effects of each kind of op in one graph. It starts with MLIR's core dialects and TensorFlow's
 * structural ops, and a reader or user can add to it. An op that it does not know has {@link
 * Effects#UNKNOWN} effects.
 */
public final class EffectTable {
  private static final String PURE =
      """
      builtin.module func.func func.return func.constant cf.br cf.cond_br cf.switch scf.for scf.if
      scf.while scf.yield scf.condition scf.index_switch scf.execute_region tf.Yield tf.IfRegion
      tf.CaseRegion tf.WhileRegion tf.Const tf.Identity tf.IdentityN tf.NoOp tf_device.return
      tf_device.launch tf_device.cluster tf_device.parallel_execute tf_device.replicate
      """;

  private final OpGraph graph;
  private final Map<String, Effects> byName = new HashMap<>();
  private final Deque<Function<Op, Optional<Effects>>> rules = new ArrayDeque<>();

  private EffectTable(OpGraph graph) {
    this.graph = graph;
    for (String name : PURE.strip().split("\\s+", -1)) {
      byName.put(name, Effects.NONE);
    }
    rules.add(EffectTable::pureDialect);
  }

  private static Optional<Effects> pureDialect(Op op) {
    boolean pure = op.name().startsWith("arith.") || op.name().startsWith("tf_executor.");
    return pure ? Optional.of(Effects.NONE) : Optional.empty();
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
   * Adds a rule for the ops that are not listed by name, such as a look-up in an op registry. The
   * newest rule that answers decides. This counts as an edit of the graph.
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
    for (Function<Op, Optional<Effects>> rule : rules) {
      Optional<Effects> answer = rule.apply(op);
      if (answer.isPresent()) {
        return answer.get();
      }
    }
    return Effects.UNKNOWN;
  }
}
