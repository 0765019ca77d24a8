package dev.settle.properties.interpreter;

import dev.settle.graph.Op;
import java.util.List;

/** What a user has taught the interpreter of one kind of op. */
@FunctionalInterface
public interface TaughtOp {
  /** Returns the op's results. {@code run} executes its regions and callees, if it has any. */
  List<Long> apply(Op op, List<Long> operands, Execution run);
}
