package dev.settle.sharding.check.faults;

import dev.settle.lattice.sharding.Axes;
import dev.settle.lattice.sharding.Mesh;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.sharding.cost.Collective;
import dev.settle.sharding.cost.Collective.Conversion;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.source.ValueNames;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the conversions that XLA makes by gathering a whole value and dividing it again. */
final class Rematerializations implements Detector {
  private record Cause(Object op, List<Axes> from, List<Axes> to) {}

  @Override
  public Code code() {
    return Code.FULL_REMATERIALIZATION;
  }

  @Override
  public List<FaultSite> sites(Outcome outcome) {
    Map<List<Object>, FaultSite> sites = new LinkedHashMap<>();
    for (Collective collective : outcome.collectives()) {
      if (collective.rematerializes() && collective.conversion().isPresent()) {
        Conversion conversion = collective.conversion().get();
        OpInstance op = collective.op();
        int value = collective.value();
        Object alike = SourcePositions.likeness(outcome.program(), op, value);
        Cause cause = new Cause(alike, conversion.from().axes(), conversion.to().axes());
        // A gather along several dimensions is several collectives, of which the last is whole.
        sites.put(
            List.of(op, value, cause),
            new FaultSite(
                cause, Severity.WARNING, value, Optional.of(op), collective.totalBytes()));
      }
    }
    return List.copyOf(sites.values());
  }

  private static Conversion conversionAt(Outcome outcome, FaultSite site) {
    Cause cause = (Cause) site.cause();
    Mesh mesh = outcome.meshOf(site.value());
    return new Conversion(Sharding.closed(mesh, cause.from()), Sharding.closed(mesh, cause.to()));
  }

  @Override
  public FaultDescription describe(Outcome outcome, List<FaultSite> fault) {
    FaultSite site = fault.get(0);
    OpInstance op = site.op().orElseThrow();
    Conversion conversion = conversionAt(outcome, site);
    String name = ValueNames.described(outcome.program(), site.value());
    String message =
        "No collective takes %s from %s to %s, so XLA gathers all of it (%s) on each device.%s"
            .formatted(
                name,
                conversion.from(),
                conversion.to(),
                FaultDescription.size(site.bytes()),
                FaultDescription.others(fault, "value"));
    FaultDescription account = new FaultDescription(outcome, message);
    boolean isResult = outcome.program().definer(site.value()).equals(Optional.of(op));
    String predicate =
        isResult
            ? "computes %s as %s, but it must be %s."
                .formatted(name, conversion.from(), conversion.to())
            : "needs %s as %s.".formatted(name, conversion.to());
    account.fact(op, site.value(), predicate).origins(site.value());
    for (int tensor = op.tensorCount() - 1; tensor >= 0; tensor--) {
      account.origins(op.tensor(tensor));
    }
    return account;
  }

  @Override
  public List<List<Change>> cures(Outcome outcome, List<FaultSite> fault) {
    return Proposals.together(fault, site -> curesAt(outcome, site));
  }

  /** Either end can take the other's sharding, or the value can stop halfway. */
  private static List<List<Change>> curesAt(Outcome outcome, FaultSite site) {
    Proposals proposals = new Proposals(outcome);
    Conversion conversion = conversionAt(outcome, site);
    OpInstance op = site.op().orElseThrow();
    int value = site.value();
    int result = op.resultCount() > 0 ? op.result(0) : value;
    Sharding halfway = halfway(conversion.from(), conversion.to());
    List<List<Change>> cures = new ArrayList<>();
    cures.add(proposals.annotate(result, conversion.from()));
    cures.add(proposals.annotate(value, conversion.to()));
    cures.add(proposals.annotate(result, halfway));
    cures.add(proposals.annotate(value, halfway));
    cures.add(proposals.redirect(value, conversion.to()));
    cures.add(proposals.redirect(result, conversion.from()));
    for (int index = 0; index < op.operandCount(); index++) {
      int operand = op.operand(index);
      Sharding own = outcome.of(operand);
      for (int dimension = 0; dimension < own.rank(); dimension++) {
        Sharding less = own.withAxes(dimension, Axes.NONE);
        boolean isWorthIt = !own.axes(dimension).isEmpty() && !less.isReplicated();
        cures.add(isWorthIt ? proposals.annotate(operand, less) : List.of());
        cures.add(isWorthIt ? proposals.redirect(operand, less) : List.of());
      }
    }
    return cures;
  }

  /** Returns {@code from}, with the axes of {@code to} in the dimensions that it leaves whole. */
  private static Sharding halfway(Sharding from, Sharding to) {
    Sharding halfway = from;
    for (int dimension = 0; dimension < Math.min(from.rank(), to.rank()); dimension++) {
      if (from.axes(dimension).isEmpty()) {
        halfway = Proposals.moved(halfway, dimension, to.axes(dimension));
      }
    }
    return halfway;
  }
}
