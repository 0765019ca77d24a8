package dev.settle.planning.comparison;

import java.util.Optional;

/**
 * What every table and chart must say of the runs behind it.
 *
 * @param setup sentences on the limit, the seeds and the like, which end each caption
 * @param finished the number of runs that are finished, of {@code total}
 */
public record Conditions(String setup, int finished, int total) {
  Optional<String> warning() {
    return finished == total
        ? Optional.empty()
        : Optional.of("Unfinished sweep: %s of %s runs are done.".formatted(finished, total));
  }
}
