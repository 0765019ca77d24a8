package dev.settle.graph.dialect.llvm;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Edges;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.verify.Checks;
import java.util.Arrays;
import java.util.Optional;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;

/**
 * The flow of an {@code llvm.extractvalue} whose member a chain of {@code llvm.insertvalue} put
 * there. Lowered code keeps each memref in such a struct, whose fields would otherwise be mixed.
 */
final class MemberFlow implements OpFlow {
  static final String INSERT = "llvm.insertvalue";
  static final String EXTRACT = "llvm.extractvalue";

  /** How many ops back it looks, which keeps the work linear. */
  private static final int MOST_STEPS = 64;

  /** It has no edges, but an edit of its position must rebuild the flows of the extractions. */
  static final class Insertion implements OpFlow {
    @Override
    public void describe(Op op, Edges edges) {}

    @Override
    public boolean isTracedThrough() {
      return true;
    }
  }

  @Override
  public boolean isTracedThrough() {
    return true;
  }

  @Override
  public boolean appliesTo(Op op) {
    return inserted(op).isPresent();
  }

  @Override
  public void describe(Op op, Edges edges) {
    Optional<Value> member = inserted(op);
    if (member.isPresent()) {
      edges.leave(op, Guard.ALWAYS).carry(member.get(), op.result(0));
    }
  }

  private static Optional<Value> inserted(Op extract) {
    Value container = extract.operand(0);
    long[] wanted = position(extract).toArray();
    for (int step = 0; step < MOST_STEPS && wanted.length > 0; step++) {
      Op maker = container.owner();
      boolean isResult = !(container instanceof Value.Argument) && maker.isRegistered();
      if (!isResult || !(maker.is(INSERT) || maker.is(EXTRACT))) {
        return Optional.empty();
      }
      ImmutableLongList at = position(maker);
      if (maker.is(EXTRACT)) {
        wanted = at.toList().withAll(LongLists.immutable.of(wanted)).toArray();
        container = maker.operand(0);
      } else if (diverge(wanted, at)) {
        container = maker.operand(0);
      } else if (at.size() <= wanted.length) {
        wanted = Arrays.copyOfRange(wanted, at.size(), wanted.length);
        container = maker.operand(1);
      } else {
        // Only a part of the member is replaced here.
        return Optional.empty();
      }
    }
    boolean isFound = wanted.length == 0 && container.type().equals(extract.result(0).type());
    return isFound ? Optional.of(container) : Optional.empty();
  }

  /** Returns whether neither path is a prefix of the other. */
  private static boolean diverge(long[] path, ImmutableLongList other) {
    for (int i = 0; i < path.length && i < other.size(); i++) {
      if (path[i] != other.get(i)) {
        return true;
      }
    }
    return false;
  }

  private static ImmutableLongList position(Op op) {
    return Checks.attribute(op, "position", Attribute.IntArray.class).values();
  }
}
