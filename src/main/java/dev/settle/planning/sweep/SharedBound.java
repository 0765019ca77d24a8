package dev.settle.planning.sweep;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.settle.graph.InputException;
import dev.settle.io.Version;
import dev.settle.planning.Problem;
import dev.settle.planning.run.LowerBound;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;

/**
 * One problem's lower bound, which the first run that needs it proves and stores. Other threads
 * wait for that. Another process cannot, so two shards that need it at the same moment both prove
 * it.
 */
final class SharedBound {
  private static final ObjectMapper MAPPER =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES);

  /** The content of a file in {@code bounds/}. */
  private record Stored(double value, long milliseconds, String version) {}

  private final Folder folder;

  SharedBound(Folder folder) {
    this.folder = folder;
  }

  /** Returns the bound of a trial's problem, whose costs have the given hash. */
  synchronized LowerBound get(Trial trial, Problem problem, String costHash) {
    String path = Folder.BOUNDS + "/" + trial.boundFileName(costHash);
    Stored stored = read(path).orElseGet(() -> prove(trial, problem, path));
    return new LowerBound(stored.value(), Duration.ofMillis(stored.milliseconds()));
  }

  private Stored prove(Trial trial, Problem problem, String path) {
    LowerBound bound = LowerBound.prove(problem, trial.startBudget());
    Optional<Stored> meanwhile = read(path);
    if (meanwhile.isPresent()) {
      return meanwhile.get();
    }
    Stored stored = new Stored(bound.value(), bound.time().toMillis(), Version.NUMBER);
    try {
      folder.write(path, out -> MAPPER.writeValue(out, stored));
    } catch (InputException failure) {
      throw new UnwritableException(failure);
    }
    return stored;
  }

  private Optional<Stored> read(String path) {
    try {
      return Optional.ofNullable(MAPPER.readValue(folder.resolve(path).toFile(), Stored.class));
    } catch (IOException absentOrDamaged) {
      return Optional.empty();
    }
  }

  /**
   * Says that a bound could not be stored, which must end the sweep and not fail the run for good.
   */
  static final class UnwritableException extends RuntimeException {
    private static final long serialVersionUID = 1;

    final InputException reason;

    private UnwritableException(InputException reason) {
      super(reason);
      this.reason = reason;
    }
  }
}
