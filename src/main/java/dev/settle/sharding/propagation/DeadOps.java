package dev.settle.sharding.propagation;

import dev.settle.graph.flow.Effects;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.OpInstance.Kind;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.program.Uses;

/**
 * Deletes unused ops as the schedule meets them, and counts the uses that are left. Until it is
 * met, a dead op counts as a use, and it may have passed axes on.
 */
final class DeadOps {
  private final Program program;
  private final OpInstance[] ops;
  private final Uses uses;
  private final Worklist worklist;
  private final int[] useCounts;
  private final boolean[] dead;

  DeadOps(Program program, OpInstance[] ops, Worklist worklist) {
    this.program = program;
    this.ops = ops;
    this.uses = program.uses();
    this.worklist = worklist;
    this.dead = new boolean[ops.length];
    this.useCounts = new int[uses.definitionCount()];
    for (int definition = 0; definition < useCounts.length; definition++) {
      useCounts[definition] = uses.end(definition) - uses.start(definition);
    }
  }

  /** Returns, by id, which ops are deleted. */
  boolean[] deleted() {
    return dead;
  }

  /** Returns whether each operand that is no scalar has this op as its only use. */
  boolean isOnlyUser(OpInstance op) {
    for (int i = 0; i < op.operandCount(); i++) {
      if (useCounts[uses.definitionAt(op.id(), i)] != 1
          && !program.shape(op.operand(i)).isEmpty()) {
        return false;
      }
    }
    return true;
  }

  /** Deletes an op if nothing needs it, and returns whether it is gone. */
  boolean deleteIfUnused(OpInstance op) {
    if (dead[op.id()]) {
      return true;
    }
    for (int i = 0; i < op.resultCount(); i++) {
      if (useCounts[op.result(i)] > 0) {
        return false;
      }
    }
    boolean isBranch = op.role() == ShardingRole.CLOSED_FLOW;
    if (!isBranch && (op.kind() == Kind.TERMINATOR || !isRemovable(op))) {
      return false;
    }
    int last = op.id();
    while (isBranch && last + 1 < ops.length && isInside(ops[last + 1], op)) {
      if (!isRemovable(ops[++last])) {
        return false;
      }
    }
    for (int id = last; id >= op.id(); id--) {
      if (!dead[id]) {
        delete(ops[id]);
      }
    }
    return true;
  }

  /** Ops are in text order, so whatever follows is inside a region if its parent is no earlier. */
  private static boolean isInside(OpInstance op, OpInstance flow) {
    return op.parent().isPresent() && op.parent().get().id() >= flow.id();
  }

  /** Shardy keeps edges, constraints and groups as if they had effects. */
  private static boolean isRemovable(OpInstance op) {
    return switch (op.kind()) {
      case EDGE, CONSTRAINT, RESULT -> false;
      case FLOW -> op.role() == ShardingRole.CLOSED_FLOW;
      case RESHAPE, TERMINATOR -> true;
      case OP ->
          op.role() != ShardingRole.CONSTRAINT
              && op.role() != ShardingRole.GROUP
              && !Effects.of(op.op()).areObservable();
    };
  }

  private void delete(OpInstance op) {
    dead[op.id()] = true;
    for (int i = 0; i < op.operandCount(); i++) {
      int definition = uses.definitionAt(op.id(), i);
      useCounts[definition]--;
      if (!hasSeveralUsers(definition)) {
        worklist.pushDefiner(definition, op.id());
      }
    }
  }

  private boolean hasSeveralUsers(int definition) {
    int first = -1;
    for (int use = uses.start(definition); use < uses.end(definition); use++) {
      int user = uses.holder(use);
      if (!dead[user] && user != first) {
        if (first >= 0) {
          return true;
        }
        first = user;
      }
    }
    return false;
  }
}
