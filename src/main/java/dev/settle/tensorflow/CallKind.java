package dev.settle.tensorflow;

import dev.settle.graph.Trait;

/**
 * How TensorFlow's runtime runs the functions that a node names. This decides which of them it
 * inlines, and on which devices the others run. How values pass through them is in the flow graph.
 */
public enum CallKind {
  /** The body is placed like a graph, and may span devices. */
  PARTITIONED,
  /** The function's name is the op. The body runs where the call does, as far as it can. */
  BY_NAME,
  /** One of two branches runs, on the device of the node unless that is lowered. */
  IF,
  /** One of a list of branches runs, on the device of the node unless that is lowered. */
  CASE,
  /** A condition and a body run, on the device of the node unless that is lowered. */
  WHILE,
  /** A body runs on the device of the node, which is never lowered. */
  FOR,
  /** A dataset or a batching op calls each function that it names. Each is placed like a graph. */
  CALLBACK,
  /** The node runs no function that the Placer sees. */
  NONE;

  /** Returns the kind of a node. */
  public static CallKind of(Node node) {
    if (node.signature().isFunction()) {
      return BY_NAME;
    }
    if (node.signature().definition().isEmpty()) {
      return NONE;
    }
    if (node.op().has(Trait.CALL)) {
      return PARTITIONED;
    }
    return switch (node.type()) {
      case "If", "StatelessIf" -> IF;
      case "Case", "StatelessCase" -> CASE;
      case "While", "StatelessWhile" -> WHILE;
      case "For" -> FOR;
      case "BatchFunction" -> CALLBACK;
      default -> node.type().contains("Dataset") ? CALLBACK : NONE;
    };
  }

  /** Returns whether the node's first input selects a function, which takes the other inputs. */
  public boolean isBranch() {
    return this == IF || this == CASE;
  }

  /** Returns whether TensorFlow can lower the node to {@code Switch} and {@code Merge} nodes. */
  public boolean isLowerable() {
    return isBranch() || this == WHILE;
  }
}
