package dev.settle.graph.flow;

import dev.settle.graph.Block;
import dev.settle.graph.IrNode;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import java.util.List;
import java.util.Optional;

/**
 * An edge of a {@link FlowGraph}, in the order of execution. {@link Read}, {@link Write} and {@link
 * Carry} pass data, and {@link Jump} and {@link Run} pass control.
 */
public sealed interface FlowEdge {
  /** Returns where the edge starts. */
  IrNode source();

  /** Returns where the edge ends. */
  IrNode target();

  /** Returns the condition under which the edge is taken. */
  default Guard guard() {
    return Guard.ALWAYS;
  }

  /** Returns whether the edge passes data, and not control. */
  default boolean passesData() {
    return !(this instanceof Jump || this instanceof Run);
  }

  /**
   * An op computes with a value, or tests it.
   *
   * @param target the user itself, or an op of unknown flow that the user hands the value to
   */
  record Read(Use use, Op target) implements FlowEdge {
    @Override
    public Value source() {
      return use.value();
    }
  }

  /** An op makes a value: a result, an induction variable, or any output of unknown flow. */
  record Write(Op source, Value target) implements FlowEdge {}

  /**
   * A jump hands a value on unchanged, such as a call's operand to the callee's argument.
   *
   * @param from the op that the jump starts from
   * @param use the operand of {@code from} that is handed on, if the value is one
   */
  record Carry(Op from, Optional<Use> use, Value source, Value target, Guard guard)
      implements FlowEdge {}

  /**
   * Control goes from a branch, call, yield or return into a block, or back to an op.
   *
   * @param owner the op whose flow this is part of. The jump is taken only if that op is reached,
   *     so a function returns only to the calls that run.
   * @param target a block, or else the owner
   */
  record Jump(Op owner, Op source, IrNode target, Guard guard, List<Carry> carries)
      implements FlowEdge {
    /** Copies the list. */
    public Jump {
      carries = List.copyOf(carries);
    }

    /** Returns the block that is entered, or nothing if control comes back to the owner. */
    public Optional<Block> block() {
      return target instanceof Block block ? Optional.of(block) : Optional.empty();
    }
  }

  /** A block runs one of its ops. */
  record Run(Block source, Op target) implements FlowEdge {}
}
