package dev.settle.sharding.memory;

import dev.settle.graph.Attributes;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRules;
import dev.settle.sharding.memory.Donations.Donation;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.OpInstance.Kind;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.propagation.Shardings;
import java.util.BitSet;
import java.util.Optional;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;
import org.eclipse.collections.impl.stack.mutable.primitive.IntArrayStack;

/**
 * The device memory that each value takes for itself. That is none for a value that XLA computes
 * where it is read, keeps on the host, or writes into a buffer that is counted already.
 */
final class OwnBuffers {
  private static final String MEMORY_KIND = "mhlo.memory_kind";

  private final Shardings shardings;
  private final Program program;
  private final Sizes sizes;
  private final BitSet free = new BitSet();

  OwnBuffers(Shardings shardings) {
    this.shardings = shardings;
    program = shardings.program();
    sizes = new Sizes(shardings);
    for (OpInstance op : program.ops()) {
      if (op.resultCount() > 0 && (isFused(op) || readsArgumentInPlace(op))) {
        free.set(op.result(0));
      }
    }
    for (Donation donation : Donations.of(program, sizes)) {
      shareBuffer(program.results().get(donation.result()));
    }
    for (int index = 0; index < program.results().size(); index++) {
      if (isOnHost(program.entry().resultAttributes(index))) {
        shareBuffer(program.results().get(index));
      }
    }
    for (int index = 0; index < program.arguments().size(); index++) {
      if (isOnHost(program.entry().argumentAttributes(index))) {
        free.set(program.arguments().get(index));
      }
    }
  }

  /** Returns the bytes of a value's own buffer on one device. */
  long of(int value) {
    if (free.get(value)) {
      return 0;
    }
    Optional<OpInstance> definer = program.definer(value);
    return definer.isPresent() && shardings.isDead(definer.get()) ? 0 : sizes.local(value);
  }

  /** Returns what arguments and results take on a device when the program ends. */
  long atEnd() {
    long bytes = 0;
    for (int value : program.arguments().toArray()) {
      bytes += of(value);
    }
    for (int value : program.results().toArray()) {
      bytes += of(value);
    }
    return bytes;
  }

  /** Returns the bytes that an op saves by updating a value of its loop in place. */
  long savedBy(OpInstance op) {
    // Only what is inside a loop can update one of its values.
    if (op.kind() != Kind.OP || op.resultCount() != 1 || op.parent().isEmpty()) {
      return 0;
    }
    for (OpInstance user : program.users(op.result(0))) {
      for (int index = 0; user.kind() == Kind.EDGE && index < op.operandCount(); index++) {
        if (op.operand(index) == user.result(0)) {
          return Math.min(of(op.result(0)), sizes.local(user.result(0)));
        }
      }
    }
    return 0;
  }

  private static boolean isOnHost(Attributes attributes) {
    return attributes.text(MEMORY_KIND).filter(kind -> kind.endsWith("host")).isPresent();
  }

  private boolean isFused(OpInstance op) {
    boolean isBroadcast =
        op.kind() != Kind.RESULT && ShardingRules.role(op.op()) == ShardingRole.BROADCAST;
    return op.kind() != Kind.RESULT
        && op.kind() != Kind.EDGE
        && (isBroadcast || program.isConstantCopy(op.result(0)));
  }

  /** A loop does not copy what it never changes, such as the stacked weights of a scan. */
  private boolean readsArgumentInPlace(OpInstance op) {
    if (op.kind() != Kind.EDGE || op.operandCount() != 2 || op.operand(1) != op.result(0)) {
      return false;
    }
    int source = op.operand(0);
    boolean isHeldByCaller =
        program
            .definer(source)
            .map(from -> from.entersRegion() || (from.kind() == Kind.EDGE && free.get(source)))
            .orElse(true);
    return isHeldByCaller && sizes.local(source) == sizes.local(op.result(0));
  }

  /** Frees a result, and what loops, branches, calls and constraints hand on to become it. */
  private void shareBuffer(int result) {
    IntHashSet seen = new IntHashSet();
    IntArrayStack pending = IntArrayStack.newStackWith(result);
    while (pending.notEmpty()) {
      int value = pending.pop();
      OpInstance op = program.definer(value).orElse(null);
      if (op == null || seen.contains(value) || sizes.local(value) != sizes.local(result)) {
        continue;
      }
      seen.add(value);
      free.set(value);
      boolean handsOn =
          op.kind() == Kind.RESULT
              || (op.kind() == Kind.EDGE && !op.entersRegion())
              || ShardingRules.role(op.op()) == ShardingRole.CONSTRAINT;
      for (int index = 0; handsOn && index < op.operandCount(); index++) {
        pending.push(op.operand(index));
      }
    }
  }
}
