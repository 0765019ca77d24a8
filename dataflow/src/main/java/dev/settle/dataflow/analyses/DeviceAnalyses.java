package dev.settle.dataflow.analyses;

import static dev.settle.dataflow.Analysis.backward;
import static dev.settle.dataflow.Analysis.forward;
import static dev.settle.lattice.device.DeviceSet.UNION;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Boundary;
import dev.settle.dataflow.Inputs;
import dev.settle.dataflow.Link;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Use;
import dev.settle.lattice.device.DeviceSet;

/**
 * Where values live and where they are wanted. A fact is a set over the graph's {@code
 * deviceNames()}, held in a {@code DeviceLattice}. At a boundary it is the declared device, if any.
 */
public final class DeviceAnalyses {
  /** Where a value lives: its op's device or, if that has none, wherever the operands live. */
  public static final Analysis<DeviceSet> LOCATION =
      onDevices(forward("location", UNION, DeviceAnalyses::nearest))
          .along((link, fact, tested) -> receiver(link).orElse(fact));

  /** Where a value is wanted: each user's device, or else wherever its results are wanted. */
  public static final Analysis<DeviceSet> DEMAND =
      onDevices(backward("demand", UNION, DeviceAnalyses::nearest))
          .along((link, fact, tested) -> sender(link).orElse(fact));

  /** Every device that a value's data passed through. */
  public static final Analysis<DeviceSet> SOURCES =
      onDevices(forward("sources", UNION, DeviceAnalyses::every))
          .along((link, fact, tested) -> fact.union(receiver(link)));

  /** Every device that a value's data will reach. */
  public static final Analysis<DeviceSet> CONSUMERS =
      onDevices(backward("consumers", UNION, DeviceAnalyses::every))
          .along((link, fact, tested) -> fact.union(sender(link)));

  private DeviceAnalyses() {}

  private static DeviceSet nearest(Op op, int output, Inputs<DeviceSet> in) {
    return op.devices().isEmpty() ? in.joined() : op.devices();
  }

  /** A condition or a loop's bound steers data, but none of its own data passes on. */
  private static DeviceSet every(Op op, int output, Inputs<DeviceSet> in) {
    return in.isBranch() ? op.devices() : in.joined().union(op.devices());
  }

  /** The device of the op or argument that gets a value, or of the result that returns it. */
  private static DeviceSet receiver(Link link) {
    DeviceSet declared = link.target().devices();
    return link.from().isReturn() ? declared.orElse(user(link)) : declared;
  }

  /** The device of the op or result that sends a value, or of the argument that gets it. */
  private static DeviceSet sender(Link link) {
    boolean toArgument = link.target().definingOp().isEmpty();
    return toArgument ? user(link).orElse(link.target().devices()) : user(link);
  }

  private static DeviceSet user(Link link) {
    return link.use().map(Use::devices).orElse(DeviceSet.EMPTY);
  }

  private static DeviceSet declared(Boundary boundary) {
    return boundary.use().map(Use::devices).orElseGet(boundary.value()::devices);
  }

  private static Analysis<DeviceSet> onDevices(Analysis<DeviceSet> analysis) {
    return analysis
        .onlyAt(op -> !op.devices().isEmpty(), OpGraph::placedOps)
        .boundary(DeviceAnalyses::declared)
        .printing((graph, devices) -> graph.deviceNames().format(devices));
  }
}
