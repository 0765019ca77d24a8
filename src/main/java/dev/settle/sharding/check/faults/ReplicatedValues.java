package dev.settle.sharding.check.faults;

import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.source.ValueNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the large values that every device holds whole, without need. */
final class ReplicatedValues implements Detector {
  private static final long LARGE_BYTES = 1 << 20;

  /** A value is not large beside one that takes this many times its memory on a device. */
  private static final int DWARFED = 16;

  @Override
  public Code code() {
    return Code.LARGE_REPLICATED;
  }

  @Override
  public List<FaultSite> sites(Outcome outcome) {
    Program program = outcome.program();
    int[] all = IntStream.range(0, program.valueCount()).filter(outcome::isStored).toArray();
    long[] bytes =
        IntStream.range(0, program.valueCount()).mapToLong(outcome.sizes()::local).toArray();
    long largest = IntStream.of(all).mapToLong(value -> bytes[value]).max().orElse(0);
    long least = Math.max(LARGE_BYTES, largest / DWARFED);
    int[] large =
        IntStream.of(all)
            .filter(value -> bytes[value] >= least && outcome.of(value).isReplicated())
            .filter(value -> outcome.meshOf(value).devices() > 1)
            .filter(value -> !Proposals.isManual(program, value))
            .toArray();
    if (large.length == 0) {
      return List.of();
    }
    IntendedReplication replicas = new IntendedReplication(outcome);
    Map<Integer, Object> causes = new HashMap<>();
    List<FaultSite> sites = new ArrayList<>();
    for (int value : large) {
      if (!replicas.isAccountedFor(value)) {
        Object cause =
            causes.computeIfAbsent(
                replicas.groupOf(value), unused -> SourcePositions.likeness(program, value));
        sites.add(new FaultSite(cause, Severity.WARNING, value, Optional.empty(), bytes[value]));
      }
    }
    return sites;
  }

  @Override
  public FaultDescription describe(Outcome outcome, List<FaultSite> fault) {
    FaultSite site = fault.get(0);
    Program program = outcome.program();
    int value = site.value();
    String message =
        "Each of the %d devices holds all of %s, which takes %s.%s"
            .formatted(
                outcome.meshOf(value).devices(),
                ValueNames.described(program, value),
                FaultDescription.size(site.bytes()),
                FaultDescription.others(fault, "value"));
    return new FaultDescription(outcome, message)
        .fact(value, SourcePositions.located(program, value) + " is a " + program.type(value) + ".")
        .blockers(value);
  }

  /** Shards the first value and those like it, or else all that are annotated as well. */
  @Override
  public List<List<Change>> cures(Outcome outcome, List<FaultSite> fault) {
    Program program = outcome.program();
    FaultSite first = fault.get(0);
    Object likeness = SourcePositions.likeness(program, first.value());
    List<FaultSite> alike =
        fault.stream()
            .filter(site -> SourcePositions.likeness(program, site.value()).equals(likeness))
            .toList();
    List<FaultSite> annotated =
        fault.stream()
            .filter(site -> site.equals(first) || program.annotation(site.value()).isPresent())
            .toList();
    List<List<Change>> cures =
        new ArrayList<>(Proposals.together(alike, site -> curesAt(outcome, site)));
    cures.addAll(Proposals.together(annotated, site -> curesAt(outcome, site)));
    return cures;
  }

  /** Offers each dimension all axes, and then each axis by itself. */
  private static List<List<Change>> curesAt(Outcome outcome, FaultSite site) {
    Proposals proposals = new Proposals(outcome);
    int value = site.value();
    List<Axis> axes = outcome.meshOf(value).axes();
    List<List<Axis>> offers = new ArrayList<>(List.of(axes));
    axes.forEach(axis -> offers.add(List.of(axis)));
    List<List<Change>> cures = new ArrayList<>();
    for (List<Axis> offer : offers) {
      for (int dimension = 0; dimension < outcome.of(value).rank(); dimension++) {
        Sharding spread = proposals.spread(value, outcome.of(value), dimension, offer);
        cures.add(spread.isReplicated() ? List.of() : proposals.annotate(value, spread));
      }
    }
    return cures;
  }
}
