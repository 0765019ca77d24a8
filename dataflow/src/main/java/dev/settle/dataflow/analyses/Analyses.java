package dev.settle.dataflow.analyses;

import dev.settle.dataflow.Analysis;
import java.util.List;
import java.util.Optional;

/** The built-in analyses by name. Asking for one loads no class that only the others need. */
public final class Analyses {
  private static final List<String> NAMES =
      List.of(
          "location",
          "demand",
          "sources",
          "consumers",
          "constants",
          "liveness",
          "ranges",
          "alignment",
          "resources",
          "shapes",
          "uniformity");

  private Analyses() {}

  /** Returns the name of each built-in analysis. */
  public static List<String> names() {
    return NAMES;
  }

  /** Returns the built-in analysis called {@code name}, if there is one. */
  public static Optional<Analysis<?>> named(String name) {
    return switch (name) {
      case "location" -> Optional.of(DeviceAnalyses.LOCATION);
      case "demand" -> Optional.of(DeviceAnalyses.DEMAND);
      case "sources" -> Optional.of(DeviceAnalyses.SOURCES);
      case "consumers" -> Optional.of(DeviceAnalyses.CONSUMERS);
      case "constants" -> Optional.of(Constants.ANALYSIS);
      case "liveness" -> Optional.of(Liveness.ANALYSIS);
      case "ranges" -> Optional.of(Ranges.ANALYSIS);
      case "alignment" -> Optional.of(Alignment.ANALYSIS);
      case "resources" -> Optional.of(Resources.ANALYSIS);
      case "shapes" -> Optional.of(Shapes.ANALYSIS);
      case "uniformity" -> Optional.of(Uniformity.ANALYSIS);
      default -> Optional.empty();
    };
  }
}
