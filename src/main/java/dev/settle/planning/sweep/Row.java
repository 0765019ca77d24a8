package dev.settle.planning.sweep;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import dev.settle.planning.run.LowerBound;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The result of one run, with a component for each column of the table.
 *
 * @param cluster empty for a JSON graph, which has its own devices
 * @param value null unless the plan is feasible
 * @param lowerBound the same in all rows of a graph, cluster and objective
 * @param seconds the time to bound, plan and score, whichever run proved the bound
 * @param split the plan's file, relative to the sweep's folder, or empty
 * @param message why the run is infeasible or failed
 * @param methodSeconds the method's own time; null if it did not start, for finished splits, and in
 *     a run from 0.1.0
 * @param boundSeconds the time of the one proof of the bound; null if there was none, or in a run
 *     from 0.1.0
 * @param costHash the digest of the costed problem; empty if it was not read, or in a run from
 *     0.1.0
 */
@JsonNaming(SnakeCaseStrategy.class)
public record Row(
    String graph,
    String cluster,
    String objective,
    String method,
    long seed,
    String limit,
    int threads,
    Status status,
    @Nullable Double value,
    @Nullable Double lowerBound,
    @Nullable Double gap,
    double seconds,
    String costs,
    String split,
    String message,
    String inputHash,
    String version,
    int format,
    @Nullable Double methodSeconds,
    @Nullable Double boundSeconds,
    String costHash) {
  /** The version of the columns. One that is added at the end does not change it. */
  static final int FORMAT = 1;

  /** Returns this row with another bound, and the gap to that. */
  Row withBound(double bound) {
    Double newGap = value == null ? null : LowerBound.gap(value, bound);
    return new Row(
        graph,
        cluster,
        objective,
        method,
        seed,
        limit,
        threads,
        status,
        value,
        bound,
        newGap,
        seconds,
        costs,
        split,
        message,
        inputHash,
        version,
        format,
        methodSeconds,
        boundSeconds,
        costHash);
  }

  /** How a run ended. */
  public enum Status {
    /** The plan is feasible. */
    OK,
    /** The method gave a plan that breaks a rule. */
    INFEASIBLE,
    /** The input is bad, or the method gave no plan. */
    FAILED;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
