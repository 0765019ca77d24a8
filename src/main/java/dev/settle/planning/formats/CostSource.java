package dev.settle.planning.formats;

import dev.settle.planning.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Where a problem's costs come from, and what had to be assumed.
 *
 * @param unknownShapes the number of ops with an output whose shape is not known
 * @param notes sentences for a person about each assumption
 * @param profile how well the profile matched, if one was given. The origin is still shapes if it
 *     lacks most of the model's work.
 */
public record CostSource(
    Origin origin, int unknownShapes, List<String> notes, Optional<MatchedProfile> profile) {
  /**
   * One step of a profile.
   *
   * @param milliseconds the time of its ops, added up over all threads and devices
   * @param share the part of that time, from 0 to 1, that was matched to ops of the model
   */
  public record MatchedProfile(double milliseconds, double share) {
    /** Rounds the share down, so that 100% means all. */
    String sentence() {
      return "%s%% of the profile's %s ms was matched to ops of the model."
          .formatted(Numbers.plain(Math.floor(1000 * share) / 10), Numbers.plain(milliseconds));
    }
  }

  /** The costs of a JSON graph. */
  public static final CostSource GIVEN =
      new CostSource(Origin.FILE, 0, List.of(), Optional.empty());

  /** Returns all this for a person. */
  public List<String> sentences() {
    String unknown =
        "; " + unknownShapes + (unknownShapes == 1 ? " op has" : " ops have") + " no known shape.";
    String source =
        switch (origin) {
          case FILE -> "Costs come from the file.";
          case PROFILE -> "Costs come from the profile" + unknown;
          case SHAPES -> "Costs come from shapes (operations and bytes)" + unknown;
        };
    List<String> sentences = new ArrayList<>(List.of(source));
    profile.ifPresent(matched -> sentences.add(matched.sentence()));
    sentences.addAll(notes);
    return sentences;
  }

  /** The sources. Times from a profile or from shapes are in milliseconds. */
  public enum Origin {
    FILE,
    PROFILE,
    SHAPES;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
