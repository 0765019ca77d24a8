package dev.settle.planning.formats;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Where a problem's costs come from, and what had to be assumed.
 *
 * @param unknownShapes the number of ops with an output whose shape is not known
 * @param notes sentences for a person about each assumption
 */
public record CostSource(Origin origin, int unknownShapes, List<String> notes) {
  /** The costs of a JSON graph. */
  public static final CostSource GIVEN = new CostSource(Origin.FILE, 0, List.of());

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
    return Stream.concat(Stream.of(source), notes.stream()).toList();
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
