package dev.settle.tensorflow;

import java.util.Optional;

/**
 * A fault in the structure of a model, which {@link Model#readLeniently} reads past.
 *
 * @param body the main graph or function that has the fault
 * @param node the node that has it, unless it is in a function's signature or results
 * @param subject the name that is missing or repeated, or the op whose inputs are wrong
 * @param message a clause that says what is wrong, and names the node and its function
 */
public record Problem(Kind kind, Body body, Optional<Node> node, String subject, String message) {
  /** What is wrong. */
  public enum Kind {
    /** An earlier node has the same name. Inputs refer to the earlier one. */
    DUPLICATE_NODE,
    /** An earlier, different function has the same name. Only the earlier one is read. */
    DUPLICATE_FUNCTION,
    /** An input or result names no node or output. A placeholder op takes its place. */
    MISSING_INPUT,
    /** An attribute names a function that is not in the library. */
    MISSING_FUNCTION,
    /** A node has more or fewer inputs than its op declares, or data after control inputs. */
    WRONG_INPUTS;

    /** Returns whether the graph has no one meaning, so that {@link Model#read} refuses it. */
    boolean isFatal() {
      return this != WRONG_INPUTS;
    }
  }

  /** Makes a problem whose message is the node or function, followed by {@code fault}. */
  static Problem of(Kind kind, Body body, Optional<Node> node, String subject, String fault) {
    String function = "function '" + body.name() + "'";
    String within = body.isMain() ? "" : " in " + function;
    String culprit = node.map(one -> "node '" + one.name() + "'" + within).orElse(function);
    return new Problem(kind, body, node, subject, culprit + " " + fault);
  }
}
