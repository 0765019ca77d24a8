package dev.settle.graph.dialect.llvm;

import dev.settle.graph.Attribute;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Edges;
import dev.settle.graph.flow.Flows;
import dev.settle.graph.flow.Guard;
import dev.settle.graph.flow.OpFlow;
import dev.settle.graph.verify.Checks;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The flow of an {@code llvm.extractvalue} whose member a chain of {@code llvm.insertvalue} put
 * there. Lowered code keeps each memref in such a struct, whose fields would otherwise be mixed.
 */
final class MemberFlow implements OpFlow {
  static final String INSERT = "llvm.insertvalue";
  static final String EXTRACT = "llvm.extractvalue";

  /** How many ops back it looks, which keeps the work linear. */
  private static final int MOST_STEPS = 64;

  @Override
  public boolean appliesTo(Op op) {
    return inserted(op).isPresent();
  }

  @Override
  public void describe(Op op, Edges edges) {
    inserted(op).ifPresent(member -> edges.leave(op, Guard.ALWAYS).carry(member, op.result(0)));
  }

  private static Optional<Value> inserted(Op extract) {
    Value container = extract.operand(0);
    List<Long> wanted = position(extract);
    for (int step = 0; step < MOST_STEPS && !wanted.isEmpty(); step++) {
      Op maker = container.definingOp().filter(Op::isRegistered).orElse(null);
      if (maker == null || !(maker.is(INSERT) || maker.is(EXTRACT))) {
        return Optional.empty();
      }
      List<Long> at = position(maker);
      if (maker.is(EXTRACT)) {
        wanted = Stream.concat(at.stream(), wanted.stream()).toList();
        container = maker.operand(0);
      } else if (startsWith(wanted, at)) {
        wanted = Flows.drop(wanted, at.size());
        container = maker.operand(1);
      } else if (startsWith(at, wanted)) {
        // Only a part of the member is replaced here.
        return Optional.empty();
      } else {
        container = maker.operand(0);
      }
    }
    boolean isFound = wanted.isEmpty() && container.type().equals(extract.result(0).type());
    return isFound ? Optional.of(container) : Optional.empty();
  }

  private static boolean startsWith(List<Long> path, List<Long> prefix) {
    return path.size() >= prefix.size() && path.subList(0, prefix.size()).equals(prefix);
  }

  private static List<Long> position(Op op) {
    return Checks.attribute(op, "position", Attribute.IntArray.class)
        .values()
        .primitiveStream()
        .boxed()
        .toList();
  }
}
