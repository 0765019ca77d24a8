package dev.settle.planning.profile;

import dev.settle.graph.InputException;
import dev.settle.lattice.device.DeviceName;
import dev.settle.planning.profile.OpRun.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.tensorflow.proto.DeviceStepStats;
import org.tensorflow.proto.NodeExecStats;
import org.tensorflow.proto.NodeOutput;
import org.tensorflow.proto.RunMetadata;
import org.tensorflow.proto.TensorDescription;
import org.tensorflow.proto.TensorShapeProto.Dim;

/** Reads the one step that a session's {@code RunMetadata} records. */
final class RunMetadataReader {
  /** A GPU's own entry times the launch of kernels, and this one times the kernels. */
  private static final String KERNELS = "/stream:all";

  /** A label reads {@code [allocations] name = Type(inputs)}. */
  private static final Pattern LABELLED_TYPE = Pattern.compile(" = ([^\\s(]+)\\(");

  private RunMetadataReader() {}

  static Recording read(Path file, RunMetadata metadata) {
    List<OpRun> runs = new ArrayList<>();
    for (DeviceStepStats stats : metadata.getStepStats().getDevStatsList()) {
      boolean ofKernels = stats.getDevice().endsWith(KERNELS);
      // The entries of single streams, of copies and of host threads name no device.
      Optional<DeviceName> device =
          DeviceName.parse(stats.getDevice().replace(KERNELS, ""))
              .filter(name -> name.type() != null);
      device.ifPresent(
          name -> stats.getNodeStatsList().forEach(node -> runs.add(run(node, name, ofKernels))));
    }
    if (runs.isEmpty()) {
      throw new InputException(
          file, "has no step_stats of any device; record it with trace_level FULL_TRACE");
    }
    runs.sort(OpRun.IN_TIME);
    return new Recording(List.of(runs), Map.of());
  }

  private static OpRun run(NodeExecStats node, DeviceName device, boolean isGpuKernel) {
    Annotation annotation = Annotation.parse(node.getNodeName());
    Matcher label = LABELLED_TYPE.matcher(node.getTimelineLabel());
    return new OpRun(
        annotation.name(),
        label.find() ? label.group(1) : annotation.type(),
        device,
        isGpuKernel,
        span(node),
        OpRun.NO_CALL,
        OpRun.NO_CALL,
        node.getOutputList().stream().map(RunMetadataReader::output).toList());
  }

  /** Takes the time of the op itself if that is recorded, and otherwise that of the whole visit. */
  private static Span span(NodeExecStats node) {
    long start = nanos(node.getAllStartNanos(), node.getAllStartMicros());
    long visit = nanos(node.getAllEndRelNanos(), node.getAllEndRelMicros());
    long opStart = nanos(node.getOpStartRelNanos(), node.getOpStartRelMicros());
    long opEnd = nanos(node.getOpEndRelNanos(), node.getOpEndRelMicros());
    double own = opEnd == 0 ? (double) visit : (double) opEnd - opStart;
    return new Span(start, start + Math.max(visit, opEnd), own / 1e9);
  }

  private static long nanos(long nanos, long micros) {
    return nanos != 0 ? nanos : (long) (1e3 * micros);
  }

  private static RecordedOutput output(NodeOutput output) {
    TensorDescription tensor = output.getTensorDescription();
    return new RecordedOutput(
        output.getSlot(),
        (double) tensor.getAllocationDescription().getRequestedBytes(),
        LongLists.immutable.ofAll(tensor.getShape().getDimList().stream().mapToLong(Dim::getSize)));
  }
}
