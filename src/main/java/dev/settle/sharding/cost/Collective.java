package dev.settle.sharding.cost;

import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.cost.layout.CollectiveKind;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.support.Saturating;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A collective that XLA is predicted to run. One in a loop is listed once.
 *
 * @param axes the names of the mesh axes that its groups span, in the mesh's order
 * @param group the number of devices in a group, which is 2 for a permute
 * @param bytes the size of its result on one device
 * @param op the op or edge that needs it
 * @param operand the operand of {@code op} that it converts, or nothing if it works on a result
 * @param value the numbered value whose data moves
 * @param trips how often it runs in one run of the program
 * @param conversion the change of sharding that it is a step of, if any
 * @param rematerializes whether it is part of an "involuntary full rematerialization": XLA knows no
 *     direct conversion, so it gathers the tensor and divides it again
 */
public record Collective(
    CollectiveKind kind,
    List<String> axes,
    long group,
    long bytes,
    OpInstance op,
    OptionalInt operand,
    int value,
    Trips trips,
    Optional<Conversion> conversion,
    boolean rematerializes) {
  /** A change from one sharding to another. */
  public record Conversion(Sharding from, Sharding to) {}

  /**
   * How often an op runs.
   *
   * @param count the product of the trips of the loops around it, where those are known
   * @param isKnown false if some loop's trips are unknown, in which case that loop counts once
   */
  public record Trips(long count, boolean isKnown) {
    /** The trips of an op that is in no loop. */
    public static final Trips ONCE = new Trips(1, true);
  }

  /** Returns the axes as {@code data*model}. */
  public String axesText() {
    return String.join("*", axes);
  }

  /** Returns its bytes over all its trips. */
  public long totalBytes() {
    return Saturating.multiply(bytes, trips.count());
  }
}
