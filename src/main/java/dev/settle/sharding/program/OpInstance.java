package dev.settle.sharding.program;

import dev.settle.graph.Op;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRule;
import dev.settle.lattice.sharding.Sharding;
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
     * A loop, branch, call, manual computation or optimization barrier. It has no rule, and only
     * the operands and results that no edge stands for, such as all those of an {@code if}.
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
  private final ShardingRole role;
  private final int id;
  private final int[] operands;
  private final int[] results;
  private final @Nullable ShardingRule rule;
  private final List<String> manualAxes;
  private final boolean entersRegion;
  private final @Nullable Sharding border;

  OpInstance(DraftOp draft, @Nullable OpInstance parent) {
    this.kind = draft.kind;
    this.op = draft.op;
    this.path = draft.scope.path;
    this.parent = parent;
    this.role = draft.role;
    this.id = draft.id;
    this.operands = new int[draft.operands.length];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = draft.operands[i].value.owner.number;
    }
    this.results = new int[draft.results.length];
    for (int i = 0; i < results.length; i++) {
      results[i] = draft.results[i].number;
    }
    this.rule = draft.rule;
    this.manualAxes = draft.manualAxes;
    this.entersRegion = draft.entersRegion;
    this.border = draft.border;
  }

  /** Copies an instance, with another rule. */
  OpInstance(OpInstance other, ShardingRule rule) {
    this.kind = other.kind;
    this.op = other.op;
    this.path = other.path;
    this.parent = other.parent;
    this.role = other.role;
    this.id = other.id;
    this.operands = other.operands;
    this.results = other.results;
    this.rule = rule;
    this.manualAxes = other.manualAxes;
    this.entersRegion = other.entersRegion;
    this.border = other.border;
  }

  /** Returns the part that it plays. That of an edge is {@link ShardingRole#OTHER}. */
  public ShardingRole role() {
    return role;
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

  /** Returns the number of operands and results together. */
  public int tensorCount() {
    return operands.length + results.length;
  }

  /** Returns the value of an operand or result, numbered as in a rule: the operands come first. */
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

  /**
   * Returns the sharding of its result as its operands see it. The two differ only at an edge of a
   * manual computation, where one side has the manual axes and the other has not.
   */
  public Sharding towardOperands(Sharding result) {
    return crossBorder(result, entersRegion);
  }

  /** Returns whether it is an edge into or out of a manual computation. */
  public boolean crossesManualBorder() {
    return border != null;
  }

  /** Undoes {@link #towardOperands}. */
  public Sharding towardResult(Sharding seen) {
    return crossBorder(seen, !entersRegion);
  }

  private Sharding crossBorder(Sharding sharding, boolean outward) {
    if (border == null) {
      return sharding;
    }
    Sharding inner = ManualAxes.hide(sharding, manualAxes);
    return outward ? ManualAxes.show(inner, border, manualAxes) : inner;
  }

  @Override
  public String toString() {
    return kind + " " + op.name() + " in " + path;
  }
}
