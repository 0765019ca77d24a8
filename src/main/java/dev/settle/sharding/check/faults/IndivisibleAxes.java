package dev.settle.sharding.check.faults;

import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRule;
import dev.settle.graph.sharding.ShardingRules;
import dev.settle.lattice.sharding.Axes;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.sharding.cost.Collective;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.source.ValueNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.collections.api.list.primitive.LongList;

/** Finds the axes that do not divide a dimension, or the part of it that a reshape splits off. */
final class IndivisibleAxes implements Detector {
  /** A dimension that only inherits its axes is worth a warning if this share of it is padding. */
  private static final double MUCH_PADDING = 0.1;

  private record Cause(Axes axes, long size, boolean isSplit) {}

  @Override
  public Code code() {
    return Code.INDIVISIBLE_AXIS;
  }

  @Override
  public List<FaultSite> sites(Outcome outcome) {
    List<FaultSite> sites = new ArrayList<>();
    for (int value = 0; value < outcome.program().valueCount(); value++) {
      addPadded(outcome, value, sites);
    }
    for (Collective collective : outcome.collectives()) {
      addSplit(outcome, collective, sites);
    }
    return sites;
  }

  /** The entry's signature loses such axes in the end, so there only its annotation has them. */
  private static Sharding asked(Outcome outcome, int value) {
    return outcome.program().annotation(value).filter(Sharding::isClosed).orElse(outcome.of(value));
  }

  private static void addPadded(Outcome outcome, int value, List<FaultSite> sites) {
    Sharding sharding = asked(outcome, value);
    LongList shape = outcome.shape(value);
    for (int dimension = 0; dimension < Math.min(sharding.rank(), shape.size()); dimension++) {
      Axes axes = sharding.axes(dimension);
      long size = shape.get(dimension);
      if (size <= 0 || size % axes.shards() == 0 || !outcome.isStored(value)) {
        continue;
      }
      int index = dimension;
      boolean isAsked =
          outcome
              .program()
              .annotation(value)
              .filter(own -> own.axes(index).equals(axes))
              .isPresent();
      // A slice of one element lives on one device, which is no waste worth a word.
      if (isAsked || size > 1) {
        double padding =
            1 - (double) size / (double) (sharding.localSize(dimension, size) * axes.shards());
        Severity severity = isAsked || padding >= MUCH_PADDING ? Severity.WARNING : Severity.NOTE;
        long bytes = (long) Math.ceil(padding * (double) outcome.sizes().local(value, sharding));
        sites.add(
            new FaultSite(new Cause(axes, size, false), severity, value, Optional.empty(), bytes));
      }
    }
  }

  private static void addSplit(Outcome outcome, Collective collective, List<FaultSite> sites) {
    OpInstance op = collective.op();
    ShardingRule rule = op.rule().orElse(null);
    if (rule == null || ShardingRules.role(op.op()) != ShardingRole.RESHAPE) {
      return;
    }
    int value = op.operand(0);
    Sharding sharding = outcome.of(value);
    for (int dimension = 0; dimension < sharding.rank(); dimension++) {
      Axes axes = sharding.axes(dimension);
      long major = rule.factor(rule.factorAt(0, dimension, 0)).size();
      boolean misfits = major % axes.shards() != 0 && axes.shards() % major != 0;
      boolean isMoved =
          axes.list().stream().anyMatch(axis -> collective.axes().contains(axis.name()));
      if (rule.factorCount(0, dimension) > 1 && misfits && isMoved) {
        // Under FSDP a weight is gathered in any case.
        Severity severity = outcome.batch().isWeight(value) ? Severity.NOTE : Severity.WARNING;
        Cause cause = new Cause(axes, major, true);
        sites.add(new FaultSite(cause, severity, value, Optional.of(op), collective.totalBytes()));
      }
    }
  }

  /** Returns the site to speak of: an annotated one if there is any. */
  private static FaultSite lead(Outcome outcome, List<FaultSite> fault) {
    return fault.stream()
        .filter(site -> outcome.program().annotation(site.value()).isPresent())
        .findFirst()
        .orElse(fault.get(0));
  }

  @Override
  public FaultDescription describe(Outcome outcome, List<FaultSite> fault) {
    FaultSite site = lead(outcome, fault);
    Cause cause = (Cause) site.cause();
    Program program = outcome.program();
    int value = cause.isSplit() ? site.value() : program.annotationSource(site.value());
    String name = ValueNames.described(program, value);
    long shards = cause.axes().shards();
    String head = "The %d devices of %s do not divide".formatted(shards, cause.axes());
    String others = FaultDescription.others(fault, "value");
    FaultDescription account;
    if (cause.isSplit()) {
      String message =
          "%s the %d parts that %s is split into, so they exchange %s.%s"
              .formatted(head, cause.size(), name, FaultDescription.size(site.bytes()), others);
      OpInstance op = site.op().orElseThrow();
      String splits =
          "turns %s into %s.".formatted(program.type(value), program.type(op.result(0)));
      account = new FaultDescription(outcome, message).fact(op, value, splits);
    } else {
      String message =
          "%s a dimension of %d in %s, so a shard has %s of padding.%s"
              .formatted(head, cause.size(), name, FaultDescription.size(site.bytes()), others);
      String has =
          "%s is a %s with the sharding %s."
              .formatted(
                  SourcePositions.located(program, value),
                  program.type(value),
                  asked(outcome, value));
      account = new FaultDescription(outcome, message).fact(value, has);
    }
    if (cause.isSplit() || program.annotation(value).isEmpty()) {
      account.origins(value);
    }
    long padded = (cause.size() / shards + 1) * shards;
    return account.otherwise(
        "A size of %d in place of %d would divide.".formatted(padded, cause.size()));
  }

  /** Moves the axes to another dimension, or drops them. */
  @Override
  public List<List<Change>> cures(Outcome outcome, List<FaultSite> fault) {
    FaultSite lead = lead(outcome, fault);
    boolean isAnnotated = outcome.program().annotation(lead.value()).isPresent();
    List<FaultSite> roots =
        fault.stream()
            .filter(site -> outcome.shape(site.value()).equals(outcome.shape(lead.value())))
            .filter(site -> !isAnnotated || outcome.program().annotation(site.value()).isPresent())
            .toList();
    List<List<Change>> cures =
        new ArrayList<>(Proposals.together(List.of(lead), site -> curesAt(outcome, site)));
    cures.addAll(Proposals.together(roots, site -> curesAt(outcome, site)));
    return cures;
  }

  private static List<List<Change>> curesAt(Outcome outcome, FaultSite site) {
    Proposals proposals = new Proposals(outcome);
    int value = site.value();
    Axes axes = ((Cause) site.cause()).axes();
    Sharding before = asked(outcome, value);
    Sharding without = Proposals.moved(before, -1, axes);
    boolean isAnnotated = outcome.program().annotation(value).isPresent();
    List<Change> dropped = isAnnotated ? List.of() : proposals.redirect(value, without);
    List<List<Change>> cures = new ArrayList<>();
    for (int dimension = 0; dimension < before.rank(); dimension++) {
      Sharding moved = proposals.spread(value, without, dimension, axes.list());
      List<Change> pin =
          moved.shards() > without.shards() ? proposals.annotate(value, moved) : List.of();
      cures.add(pin);
      cures.add(pin.isEmpty() ? pin : Stream.concat(dropped.stream(), pin.stream()).toList());
    }
    cures.add(isAnnotated ? proposals.annotate(value, without) : dropped);
    return cures;
  }
}
