package dev.settle.properties.reference;

import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Trait;
import dev.settle.graph.Type;
import dev.settle.graph.Use;
import dev.settle.graph.flow.FlowTable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Says which ops have a flow that is unknown, and what they may then touch. */
public final class UnknownFlow {
  private UnknownFlow() {}

  /** Returns whether the flow table describes an op. */
  public static boolean hasFlow(Op op) {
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

  /** Returns the ops through which values may leave an op's regions. */
  private static Stream<Op> exitsOf(Op op) {
    return lastOpsIn(op).stream()
        .filter(last -> last.successors().isEmpty() || !hasFlow(last))
        .flatMap(
            last ->
                last.attributes().has(Func.SYMBOL_NAME)
                    ? Stream.of(last)
                    : last.preOrder().stream());
  }

  /** Returns the operands through which values may leave an op's regions. */
  static List<Use> yieldedBy(Op op) {
    return exitsOf(op).flatMap(exit -> exit.inputs().stream()).toList();
  }

  /** Returns the functions that may return to an op with no flow, directly or by tail calls. */
  static Set<Op> returningTo(Op op) {
    Set<Op> functions = new LinkedHashSet<>(possibleCallees(op));
    List<Op> tailCallees;
    do {
      tailCallees =
          Stream.concat(Stream.of(op), functions.stream())
              .flatMap(UnknownFlow::exitsOf)
              .filter(exit -> exit.next().isEmpty() && !hasFlow(exit))
              .flatMap(exit -> possibleCallees(exit).stream())
              .toList();
    } while (functions.addAll(tailCallees));
    return functions;
  }

  /** Returns the functions with a body, of any dialect, that an op with no flow may call. */
  public static List<Op> possibleCallees(Op op) {
    if (op.has(Trait.CONSTANT)) {
      return List.of();
    }
    Stream<Op> namers = Stream.of(op);
    if (callsIndirectly(op)) {
      namers = Stream.concat(namers, op.graph().ops().stream().filter(UnknownFlow::givesFunction));
    }
    return namers
        .flatMap(UnknownFlow::namedBy)
        .filter(UnknownFlow::mayBeCalled)
        .distinct()
        .toList();
  }

  /** An op that no dialect defines may call a function that it is given. */
  private static boolean callsIndirectly(Op op) {
    if (op.isRegistered()) {
      return op.has(Trait.CALL) && op.attributes().symbols().isEmpty();
    }
    return op.operands().stream()
        .anyMatch(
            operand ->
                operand.type() instanceof Type.Signature
                    || operand.definingOp().filter(UnknownFlow::givesFunction).isPresent());
  }

  /** So may an unknown op give the address of a function for which it has no arguments. */
  private static boolean givesFunction(Op op) {
    if (op.operandCount() > 0 || op.resultCount() != 1 || op.attributes().symbols().isEmpty()) {
      return false;
    }
    Type type = op.result(0).type();
    return op.isRegistered()
        ? op.has(Trait.CONSTANT)
        : (type instanceof Type.Signature || type instanceof Type.Named)
            && namedBy(op)
                .filter(UnknownFlow::mayBeCalled)
                .anyMatch(callee -> !callee.regionArguments().isEmpty());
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
