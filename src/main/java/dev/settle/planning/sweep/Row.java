package dev.settle.planning.sweep;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The result of one run, with a component for each column of the table.
 *
 * @param cluster empty for a JSON graph, which has its own devices
 * @param value null unless the plan is feasible
 * @param seconds the time to bound, plan and score
 * @param split the plan's file, relative to the sweep's folder, or empty
 * @param message why the run is infeasible or failed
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
    int format) {
  /** The version of the columns. */
  static final int FORMAT = 1;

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
