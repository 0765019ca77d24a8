package dev.settle.sharding.cost;

import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Mesh;
import dev.settle.sharding.cost.Collective.Conversion;
import dev.settle.sharding.cost.Collective.Trips;
import dev.settle.sharding.cost.layout.CollectiveKind;
import dev.settle.sharding.cost.layout.Parts;
import dev.settle.sharding.cost.layout.Trace;
import dev.settle.sharding.cost.layout.Transfer;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.support.Saturating;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** Describes a traced collective in the program's terms: its op, operand, axes and trips. */
final class CollectiveAttribution {
  private final Program program;
  private final LoopTrips loops;

  CollectiveAttribution(Program program) {
    this.program = program;
    loops = new LoopTrips(program.graph());
  }

  Collective describe(Trace.Entry entry) {
    Transfer transfer = entry.transfer();
    OpInstance op = program.ops().get(entry.op());
    OptionalInt operand =
        IntStream.range(0, op.operandCount())
            .filter(i -> origin(op.operand(i)) == entry.value() || op.operand(i) == entry.value())
            .findFirst();
    return new Collective(
        transfer.kind(),
        axes(entry.mesh(), transfer.parts()),
        transfer.kind() == CollectiveKind.COLLECTIVE_PERMUTE ? 2 : Parts.count(transfer.parts()),
        transfer.bytes(),
        op,
        operand,
        operand.isPresent() ? op.operand(operand.getAsInt()) : entry.value(),
        trips(op, operand),
        Optional.ofNullable(entry.conversion())
            .map(change -> new Conversion(change.from().toSharding(), change.to().toSharding())),
        entry.rematerializes());
  }

  /** Follows a value back through the edges of calls, which share their source's tensor. */
  private int origin(int value) {
    int source = value;
    Optional<OpInstance> definer = program.definer(source);
    while (definer.isPresent() && Partitioner.isInlined(definer.get())) {
      source = definer.get().operand(0);
      definer = program.definer(source);
    }
    return source;
  }

  private static List<String> axes(Mesh mesh, List<Axis> parts) {
    List<String> names = parts.stream().map(Axis::name).toList();
    return mesh.axes().stream().map(Axis::name).filter(names::contains).toList();
  }

  private Trips trips(OpInstance op, OptionalInt operand) {
    Trips trips = Trips.ONCE;
    // A loop's edge converts its first source on the way in, and its second after each trip.
    if (op.kind() == OpInstance.Kind.EDGE && LoopTrips.isLoop(op.op()) && operand.orElse(0) > 0) {
      trips = times(trips, loops.of(op.op()), 0);
    }
    for (OpInstance inner = op; inner.parent().isPresent(); inner = inner.parent().get()) {
      OpInstance flow = inner.parent().get();
      if (LoopTrips.isLoop(flow.op())) {
        boolean isCondition = flow.op().region(0).contains(inner.op().block());
        trips = times(trips, loops.of(flow.op()), isCondition ? 1 : 0);
      }
    }
    return trips;
  }

  private static Trips times(Trips trips, OptionalLong count, int extra) {
    return count.isEmpty()
        ? new Trips(trips.count(), false)
        : new Trips(Saturating.multiply(trips.count(), count.getAsLong() + extra), trips.isKnown());
  }
}
