package dev.settle.jit;

import java.util.List;

/**
 * Why a node is no candidate for any cluster.
 *
 * @param subject the op, type or device to blame, by which the summary counts nodes
 * @param predicate the rest of a sentence that starts with the node's name
 */
record Exclusion(Cause cause, String subject, String predicate) {
  /** Returns the reason for the node of that name. */
  Reason about(String node) {
    return new Reason(cause, node, "'" + node + "' " + predicate + ".", List.of());
  }

  /** Returns the exclusion of a caller, given that of a part of its function. */
  Exclusion inside(String function, String part) {
    String text = "runs the function '%s', whose %s %s".formatted(function, part, predicate);
    return new Exclusion(cause, subject, text);
  }
}
