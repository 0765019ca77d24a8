package dev.settle.passes.builtin.tpu;

import dev.settle.dataflow.Analysis;
import dev.settle.graph.Builder;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Type;
import dev.settle.lattice.Flat;
import dev.settle.lattice.device.DeviceInfoCache;
import dev.settle.lattice.device.DeviceSet;
import dev.settle.passes.Contexts;
import dev.settle.passes.builtin.support.TfOps;
import dev.settle.properties.AnalysisLaws;
import dev.settle.properties.TransferLaws;
import dev.settle.properties.generators.Devices;
import dev.settle.properties.generators.Programs;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Group;

/** The analyses inside the TPU passes, under the verification kit. */
@SuppressWarnings("ClassCanBeStatic") // A jqwik group is an inner class.
class TpuLawsTest {
  private static final Type TENSOR = Builder.TENSOR;
  private static final Analysis<Flat<String>> WITHOUT_ISLANDS = tpus(new OpGraph());

  private static Analysis<Flat<String>> tpus(OpGraph graph) {
    return Contexts.inPass(graph, TpuDevices::new).analysis;
  }

  @Group
  class ExecutedOn implements AnalysisLaws<DeviceSet> {
    private final DeviceInfoCache names = new DeviceInfoCache();

    @Override
    public Analysis<DeviceSet> analysis() {
      return analysisOf(new OpGraph());
    }

    @Override
    public Analysis<DeviceSet> analysisOf(OpGraph graph) {
      return ColocateTpuCopy.analysis(graph, names);
    }

    @Override
    public List<Analysis<?>> companions() {
      return List.of(ColocateTpuCopy.LIVE_CODE);
    }

    @Override
    public Arbitrary<DeviceSet> facts() {
      return Devices.sets();
    }

    @Override
    public Programs programs() {
      return Programs.standard()
          .with(scope -> scope.op("tf.TPUExecute", scope.value(TENSOR)).build(TENSOR));
    }
  }

  @Group
  class Packed implements TransferLaws<Boolean> {
    @Override
    public Analysis<Boolean> analysis() {
      return analysisOf(new OpGraph());
    }

    @Override
    public Analysis<Boolean> analysisOf(OpGraph graph) {
      return ColocateCompositeResourceOps.packedIn(
          graph.ops().stream().filter(op -> op.is(TfOps.REPLICATE)).collect(Collectors.toSet()));
    }

    @Override
    public Arbitrary<Boolean> facts() {
      return Arbitraries.of(false, true);
    }
  }

  @Group
  class Tpus implements TransferLaws<Flat<String>> {
    @Override
    public Analysis<Flat<String>> analysis() {
      return WITHOUT_ISLANDS;
    }

    @Override
    public Analysis<Flat<String>> analysisOf(OpGraph graph) {
      return tpus(graph);
    }

    @Override
    public Arbitrary<Flat<String>> facts() {
      return Arbitraries.of("/device:TPU:0", "/device:TPU:1").map(Flat::of);
    }
  }
}
