package dev.settle.passes.builtin.tpu;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Inputs;
import dev.settle.dataflow.Link;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.analyses.Constants;
import dev.settle.graph.Attribute;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Type;
import dev.settle.graph.flow.Guard;
import dev.settle.lattice.Flat;
import dev.settle.lattice.device.DeviceInfoCache;
import dev.settle.lattice.device.DeviceLattice;
import dev.settle.lattice.device.DeviceSet;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;
import dev.settle.passes.builtin.support.TfOps;
import dev.settle.passes.resources.Callees;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/**
 * Puts each {@code tf.TPUCopyWithDynamicShape} on the device that executes its results. A backward
 * analysis carries the device of each execute op to all that feeds it. Devices join, so two that
 * meet are a conflict in any order of the ops, and a loop that swaps them still ends.
 */
final class ColocateTpuCopy implements Pass {
  /** As in TensorFlow, a constant closes a {@code cf} branch, but a constant tensor closes none. */
  static final Analysis<Flat<Attribute>> LIVE_CODE =
      Constants.ANALYSIS.deciding(ColocateTpuCopy::mayPass);

  @Override
  public String name() {
    return "tf-colocate-tpu-copy-with-dynamic-shape";
  }

  @Override
  public String description() {
    return "Puts each tf.TPUCopyWithDynamicShape on the device that executes its results.";
  }

  @Override
  public OptionalInt priority() {
    return OptionalInt.of(300);
  }

  @Override
  public void run(PassContext context) {
    List<Op> copies = context.walk("tf.TPUCopyWithDynamicShape");
    if (copies.isEmpty()) {
      return;
    }
    DeviceInfoCache names = new DeviceInfoCache();
    Analysis<DeviceSet> executedOn = analysis(context.graph(), names);
    Solution solution = context.solve(executedOn, LIVE_CODE);

    // The conflicts are explained first, since "why" needs the graph as it was solved.
    Conflicts conflicts = new Conflicts(context, solution, executedOn, names);
    Map<Op, String> placements = new LinkedHashMap<>();
    for (Op copy : copies) {
      DeviceLattice wanted = new DeviceLattice();
      copy.results().forEach(result -> wanted.join(solution.get(executedOn, result)));
      wanted.device().ifPresent(device -> placements.put(copy, names.name(device)));
      if (wanted.isConflict()) {
        conflicts.report(copy, wanted.get());
      }
    }
    placements.forEach(Op::setDevice);
  }

  /** Returns the analysis of the devices that execute on each value. */
  static Analysis<DeviceSet> analysis(OpGraph graph, DeviceInfoCache names) {
    Set<Func> escaping = Callees.namedBy(graph, op -> !Callees.areAllSeen(op));
    return Analysis.<DeviceSet>backward("executed-on", DeviceSet.UNION, ColocateTpuCopy::passedBack)
        .generating(op -> executesOn(op, names))
        .along((link, fact, tested) -> servesOthers(link, escaping) ? DeviceSet.EMPTY : fact)
        .boundary(unseen -> DeviceSet.EMPTY);
  }

  /** The solver enters this device through {@link DeviceLattice#setDevice}. */
  private static DeviceSet executesOn(Op op, DeviceInfoCache names) {
    if (!TfOps.isExecute(op)) {
      return DeviceSet.EMPTY;
    }
    return op.device().map(names::idOf).map(DeviceSet::of).orElse(DeviceSet.EMPTY);
  }

  private static DeviceSet passedBack(Op op, int operand, Inputs<DeviceSet> results) {
    if (TfOps.isExecute(op)) {
      return DeviceSet.EMPTY;
    }
    // What is left of a branch or a call is its condition, or what it gives to a declaration.
    return results.isBranch() || TfOps.isDirectCall(op) ? DeviceSet.EMPTY : results.joined();
  }

  /** One call does not decide for a function that also returns to callers that are not seen. */
  private static boolean servesOthers(Link link, Set<Func> escaping) {
    return link.from().isReturn()
        && TfOps.isDirectCall(link.target().owner())
        && Func.enclosing(link.from())
            .filter(f -> f.isPublic() || escaping.contains(f))
            .isPresent();
  }

  private static boolean mayPass(Flat<Attribute> fact, Guard.Test test) {
    return test.value().type() instanceof Type.Tensor
        ? !fact.isBottom()
        : Constants.ANALYSIS.decider().orElseThrow().test(fact, test);
  }
}
