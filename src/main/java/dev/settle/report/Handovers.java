package dev.settle.report;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Edges;
import dev.settle.graph.flow.FlowTable;
import dev.settle.graph.flow.Guard;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Collects the values that an op's flow carries: into and out of branches, loops and calls. */
final class Handovers implements Edges {
  /** The op {@code via} hands {@code source} on as {@code target}. */
  record Handover(Value source, Value target, Op via) {}

  private final Op op;
  private final List<Handover> found = new ArrayList<>();

  private Handovers(Op op) {
    this.op = op;
  }

  static List<Handover> of(Op op) {
    Handovers edges = new Handovers(op);
    FlowTable.of(op.graph()).get(op).ifPresent(flow -> flow.describe(op, edges));
    return edges.found;
  }

  @Override
  public Edge enter(Op from, Block to, Guard when) {
    return leave(from, when);
  }

  @Override
  public Edge leave(Op from, Guard when) {
    return new Edge() {
      @Override
      public Edge carry(Use operand, Value target) {
        return carry(operand.value(), target);
      }

      @Override
      public Edge carry(Value source, Value target) {
        found.add(new Handover(source, target, from));
        return this;
      }
    };
  }

  @Override
  public Optional<Func> callee(Attribute.Symbol symbol) {
    return Func.resolve(op, symbol).filter(Func::hasBody);
  }

  // The other declarations say when ops run, which a drawing does not show.

  @Override
  public void alsoReads(List<Use> operands) {}

  @Override
  public void runsOnArrival(Block block) {}

  @Override
  public void needsAnyOf(List<Use> operands) {}
}
