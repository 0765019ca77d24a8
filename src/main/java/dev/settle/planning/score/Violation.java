package dev.settle.planning.score;

import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One reason why a plan is infeasible. Two are equal if their rules and messages are. */
public final class Violation {
  private final Rule rule;
  private final Supplier<String> message;

  /** Makes a violation whose message names the nodes or devices. */
  public Violation(Rule rule, String message) {
    this(rule, () -> message);
  }

  /** Puts off the wording, which takes longer than the scoring and is seldom read. */
  Violation(Rule rule, Supplier<String> message) {
    this.rule = rule;
    this.message = message;
  }

  /** Returns the rule that is broken. */
  public Rule rule() {
    return rule;
  }

  /** Returns the reason for a person, naming the nodes or devices. */
  public String message() {
    return message.get();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Violation that && rule == that.rule && message().equals(that.message());
  }

  @Override
  public int hashCode() {
    return message().hashCode();
  }

  @Override
  public String toString() {
    return rule.code() + ": " + message();
  }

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
