package dev.settle.facts;

import dev.settle.dataflow.OpAnalysis;
import dev.settle.dataflow.analyses.Constants;
import dev.settle.dataflow.analyses.memory.LastWrites;
import dev.settle.dataflow.analyses.memory.PeakMemory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The built-in analyses whose answers are about ops, where the others' are about values. */
public enum MemoryAnalysis {
  LAST_WRITE("last-write"),
  PEAK_MEMORY("peak-memory");

  private final String label;

  MemoryAnalysis(String label) {
    this.label = label;
  }

  /** Returns the analysis that the command line calls {@code name}, if there is one. */
  public static Optional<MemoryAnalysis> named(String name) {
    return Stream.of(values()).filter(one -> one.label.equals(name)).findFirst();
  }

  /** Returns what must be solved for it, with {@code constants}, which finds the dead code. */
  public List<OpAnalysis<?>> needs() {
    List<OpAnalysis<?>> all = new ArrayList<>(List.of(Constants.ANALYSIS));
    all.addAll(this == LAST_WRITE ? List.of(LastWrites.ANALYSIS) : PeakMemory.ANALYSES);
    return all;
  }

  @Override
  public String toString() {
    return label;
  }
}
