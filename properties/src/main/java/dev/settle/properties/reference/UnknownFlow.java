package dev.settle.properties.reference;

import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Trait;
import dev.settle.graph.Use;
import dev.settle.graph.flow.FlowTable;
import java.util.List;
import java.util.stream.Stream;

/** Says which ops have a flow that is unknown, and what they may then touch. */
final class UnknownFlow {
  private UnknownFlow() {}

  static boolean hasFlow(Op op) {
    return FlowTable.of(op.graph()).get(op).isPresent();
  }

  /** Returns the last op of each block of an op's regions. */
  private static List<Op> lastOpsIn(Op op) {
    return op.regions().stream()
        .flatMap(region -> region.blocks().stream())
        .flatMap(block -> block.last().stream())
        .toList();
  }

  static List<Op> unknownTerminatorsIn(Op op) {
    return lastOpsIn(op).stream().filter(UnknownFlow::isUnknownTerminator).toList();
  }

  /** Returns whether the op may leave a function or a known op, in a way that is not declared. */
  static boolean isUnknownTerminator(Op op) {
    if (op.parent().isEmpty() || op.next().isPresent() || hasFlow(op)) {
      return false;
    }
    Op holder = op.parent().orElseThrow();
    boolean branches = !op.successors().isEmpty();
    if (Func.of(holder).isPresent()) {
      return !op.isReturn() && (branches || op.has(Trait.TERMINATOR) || !op.isRegistered());
    }
    return hasFlow(holder) && (branches || (!op.isRegistered() && holder.isRegistered()));
  }

  /** Returns the operands through which values may leave the block that {@code last} ends. */
  private static List<Use> handedOutBy(Op last) {
    boolean definesSymbol = last.attributes().has(Func.SYMBOL_NAME);
    List<Op> users = definesSymbol ? List.of(last) : last.preOrder();
    return users.stream().flatMap(user -> user.inputs().stream()).toList();
  }

  /** Returns the operands through which values may leave an op's regions. */
  static List<Use> yieldedBy(Op op) {
    return lastOpsIn(op).stream()
        .filter(last -> last.successors().isEmpty() || !hasFlow(last))
        .flatMap(last -> handedOutBy(last).stream())
        .toList();
  }

  /** Returns the functions with a body, of any dialect, that an op with no flow may call. */
  static List<Op> possibleCallees(Op op) {
    if (op.has(Trait.CONSTANT)) {
      return List.of();
    }
    boolean isIndirect = op.has(Trait.CALL) && op.attributes().symbols().isEmpty();
    Stream<Op> namers =
        isIndirect
            ? op.graph().ops().stream().filter(other -> other.has(Trait.CONSTANT))
            : Stream.of(op);
    return namers
        .flatMap(UnknownFlow::namedBy)
        .filter(UnknownFlow::mayBeCalled)
        .distinct()
        .toList();
  }

  private static Stream<Op> namedBy(Op op) {
    return op.attributes().symbols().stream()
        .flatMap(symbol -> Func.resolveSymbol(op, symbol).stream());
  }

  private static boolean mayBeCalled(Op op) {
    boolean mayBeFunction = op.has(Trait.FUNCTION) || !op.isRegistered();
    return mayBeFunction && !hasFlow(op) && !entriesOf(op).isEmpty();
  }

  /** Returns the entry block of each of an op's regions. */
  static List<Block> entriesOf(Op op) {
    return op.regions().stream().filter(region -> !region.isEmpty()).map(Region::entry).toList();
  }
}
