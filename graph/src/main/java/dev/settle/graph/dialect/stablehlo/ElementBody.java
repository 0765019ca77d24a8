package dev.settle.graph.dialect.stablehlo;

import static dev.settle.graph.flow.Guard.ALWAYS;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Edges;
import java.util.List;

/**
 * Declares the flow through a region that an op runs any number of times, on elements of its
 * operands. The op reads all its operands and writes its results itself, so a result depends on
 * what the region yields, but is never taken for a copy of it.
 */
final class ElementBody {
  private final Op op;
  private final Edges edges;
  private final List<Value> arguments;
  private final Op exit;
  private final Edges.Edge first;
  private final Edges.Edge again;

  ElementBody(Op op, int region, Edges edges) {
    Block block = op.region(region).entry();
    this.op = op;
    this.edges = edges;
    arguments = block.arguments();
    exit = block.last().orElseThrow();
    first = edges.enter(op, block, ALWAYS);
    again = edges.enter(exit, block, ALWAYS);
    edges.leave(op, ALWAYS);
    edges.alsoReads(op.inputs());
  }

  /** Each argument is an element of the operand at its position. */
  ElementBody takes(List<Use> operands) {
    for (int i = 0; i < Math.min(operands.size(), arguments.size()); i++) {
      pass(first, operands.get(i), arguments.get(i));
    }
    return this;
  }

  /** Each argument is computed from the operand at its position. */
  ElementBody takesDerived(List<Use> operands) {
    for (int i = 0; i < Math.min(operands.size(), arguments.size()); i++) {
      first.derive(operands.get(i), arguments.get(i));
    }
    return this;
  }

  /**
   * The arguments are two tuples. Either may hold elements of {@code left}, elements of {@code
   * right}, or what the region has yielded before.
   */
  ElementBody combines(List<Use> left, List<Use> right) {
    for (Value argument : arguments) {
      int member = argument.index() % left.size();
      pass(first, left.get(member), argument);
      pass(first, right.get(member), argument);
      pass(again, exit.input(member), argument);
    }
    return this;
  }

  /** The last {@code count} values that the region yields go to its last arguments. */
  ElementBody feedsBack(int count) {
    for (int i = 1; i <= Math.min(count, Math.min(exit.operandCount(), arguments.size())); i++) {
      again.derive(exit.input(exit.operandCount() - i), arguments.get(arguments.size() - i));
    }
    return this;
  }

  /** Each result is computed from the value that is yielded at its position. */
  void givesResults() {
    Edges.Edge done = edges.leave(exit, ALWAYS);
    for (int i = 0; i < Math.min(exit.operandCount(), op.resultCount()); i++) {
      done.derive(exit.input(i), op.result(i));
    }
  }

  /** All results are computed from the one value that is yielded. */
  void givesEachResult() {
    Edges.Edge done = edges.leave(exit, ALWAYS);
    op.results().forEach(result -> done.derive(exit.input(0), result));
  }

  /** An operand is handed on as it is only if it has the target's shape and element type. */
  static void pass(Edges.Edge edge, Use source, Value target) {
    if (source.value().type().equals(target.type())) {
      edge.carry(source, target);
    } else {
      edge.derive(source, target);
    }
  }
}
