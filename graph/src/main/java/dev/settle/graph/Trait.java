package dev.settle.graph;

/** A property that all ops of one kind have, by which generic code tells what they are. */
public enum Trait {
  /**
   * Defines or declares a function, as {@link Func} shows it: it has a {@code sym_name} and a
   * {@code function_type}, and region 0 is its body. It implies {@link #ISOLATED}.
   */
  FUNCTION,
  /** Returns its operands from the function that holds it. It implies {@link #TERMINATOR}. */
  RETURN,
  /** Ends a block. */
  TERMINATOR,
  /**
   * Goes one of two ways by the truth of operand 0. If those are successors, the first is for true.
   */
  CONDITIONAL_BRANCH,
  /** Sends an operand to one of its results. Its choice steers nothing but those results. */
  SWITCH,
  /**
   * Runs one callee once, and gives what it returns. A choice or a loop of functions is no call.
   */
  CALL,
  /** Gives each data operand, unchanged, as the result at the same position. */
  IDENTITY,
  /** Has one data result that never varies, such as its {@code value} or a symbol's address. */
  CONSTANT,
  /** Holds named ops, such as functions, in its one block. Names inside it are looked up there. */
  SYMBOL_TABLE,
  /** Its regions use no value that is defined outside it. */
  ISOLATED,
  /** Its device is that of each op inside it that names none. */
  DEVICE_SCOPE
}
