package dev.settle.properties;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.analyses.DeviceAnalyses;
import dev.settle.dataflow.analyses.Liveness;
import dev.settle.dataflow.analyses.Resources;
import dev.settle.dataflow.analyses.Variable;
import dev.settle.lattice.Subset;
import dev.settle.lattice.device.DeviceSet;
import dev.settle.properties.generators.Devices;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Group;

/** The analyses of devices, liveness and resources. */
@SuppressWarnings("ClassCanBeStatic") // A jqwik group is an inner class.
class AnalysesTest {
  private abstract static class OnDevices implements AnalysisLaws<DeviceSet> {
    @Override
    public Arbitrary<DeviceSet> facts() {
      return Devices.sets();
    }
  }

  @Group
  class Location extends OnDevices {
    @Override
    public Analysis<DeviceSet> analysis() {
      return DeviceAnalyses.LOCATION;
    }
  }

  @Group
  class Demand extends OnDevices {
    @Override
    public Analysis<DeviceSet> analysis() {
      return DeviceAnalyses.DEMAND;
    }
  }

  @Group
  class Sources extends OnDevices {
    @Override
    public Analysis<DeviceSet> analysis() {
      return DeviceAnalyses.SOURCES;
    }
  }

  @Group
  class Consumers extends OnDevices {
    @Override
    public Analysis<DeviceSet> analysis() {
      return DeviceAnalyses.CONSUMERS;
    }
  }

  @Group
  class Live implements AnalysisLaws<Boolean> {
    @Override
    public Analysis<Boolean> analysis() {
      return Liveness.ANALYSIS;
    }

    @Override
    public Arbitrary<Boolean> facts() {
      return Samples.booleans();
    }
  }

  @Group
  class Handles implements AnalysisLaws<Subset<Variable>> {
    @Override
    public Analysis<Subset<Variable>> analysis() {
      return Resources.ANALYSIS;
    }

    @Override
    public Arbitrary<Subset<Variable>> facts() {
      return Samples.subsets(
          Arbitraries.of("u", "v", "w").map(name -> new Variable.Shared("", name, "")));
    }
  }
}
