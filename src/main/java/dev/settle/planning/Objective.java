package dev.settle.planning;

import java.util.Locale;

/** What a plan is judged by. Lower is better. */
public enum Objective {
  /** The largest load of any device: the time per sample of a full pipeline. */
  MAX_LOAD,
  /** As {@link #MAX_LOAD}, with the devices in a line along which data only moves forward. */
  MAX_LOAD_ORDERED,
  /** The time for one sample, when each accelerator runs all of its tasks as one block. */
  LATENCY,
  /** The time for one sample, when each device runs one task at a time. */
  MAKESPAN;

  /** Returns the name as it is typed, such as {@code max-load}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
