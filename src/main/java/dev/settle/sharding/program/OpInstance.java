package dev.settle.sharding.program;

import dev.settle.graph.Op;
import dev.settle.graph.sharding.ShardingRule;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An op of a {@link Program}: a copy of one of the user's, or one that preparation adds. */
public final class OpInstance {
  /** What an instance stands for. */
  public enum Kind {
    /** A copy of {@link #op}, which computes its results from its operands. */
    OP,
    /**
     * A loop, branch, call, manual computation or optimization barrier. It has no rule and no
     * results, since its edges define those, and only the operands that no edge reads.
     */
    FLOW,
    /** The op that ends a region or a function. It has only the operands that no edge reads. */
    TERMINATOR,
    /**
     * An edge of the flow op {@link #op}. Its operands are the sources, and its one result stands
     * for all the targets.
     */
    EDGE,
    /** A reshape that XLA puts in place of, or before, the broadcast {@link #op}. */
    RESHAPE,
    /** An open constraint, added because members of a group have different annotations. */
    CONSTRAINT,
    /** Ties a value that the entry function returns, its operand, to the function's result. */
    RESULT
  }

  private final Kind kind;
  private final Op op;
  private final CallPath path;
  private final @Nullable OpInstance parent;
  int id;
  int[] operands;
  int[] results;
  @Nullable ShardingRule rule;
  List<String> manualAxes = List.of();
  boolean entersRegion;

  OpInstance(
      Kind kind, Op op, CallPath path, @Nullable OpInstance parent, int[] operands, int[] results) {
    this.kind = kind;
    this.op = op;
    this.path = path;
    this.parent = parent;
    this.operands = operands;
    this.results = results;
  }

  /** Returns its position in {@link Program#ops}. */
  public int id() {
    return id;
  }

  /** Returns what it stands for. */
  public Kind kind() {
    return kind;
  }

  /** Returns the user's op that it copies, or that it was added for. */
  public Op op() {
    return op;
  }

  /** Returns the copy of the function that holds {@link #op}. */
  public CallPath path() {
    return path;
  }

  /**
   * Returns the {@link Kind#FLOW} instance whose region or callee holds it. The chain of parents
   * gives the enclosing loops. An edge's parent is that of its flow op.
   */
  public Optional<OpInstance> parent() {
    return Optional.ofNullable(parent);
  }

  /** Returns the number of operands. */
  public int operandCount() {
    return operands.length;
  }

  /** Returns the numbered value that an operand reads. */
  public int operand(int index) {
    return operands[index];
  }

  /** Returns the number of results. */
  public int resultCount() {
    return results.length;
  }

  /** Returns the numbered value of a result. */
  public int result(int index) {
    return results[index];
  }

  /** Returns the number of operands and results. */
  public int tensorCount() {
    return operands.length + results.length;
  }

  /** Returns the numbered value of a tensor as a rule counts them: operands, then results. */
  public int tensor(int index) {
    return index < operands.length ? operands[index] : results[index - operands.length];
  }

  /** Returns its rule, or nothing if no axis passes through it. */
  public Optional<ShardingRule> rule() {
    return Optional.ofNullable(rule);
  }

  /**
   * Returns the manual axes of a manual computation or of one of its edges, and else none. Values
   * in the body have one device's shape along these axes, and their shardings leave them out.
   */
  public List<String> manualAxes() {
    return manualAxes;
  }

  /** Returns whether it is the edge from an operand of a call or manual computation to its body. */
  public boolean entersRegion() {
    return entersRegion;
  }

  @Override
  public String toString() {
    return kind + " " + op.name() + " in " + path;
  }
}
