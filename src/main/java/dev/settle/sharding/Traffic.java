package dev.settle.sharding;

import dev.settle.sharding.cost.Collective;
import dev.settle.sharding.support.Saturating;
import java.util.List;

/**
 * The total of some collectives over one run of a program.
 *
 * @param runs how often they run, with the trips of loops
 * @param bytes the sizes of their results on one device, over all runs
 * @param isComplete false if some are in a loop whose trips are unknown, and which counts once
 */
public record Traffic(long runs, long bytes, boolean isComplete) {
  /** The traffic of no collectives. */
  public static final Traffic NONE = new Traffic(0, 0, true);

  /** Adds up some collectives. */
  public static Traffic of(List<Collective> collectives) {
    long runs = 0;
    long bytes = 0;
    boolean isComplete = true;
    for (Collective collective : collectives) {
      runs = Saturating.add(runs, collective.trips().count());
      bytes = Saturating.add(bytes, collective.totalBytes());
      isComplete &= collective.trips().isKnown();
    }
    return new Traffic(runs, bytes, isComplete);
  }
}
