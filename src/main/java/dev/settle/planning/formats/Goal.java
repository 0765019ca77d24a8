package dev.settle.planning.formats;

import dev.settle.graph.InputException;
import dev.settle.planning.Objective;
import java.nio.file.Path;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An objective as it is typed. A name such as {@code makespan-link-1e6} also replaces the speed of
 * every link in a graph's network.
 */
public record Goal(String name, Objective objective, OptionalDouble linkSpeed) {
  private static final Pattern WITH_LINK =
      Pattern.compile("(.+)-link-(\\d+(?:\\.\\d+)?(?:e[+-]?\\d+)?)");

  /** Returns the goal of an objective alone. */
  public static Goal of(Objective objective) {
    return new Goal(objective.toString(), objective, OptionalDouble.empty());
  }

  /**
   * Parses an objective's name.
   *
   * @throws InputException if it is none
   */
  public static Goal parse(String text) {
    String name = text.strip().toLowerCase(Locale.ROOT);
    Matcher link = WITH_LINK.matcher(name);
    boolean hasSpeed = link.matches() && Double.parseDouble(link.group(2)) > 0;
    for (Objective objective : Objective.values()) {
      if (objective.toString().equals(hasSpeed ? link.group(1) : name)) {
        return hasSpeed
            ? new Goal(name, objective, OptionalDouble.of(Double.parseDouble(link.group(2))))
            : of(objective);
      }
    }
    throw new InputException(
        "unknown objective '" + text + "'",
        "choose max-load, max-load-ordered, latency, makespan or makespan-link-SPEED");
  }

  /** Returns the goal of another objective, with the same link speed. */
  public Goal withObjective(Objective other) {
    return new Goal(other + name.substring(objective.toString().length()), other, linkSpeed);
  }

  /** Refuses a link speed, for a file that has no network to give it to. */
  public void requireNoLinkSpeed(Path file) {
    if (linkSpeed.isPresent()) {
      throw new InputException(
          file, "has no \"network\" whose link speed " + name + " could replace");
    }
  }
}
