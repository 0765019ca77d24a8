package dev.settle.sharding.check.faults;

import dev.settle.placer.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** Finds one kind of fault. A fault is the list of the sites that have one cause. */
public interface Detector {
  /** Returns the detectors, in the order of their findings. Memory is checked if it is given. */
  static List<Detector> all(OptionalLong deviceBytes) {
    List<Detector> all = new ArrayList<>();
    deviceBytes.ifPresent(bytes -> all.add(new MemoryLimit(bytes)));
    all.add(new MissingRules());
    all.add(new DisplacedBatch());
    all.add(new Rematerializations());
    all.add(new ReplicatedValues());
    all.add(new IndivisibleAxes());
    all.add(new Conflicts());
    all.add(new OrderDecided());
    return all;
  }

  /** Returns the code of its findings. */
  Code code();

  /** Returns whether {@link #sites} costs too much to ask in the trials for other faults. */
  default boolean isSlow() {
    return false;
  }

  /**
   * Returns the sites in the order of the text. It runs for every trial, so it explains nothing.
   */
  List<FaultSite> sites(Outcome outcome);

  /** Puts a fault into words. */
  FaultDescription describe(Outcome outcome, List<FaultSite> fault);

  /** Returns the cures to try, the most promising first. Each is a list of changes. */
  List<List<Change>> cures(Outcome outcome, List<FaultSite> fault);
}
