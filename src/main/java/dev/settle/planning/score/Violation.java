package dev.settle.planning.score;

import java.util.Locale;

/**
 * One reason why a plan is infeasible.
 *
 * @param message the reason for a person, naming the nodes or devices
 */
public record Violation(Rule rule, String message) {
  /** The rules of feasibility. */
  public enum Rule {
    /** Every node has a device. */
    UNPLACED,
    /** No node is listed twice. */
    DUPLICATE,
    /** The plan uses only the devices that exist. */
    TOO_MANY_DEVICES,
    /** The nodes of a group share a device. */
    COLOCATION,
    /** Each node's device can run it. */
    UNSUPPORTED,
    /** What a device holds fits in its memory. */
    MEMORY,
    /** The devices can be put in a line with no ordering edge pointing backwards. */
    ORDER,
    /** No blocks or tasks wait for each other. */
    CYCLE;

    /** Returns the rule's stable code, such as {@code too-many-devices}. */
    public String code() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }
}
