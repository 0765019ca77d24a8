package dev.settle.graph.flow;

import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.IrNode;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.flow.Flow.UnknownExit;
import dev.settle.graph.flow.FlowEdge.Carry;
import dev.settle.graph.flow.FlowEdge.Jump;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns what an {@link OpFlow} declares of one op into data. */
final class FlowRecorder implements Edges {
  private final Op op;
  private final boolean followsCalls;
  private final List<OpenJump> jumps = new ArrayList<>(2);
  private final List<Func> callees = new ArrayList<>(0);
  private final List<Attribute.Symbol> mentions;
  private final List<Use> alsoRead = new ArrayList<>(0);
  private final List<Value> derived = new ArrayList<>(0);
  private final List<Block> runOnArrival = new ArrayList<>(0);
  private Optional<List<Use>> sufficientInputs = Optional.empty();
  private boolean callsUnseenCode;
  private boolean isParallel;

  private FlowRecorder(Op op, boolean followsCalls) {
    this.op = op;
    this.followsCalls = followsCalls;
    this.mentions = new ArrayList<>(op.attributes().symbols());
  }

  static Flow.Declared record(Op op, OpFlow flow, boolean followsCalls, UnknownOps unknown) {
    FlowRecorder recorder = new FlowRecorder(op, followsCalls);
    flow.describe(op, recorder);
    return recorder.finish(unknown.exitsOf(op, recorder.callees));
  }

  private Flow.Declared finish(List<UnknownExit> unknownExits) {
    List<Jump> finished = new ArrayList<>(jumps.size());
    for (OpenJump jump : jumps) {
      finished.add(new Jump(op, jump.from, jump.to, jump.guard, frozen(jump.carries)));
    }
    // The flow took such a terminator for a yield, which it may not be.
    for (UnknownExit exit : unknownExits) {
      finished.removeIf(jump -> jump.source() == exit.terminator());
    }
    return new Flow.Declared(
        op,
        frozen(finished),
        frozen(callees),
        UnknownOps.resolve(op, mentions),
        callsUnseenCode,
        unknownExits,
        frozen(alsoRead),
        frozen(derived),
        frozen(runOnArrival),
        isParallel,
        sufficientInputs);
  }

  /** Is {@link List#copyOf}, without its temporary array for the commonest sizes. */
  private static <T> List<T> frozen(List<T> items) {
    return switch (items.size()) {
      case 0 -> List.of();
      case 1 -> List.of(items.get(0));
      default -> List.copyOf(items);
    };
  }

  @Override
  public Edge enter(Op from, Block to, Guard when) {
    return add(new OpenJump(from, to, when));
  }

  @Override
  public Edge leave(Op from, Guard when) {
    return add(new OpenJump(from, op, when));
  }

  private Edge add(OpenJump jump) {
    jumps.add(jump);
    return jump;
  }

  @Override
  public Optional<Func> callee(Attribute.Symbol symbol) {
    mentions.removeIf(mention -> mention.path().equals(symbol.path()));
    Optional<Func> callee =
        followsCalls ? Func.resolve(op, symbol).filter(Func::hasBody) : Optional.empty();
    callee.ifPresent(callees::add);
    callsUnseenCode |= callee.isEmpty();
    return callee;
  }

  @Override
  public void callsUnseenCode() {
    callsUnseenCode = true;
  }

  @Override
  public void alsoReads(List<Use> operands) {
    alsoRead.addAll(operands);
  }

  @Override
  public void runsOnArrival(Block block) {
    runOnArrival.add(block);
  }

  @Override
  public void runsInParallel() {
    isParallel = true;
  }

  @Override
  public void needsAnyOf(List<Use> operands) {
    sufficientInputs = Optional.of(frozen(operands));
  }

  /** A jump to which values may still be added. */
  private final class OpenJump implements Edge {
    final Op from;
    final IrNode to;
    final Guard guard;
    final List<Carry> carries = new ArrayList<>(2);

    OpenJump(Op from, IrNode to, Guard guard) {
      this.from = from;
      this.to = to;
      this.guard = guard;
    }

    @Override
    public Edge carry(Use operand, Value target) {
      carries.add(new Carry(from, Optional.of(operand), operand.value(), target, guard));
      return this;
    }

    @Override
    public Edge derive(Use operand, Value target) {
      if (target.owner() == op) {
        derived.add(target);
      }
      return carry(operand, target);
    }

    @Override
    public Edge carry(Value source, Value target) {
      carries.add(new Carry(from, Optional.empty(), source, target, guard));
      return this;
    }
  }
}
