package dev.settle.jit.deadness;

import java.util.OptionalLong;

/** What a node does to deadness. */
sealed interface Role {
  /** The roles that need no further data. */
  enum Simple implements Role {
    /** It runs if all its inputs are alive. So does a switch itself, apart from its arms. */
    ORDINARY,
    MERGE,
    EXIT,
    NEXT_ITERATION,
    CONTROL_TRIGGER,
    /** What it receives may be dead. */
    RECEIVE
  }

  /** The way into a loop. */
  record Enter(String frame) implements Role {}

  /**
   * One data output of a switch.
   *
   * @param arms how many the switch has
   */
  record Arm(Selector selector, int port, int arms) implements Role {}

  /**
   * The tensor that steers a switch.
   *
   * @param tensor equal for the same tensor
   * @param isIndex whether it is the index of a {@code _SwitchN}, and not a boolean
   * @param constant its value, if it comes straight from a {@code Const}
   */
  record Selector(Object tensor, String name, boolean isIndex, OptionalLong constant) {}

  /** Returns the role of a TensorFlow op, unless that is {@link Enter}. */
  static Simple of(String op) {
    return switch (op) {
      case "Merge", "RefMerge", "_XlaMerge" -> Simple.MERGE;
      case "Exit", "RefExit" -> Simple.EXIT;
      case "NextIteration", "RefNextIteration" -> Simple.NEXT_ITERATION;
      case "ControlTrigger" -> Simple.CONTROL_TRIGGER;
      case "_Recv", "_HostRecv" -> Simple.RECEIVE;
      default -> Simple.ORDINARY;
    };
  }

  static boolean isEnter(String op) {
    return op.equals("Enter") || op.equals("RefEnter");
  }

  static boolean isSwitch(String op) {
    return op.equals("Switch") || op.equals("RefSwitch") || isIndexedSwitch(op);
  }

  static boolean isIndexedSwitch(String op) {
    return op.equals("_SwitchN");
  }
}
