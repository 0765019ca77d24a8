package dev.settle.dataflow.analyses;

import static dev.settle.dataflow.Analysis.backward;
import static dev.settle.dataflow.Analysis.forward;
import static dev.settle.lattice.device.DeviceSet.UNION;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Boundary;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.Inputs;
import dev.settle.dataflow.Link;
import dev.settle.dataflow.Transfer;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Use;
import dev.settle.lattice.device.DeviceLattice;
import dev.settle.lattice.device.DeviceSet;
import java.util.function.Function;

/**
 * Where values live and where they are wanted. A fact is a set over the graph's {@code
 * deviceNames()}. At a boundary it is the declared device, if any.
 *
 * <p>Each is a gen/kill problem. The device of an op or a link is generated, so it enters a fact
 * through {@link DeviceLattice#setDevice}. The transfer functions say only what passes on.
 */
public final class DeviceAnalyses {
  /** Where a value lives: its op's device or, if that has none, wherever the operands live. */
  public static final Analysis<DeviceSet> LOCATION =
      nearest(Direction.FORWARD, "location", DeviceAnalyses::receiver);

  /** Where a value is wanted: each user's device, or else wherever its results are wanted. */
  public static final Analysis<DeviceSet> DEMAND =
      nearest(Direction.BACKWARD, "demand", DeviceAnalyses::sender);

  /** Every device that a value's data passed through. */
  public static final Analysis<DeviceSet> SOURCES =
      onDevices(Direction.FORWARD, "sources", DeviceAnalyses::passData, DeviceAnalyses::receiver);

  /** Every device that a value's data will reach. */
  public static final Analysis<DeviceSet> CONSUMERS =
      onDevices(Direction.BACKWARD, "consumers", DeviceAnalyses::passData, DeviceAnalyses::sender);

  private DeviceAnalyses() {}

  /** Returns an analysis in which the device of an op or a link hides those beyond it. */
  private static Analysis<DeviceSet> nearest(
      Direction direction, String name, Function<Link, DeviceSet> deviceOf) {
    return onDevices(direction, name, DeviceAnalyses::passUnlessPlaced, deviceOf)
        .along((link, fact, tested) -> deviceOf.apply(link).isEmpty() ? fact : DeviceSet.EMPTY)
        .distributive();
  }

  private static DeviceSet passUnlessPlaced(Op op, int output, Inputs<DeviceSet> in) {
    return op.devices().isEmpty() ? in.joined() : DeviceSet.EMPTY;
  }

  /** A condition or a loop's bound steers data, but none of its own data passes on. */
  private static DeviceSet passData(Op op, int output, Inputs<DeviceSet> in) {
    return in.isBranch() ? DeviceSet.EMPTY : in.joined();
  }

  /** The device of the op or argument that gets a value, or of the result that returns it. */
  private static DeviceSet receiver(Link link) {
    DeviceSet declared = link.target().devices();
    return link.from().isReturn() ? declared.orElse(user(link)) : declared;
  }

  /** The device of the op or result that sends a value, or of the argument that gets it. */
  private static DeviceSet sender(Link link) {
    boolean toArgument = !link.isAssumed() && link.target().definingOp().isEmpty();
    return toArgument ? user(link).orElse(link.target().devices()) : user(link);
  }

  private static DeviceSet user(Link link) {
    return link.use().map(Use::devices).orElse(DeviceSet.EMPTY);
  }

  private static DeviceSet declared(Boundary boundary) {
    return boundary.use().map(Use::devices).orElseGet(boundary.value()::devices);
  }

  private static Analysis<DeviceSet> onDevices(
      Direction direction,
      String name,
      Transfer<DeviceSet> pass,
      Function<Link, DeviceSet> deviceOf) {
    Analysis<DeviceSet> analysis =
        direction == Direction.FORWARD ? forward(name, UNION, pass) : backward(name, UNION, pass);
    return analysis
        .regionArguments(pass)
        .generating(Op::devices)
        .generatingAlong(deviceOf)
        .onlyAt(op -> !op.devices().isEmpty(), OpGraph::placedOps)
        .boundary(DeviceAnalyses::declared)
        .printing((graph, devices) -> graph.deviceNames().format(devices))
        .distributive();
  }
}
