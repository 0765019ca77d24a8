package dev.settle.planning.formats;

import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import java.nio.file.Path;

/** A problem, with the files in which its plans are read and written. */
public interface Workload {
  /** Returns the problem. */
  Problem problem();

  /** Returns where the costs come from. */
  CostSource costs();

  /** Reads a placement of this workload. */
  Split readSplit(Path file);

  /** Writes a plan in the form in which it is used: a split, or a model with its devices set. */
  void write(Plan plan, Path file);

  /** Writes a plan as a split in JSON, which lists every task. */
  void writeSplit(Plan plan, Path file);
}
