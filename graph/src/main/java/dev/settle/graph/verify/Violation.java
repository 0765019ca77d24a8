package dev.settle.graph.verify;

import dev.settle.graph.Op;

/** Says that an op breaks a rule of the IR. The message starts {@code 'op.name' op}, as in MLIR. */
public final class Violation extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient Op op;

  /** Makes one whose {@code problem} continues the sentence, as "needs a region" does. */
  public Violation(Op op, String problem) {
    super("'" + op.name() + "' op " + problem);
    this.op = op;
  }

  /** Returns the op at fault, whose location belongs in front of the message. */
  public Op op() {
    return op;
  }
}
