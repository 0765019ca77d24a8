package dev.settle.planning.formats;

import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.score.Score;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A problem, with the files in which its plans are read and written. */
public interface Workload {
  /** Returns the problem. */
  Problem problem();

  /** Returns where the costs come from. */
  CostSource costs();

  /** Returns which step of a model the problem stands for. */
  default CostedStep step() {
    return CostedStep.WHOLE_GRAPH;
  }

  /** Returns whether the nodes' names are numbers, and a split writes them as such. */
  default boolean numbered() {
    return false;
  }

  /** Returns the names of the ops outside the step, which a split may list to no effect. */
  default Set<String> namesOutside() {
    return Set.of();
  }

  /** Returns the device that a plan gives each op that is outside the step, by the op's name. */
  default Map<String, String> devicesOutside(Plan plan) {
    return Map.of();
  }

  /**
   * Returns lines for a person on how to load what {@link #write} wrote, so that the plan holds.
   */
  default List<String> howToLoad(Path file) {
    return List.of();
  }

  /** Describes what each device runs under a score, for a workload that knows its source. */
  default List<Stage> stages(Score score) {
    return List.of();
  }

  /** Reads a placement of this workload. */
  Split readSplit(Path file);

  /** Writes a plan in the form in which it is used: a split, or a model with its devices set. */
  void write(Plan plan, Path file);

  /** Writes a plan as a split in JSON, which lists every task. */
  void writeSplit(Plan plan, Path file);
}
