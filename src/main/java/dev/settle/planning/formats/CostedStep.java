package dev.settle.planning.formats;

import dev.settle.planning.Device;
import dev.settle.planning.score.Score;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The step of a model that a problem stands for.
 *
 * @param signature the signature that is run or fed, if any
 * @param fetches what is fetched in place of a signature's outputs
 * @param batch the batch size, unless the model fixes its own
 * @param opsOutside the number of ops that get a device, but are no part of the problem
 * @param isGuess whether any size or cost had to be guessed, so that no plan is known to be optimal
 * @param unsizedTasks the tasks that hold a variable or a table of unknown size
 */
public record CostedStep(
    Optional<String> signature,
    List<String> fetches,
    OptionalLong batch,
    int opsOutside,
    boolean isGuess,
    Set<Integer> unsizedTasks) {
  /** The step of a graph that runs whole and has its own costs. */
  public static final CostedStep WHOLE_GRAPH =
      new CostedStep(Optional.empty(), List.of(), OptionalLong.empty(), 0, false, Set.of());

  /** Copies the collections. */
  public CostedStep {
    fetches = List.copyOf(fetches);
    unsizedTasks = Set.copyOf(unsizedTasks);
  }

  /** Returns what must follow a value, such as {@code " for a batch of 1"}, or the empty string. */
  public String condition() {
    String size = batch.isPresent() ? " for a batch of " + batch.getAsLong() : "";
    return isGuess ? size + ", with guesses for what is unknown" : size;
  }

  /** Returns the devices that hold more than their memory in a score shows. */
  public Set<Device> devicesOfUnknownMemory(Score score) {
    return score.spans().stream()
        .filter(span -> unsizedTasks.contains(span.task()))
        .map(span -> score.usage().get(span.device()).device())
        .collect(Collectors.toSet());
  }

  /** Says for a person what runs, unless that is simply the whole graph. */
  public Optional<String> sentence() {
    if (signature.isEmpty() && fetches.isEmpty() && opsOutside == 0) {
      return Optional.empty();
    }
    String step =
        fetches.isEmpty()
            ? signature
                .map(name -> "is the signature " + name)
                .orElse("is all but saving, restoring and initialising")
            : "fetches " + String.join(", ", fetches);
    String others = opsOutside == 1 ? "1 other op is" : opsOutside + " other ops are";
    String rest = opsOutside == 0 ? "" : "; " + others + " placed but not costed";
    return Optional.of("The step " + step + rest + ".");
  }
}
