package example.bytecode;

import dev.settle.dataflow.EdgeRole;

/**
 * A way from one instruction to another.
 *
 * @param role for a call or a return, its site is the instruction that calls
 */
record Edge(Instruction from, Instruction to, Kind kind, EdgeRole role) {
  enum Kind {
    /** To the following instruction. After a call, it carries the caller's own frame. */
    NEXT,
    JUMP,
    EXCEPTION,
    CALL,
    RETURN
  }
}
