package dev.settle.sharding.explain;

import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.source.Source;
import java.util.Locale;
import java.util.Optional;

/**
 * What keeps a dimension of a value from being sharded.
 *
 * @param dimension the dimension that was asked about
 * @param value the numbered value at which propagation stopped, which may be some ops away
 * @param op the op at which it stopped, if an op is to blame
 * @param stopped the last link of the axis that got no further, if one came near
 * @param sentence the cause, in words
 * @param source where the op, or else the value, is in the user's code
 */
public record Blocker(
    Kind kind,
    int dimension,
    int value,
    Optional<OpInstance> op,
    Optional<Link> stopped,
    String sentence,
    Source source) {
  /** The causes. */
  public enum Kind {
    /** No annotation is connected to the dimension. */
    NO_ANNOTATION,
    /** An op has no sharding rule. */
    NO_RULE,
    /** An op's rule does not let axes pass along the dimension. */
    BLOCKED_FACTOR,
    /** An annotation closes the dimension. */
    CLOSED,
    /** An annotation lists the axis as replicated or unreduced. */
    BARRED_AXIS,
    /** A propagation barrier does not allow the direction. */
    BARRIER,
    /** An op's other tensors have different axes in the dimension. */
    CONFLICT,
    /** Another dimension of the value has the axis. */
    AXIS_IN_USE,
    /** The axis does not divide the part of the dimension that an op would give it. */
    NOT_DIVISIBLE,
    /** A reshape moves the sharded elements where no axis of a dimension can describe them. */
    RESHAPE,
    /** Another copy of a constant has the axis, and copies share nothing. */
    SPLIT_CONSTANT,
    /** The axis is manual in a {@code shard_map}. */
    MANUAL_AXIS,
    /** An op's tensors are on different meshes. */
    OTHER_MESH,
    /** The axis reached a call's operand after the schedule's last visit to the call. */
    TOO_LATE,
    /** The axis arrived, but the cut at the end took it away. */
    CUT_AT_END;

    /** Returns the name in JSON, such as {@code no-rule}. */
    public String id() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }
}
