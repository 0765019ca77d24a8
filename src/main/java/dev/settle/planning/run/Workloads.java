package dev.settle.planning.run;

import dev.settle.planning.formats.Goal;
import dev.settle.planning.formats.JsonGraph;
import dev.settle.planning.formats.Workload;
import java.nio.file.Path;

/** Reads any kind of graph that can be planned. */
public final class Workloads {
  private Workloads() {}

  /** Reads a JSON graph. */
  public static Workload read(Path graph, Goal goal) {
    return JsonGraph.read(graph, goal);
  }
}
