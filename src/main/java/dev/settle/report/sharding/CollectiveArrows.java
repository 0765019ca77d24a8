package dev.settle.report.sharding;

import static dev.settle.report.drawing.Drawing.NONE;

import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.report.drawing.Drawing;
import dev.settle.report.sharding.ShardingTables.Carried;
import dev.settle.report.sharding.ShardingTables.CollectiveRow;
import dev.settle.sharding.cost.Collective;
import dev.settle.sharding.program.CallPath;
import dev.settle.sharding.program.OpInstance;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.source.ValueNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * Puts each collective on the arrows of a sketch: on that of the operand that it converts, or on
 * all arrows out of the result that it completes.
 */
final class CollectiveArrows {
  /** An op of the text, in one call of its function. */
  private record Copy(Op op, CallPath path) {
    Copy(OpInstance instance) {
      this(instance.op(), instance.path());
    }
  }

  private final ShardingSketch sketch;
  private final Program program;

  /** The instances that hand values to a flow op's edges: itself, and its regions' terminators. */
  private final Map<Copy, List<OpInstance>> senders = new HashMap<>();

  private final List<OpInstance> entryReturns = new ArrayList<>();

  private CollectiveArrows(ShardingSketch sketch, Program program) {
    this.sketch = sketch;
    this.program = program;
    for (OpInstance instance : program.ops()) {
      if (instance.kind() == OpInstance.Kind.FLOW) {
        sendersOf(instance).add(instance);
      } else if (instance.kind() == OpInstance.Kind.TERMINATOR) {
        instance.parent().map(this::sendersOf).orElse(entryReturns).add(instance);
      }
    }
  }

  static void add(ShardingSketch sketch, Program program, List<Collective> collectives) {
    collectives.forEach(new CollectiveArrows(sketch, program)::add);
  }

  private List<OpInstance> sendersOf(OpInstance flow) {
    return senders.computeIfAbsent(new Copy(flow), unused -> new ArrayList<>());
  }

  private void add(Collective collective) {
    Collective.Trips trips = collective.trips();
    CollectiveRow row =
        new CollectiveRow(
            sketch.boxOf(collective.op().op()),
            collective.op().path().toString(),
            collective.kind().toString(),
            collective.axesText(),
            purposeOf(collective),
            collective.bytes(),
            trips.isKnown() ? OptionalLong.of(trips.count()) : OptionalLong.empty(),
            collective.totalBytes());
    int position = Drawing.append(sketch.tables.collectives, row);
    usesOf(collective).stream()
        .mapToInt(sketch::arrowOf)
        .filter(arrow -> arrow != NONE)
        .forEach(arrow -> sketch.tables.carried.add(new Carried(arrow, position)));
  }

  private String purposeOf(Collective collective) {
    String name = ValueNames.of(program.row(collective.value()));
    String change =
        collective.conversion().map(it -> " from " + it.from() + " to " + it.to()).orElse("");
    return "moves "
        + name
        + change
        + (collective.rematerializes() ? ", by a full rematerialization" : "");
  }

  private List<Use> usesOf(Collective collective) {
    OpInstance instance = collective.op();
    if (collective.operand().isEmpty()) {
      return resultsOf(collective).stream().flatMap(result -> result.uses().stream()).toList();
    }
    int operand = collective.operand().getAsInt();
    return switch (instance.kind()) {
      case OP, RESHAPE -> List.of(instance.op().inputs().get(operand));
      case FLOW, TERMINATOR -> usesBy(List.of(instance), instance.operand(operand));
      case EDGE -> usesBy(sendersOf(instance), instance.operand(operand));
      case RESULT -> usesBy(entryReturns, instance.operand(operand));
      case CONSTRAINT -> instance.op().inputs();
    };
  }

  /** Returns the result whose data a collective moves or, if no op reads that, all results. */
  private static List<? extends Value> resultsOf(Collective collective) {
    OpInstance instance = collective.op();
    if (instance.kind() == OpInstance.Kind.OP) {
      for (int index = 0; index < instance.resultCount(); index++) {
        if (instance.result(index) == collective.value() && instance.op().result(index).hasUses()) {
          return List.of(instance.op().result(index));
        }
      }
    }
    return instance.op().results();
  }

  private List<Use> usesBy(List<OpInstance> users, int value) {
    return users.stream()
        .flatMap(user -> user.op().inputs().stream())
        .filter(
            use ->
                sketch.values.rowsOf(use.value()).stream()
                    .anyMatch(row -> row.values().contains(value)))
        .toList();
  }
}
