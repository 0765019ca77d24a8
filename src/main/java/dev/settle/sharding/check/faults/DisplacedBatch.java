package dev.settle.sharding.check.faults;

import dev.settle.io.Plurals;
import dev.settle.lattice.sharding.Axes;
import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.sharding.cost.Collective;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.source.ValueNames;
import dev.settle.sharding.support.Saturating;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Finds the activations that lose the batch's axis to another dimension. That happens when weights
 * are sharded on the same axis, as under FSDP, and their annotation wins.
 */
final class DisplacedBatch implements Detector {
  /** The annotated value that shards the batch first. */
  private record Anchor(int value, Axes axes) {}

  @Override
  public Code code() {
    return Code.COMPETING_ANNOTATIONS;
  }

  private static Optional<Anchor> anchor(Outcome outcome) {
    for (int argument : outcome.program().arguments().toArray()) {
      int dimension = outcome.batch().dimensionOf(argument);
      Optional<Sharding> asked = outcome.program().annotation(argument);
      if (dimension >= 0 && asked.isPresent() && !asked.get().axes(dimension).isEmpty()) {
        return Optional.of(new Anchor(argument, asked.get().axes(dimension)));
      }
    }
    return Optional.empty();
  }

  /** Returns the values that have an axis of the batch in another dimension, and did not ask. */
  static BitSet displaced(Outcome outcome) {
    BitSet displaced = new BitSet();
    Anchor anchor = anchor(outcome).orElse(null);
    for (int value = 0; anchor != null && value < outcome.program().valueCount(); value++) {
      int batch = outcome.batch().dimensionOf(value);
      Sharding sharding = outcome.of(value);
      for (int dimension = 0; batch >= 0 && dimension < sharding.rank(); dimension++) {
        if (dimension != batch && overlap(anchor.axes(), sharding.axes(dimension))) {
          displaced.set(value, outcome.isStored(value) && isLeftOpen(outcome, value));
        }
      }
    }
    return displaced;
  }

  private static boolean isLeftOpen(Outcome outcome, int value) {
    return outcome.program().annotation(value).filter(asked -> !asked.isReplicated()).isEmpty();
  }

  private static boolean overlap(Axes some, Axes others) {
    for (Axis axis : others) {
      if (some.conflictsWith(axis)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public List<FaultSite> sites(Outcome outcome) {
    BitSet displaced = displaced(outcome);
    if (displaced.isEmpty()) {
      return List.of();
    }
    Anchor anchor = anchor(outcome).orElseThrow();
    int first =
        displaced.stream().filter(value -> hasRival(outcome, value, anchor)).findFirst().orElse(-1);
    long moved = activationTraffic(outcome, anchor);
    if (first < 0 || moved == 0) {
      return List.of();
    }
    // With a small batch it is cheaper to move activations than to gather weights.
    Severity severity = moved > weightTraffic(outcome, anchor) ? Severity.WARNING : Severity.NOTE;
    return List.of(new FaultSite(anchor, severity, first, outcome.program().definer(first), moved));
  }

  /** Returns whether a value's op reads a weight that is sharded on an axis of the batch. */
  private static boolean hasRival(Outcome outcome, int value, Anchor anchor) {
    OpInstance op = outcome.program().definer(value).orElse(null);
    for (int index = 0; op != null && index < op.operandCount(); index++) {
      if (isRival(outcome, op.operand(index), anchor)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isRival(Outcome outcome, int value, Anchor anchor) {
    return outcome.batch().isWeight(value)
        && outcome.isStored(value)
        && outcome.of(value).axes().stream().anyMatch(axes -> overlap(anchor.axes(), axes));
  }

  private static long activationTraffic(Outcome outcome, Anchor anchor) {
    List<String> names = anchor.axes().list().stream().map(Axis::name).toList();
    return outcome.collectives().stream()
        .filter(collective -> !Collections.disjoint(collective.axes(), names))
        .filter(collective -> !outcome.batch().isWeight(collective.value()))
        .mapToLong(Collective::totalBytes)
        .reduce(0, Saturating::add);
  }

  /**
   * Returns the bytes of gathering each weight along the batch's axes, and summing its gradient.
   */
  private static long weightTraffic(Outcome outcome, Anchor anchor) {
    long bytes = 0;
    for (int value : outcome.program().arguments().toArray()) {
      if (isRival(outcome, value, anchor)) {
        Sharding gathered = Proposals.moved(outcome.of(value), -1, anchor.axes());
        bytes += 2 * outcome.sizes().local(value, gathered);
      }
    }
    return bytes;
  }

  @Override
  public FaultDescription describe(Outcome outcome, List<FaultSite> fault) {
    FaultSite site = fault.get(0);
    Anchor anchor = (Anchor) site.cause();
    Program program = outcome.program();
    String message =
        "The batch and the weights compete for %s, and the weights win in %s, so the devices exchange %s of activations."
            .formatted(
                anchor.axes(),
                Plurals.count(displaced(outcome).cardinality(), "value"),
                FaultDescription.size(site.bytes()));
    String made =
        "gives %s the sharding %s, though dimension %d is the batch."
            .formatted(
                ValueNames.described(program, site.value()),
                outcome.of(site.value()),
                outcome.batch().dimensionOf(site.value()));
    return new FaultDescription(outcome, message)
        .fact(site.op().orElseThrow(), site.value(), made)
        .origins(site.value())
        .origins(anchor.value());
  }

  /** Pins the first such value, or all that are like it, or all that a weight gives the axis to. */
  @Override
  public List<List<Change>> cures(Outcome outcome, List<FaultSite> fault) {
    FaultSite site = fault.get(0);
    Anchor anchor = (Anchor) site.cause();
    Program program = outcome.program();
    Object likeness = SourcePositions.likeness(program, site.op().orElseThrow(), site.value());
    List<Change> alike = new ArrayList<>();
    List<Change> all = new ArrayList<>();
    for (int value : displaced(outcome).stream().toArray()) {
      if (hasRival(outcome, value, anchor)) {
        int batch = outcome.batch().dimensionOf(value);
        Sharding pinned = Proposals.moved(outcome.of(value), batch, anchor.axes());
        List<Change> pin = new Proposals(outcome).annotate(value, pinned);
        all.addAll(pin);
        if (SourcePositions.likeness(program, program.definer(value).orElseThrow(), value)
            .equals(likeness)) {
          alike.addAll(pin);
        }
      }
    }
    return List.of(alike, all);
  }
}
