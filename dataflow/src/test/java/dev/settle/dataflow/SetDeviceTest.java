package dev.settle.dataflow;

import static dev.settle.dataflow.analyses.DeviceAnalyses.CONSUMERS;
import static dev.settle.dataflow.analyses.DeviceAnalyses.DEMAND;
import static dev.settle.dataflow.analyses.DeviceAnalyses.LOCATION;
import static dev.settle.dataflow.analyses.DeviceAnalyses.SOURCES;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import dev.settle.lattice.Cell;
import dev.settle.lattice.ChangeResult;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.device.DeviceId;
import dev.settle.lattice.device.DeviceLattice;
import dev.settle.lattice.device.DeviceSet;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Fails if a device gets into a fact by any way but {@link DeviceLattice#setDevice}. */
class SetDeviceTest {
  /** Has a device on an op, an argument, a result and a launch, in a loop and across a call. */
  private final Example example =
      Example.of(
          """
          func.func private @f(%x: f32 {tf.device = "A"}) -> (f32 {tf.device = "B"}) {
            return %x : f32
          }
          func.func @main(%in: f32 {tf.device = "C"}, %n: index) -> (f32 {tf.device = "D"}) {
            %first = "t.op"(%in) {device = "E"} : (f32) -> f32
            %looped = scf.for %i = %n to %n step %n iter_args(%carried = %first) -> f32 {
              %plain = "t.op"(%carried) : (f32) -> f32
              %next = "t.op"(%plain) {device = "F"} : (f32) -> f32
              scf.yield %next : f32
            }
            %called = call @f(%looped) : (f32) -> f32
            %launched = "tf_device.launch"() ({
              %inner = "t.op"(%called) : (f32) -> f32
              tf_device.return %inner : f32
            }) {device = "G"} : () -> f32
            return %launched : f32
          }
          """);

  static List<Analysis<DeviceSet>> analyses() {
    return List.of(LOCATION, DEMAND, SOURCES, CONSUMERS);
  }

  @ParameterizedTest
  @MethodSource("analyses")
  void theCellsAreDeviceLattices(Analysis<DeviceSet> analysis) {
    assertInstanceOf(DeviceLattice.class, analysis.lattice().newCell());
  }

  @ParameterizedTest
  @MethodSource("analyses")
  void noDeviceArrivesIfSetDeviceDropsIt(Analysis<DeviceSet> analysis) {
    Analysis<DeviceSet> deaf = analysis.over(withCells(Deaf::new));

    Solution solution = new Solver().withContext(1).solve(example.graph(), deaf);
    assertEquals(DeviceSet.EMPTY, allDevices(solution, deaf));

    solution.update(() -> example.op("%plain").setDevice("H"));
    assertEquals(DeviceSet.EMPTY, allDevices(solution, deaf));
  }

  @ParameterizedTest
  @MethodSource("analyses")
  void noReaderSeesADeviceIfSetDeviceReportsNoChange(Analysis<DeviceSet> analysis) {
    Analysis<DeviceSet> silent = analysis.over(withCells(Silent::new));

    assertEquals(DeviceSet.EMPTY, allDevices(new Solver().solve(example.graph(), silent), silent));
  }

  @ParameterizedTest
  @MethodSource("analyses")
  void everyDeviceArrivesThroughAnHonestCell(Analysis<DeviceSet> analysis) {
    Analysis<DeviceSet> honest = analysis.over(withCells(DeviceLattice::new));
    DeviceSet found = allDevices(new Solver().solve(example.graph(), honest), honest);

    assertEquals(6, found.size(), "all but the device at the far end of main");
  }

  private DeviceSet allDevices(Solution solution, Analysis<DeviceSet> analysis) {
    return example.graph().values().stream()
        .map(value -> solution.get(analysis, value))
        .reduce(DeviceSet.EMPTY, DeviceSet.UNION::join);
  }

  private static final class Deaf extends DeviceLattice {
    @Override
    public ChangeResult setDevice(DeviceId device) {
      return ChangeResult.NO_CHANGE;
    }
  }

  private static final class Silent extends DeviceLattice {
    @Override
    public ChangeResult setDevice(DeviceId device) {
      super.setDevice(device);
      return ChangeResult.NO_CHANGE;
    }
  }

  private static Lattice<DeviceSet> withCells(Supplier<DeviceLattice> cells) {
    return new Lattice<>() {
      @Override
      public DeviceSet bottom() {
        return DeviceSet.EMPTY;
      }

      @Override
      public DeviceSet top() {
        return DeviceSet.ALL;
      }

      @Override
      public DeviceSet join(DeviceSet a, DeviceSet b) {
        return DeviceSet.UNION.join(a, b);
      }

      @Override
      public Cell<DeviceSet> newCell() {
        return cells.get();
      }
    };
  }
}
