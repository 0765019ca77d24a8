package dev.settle.planning.models;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.TextFormat;
import dev.settle.graph.InputException;
import dev.settle.io.InputFiles;
import dev.settle.lattice.device.DeviceName;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.collections.impl.map.mutable.primitive.IntDoubleHashMap;
import org.tensorflow.proto.DeviceStepStats;
import org.tensorflow.proto.NodeExecStats;
import org.tensorflow.proto.NodeOutput;
import org.tensorflow.proto.RunMetadata;

/** What a {@code RunMetadata} recorded about each op during one step. */
final class Profile {
  /** A GPU's own entry times the launch of kernels, and this one times the kernels. */
  private static final String KERNELS = "/stream:all";

  /** What a profile adds to a name: the numbers that lowering inserts, and a kernel's op. */
  private static final Pattern DECORATION = Pattern.compile("/_\\d+(?=/)|:.*");

  /** The sums over all the runs of one op. */
  static final class Measure {
    final DeviceName device;
    final IntDoubleHashMap outputBytes = new IntDoubleHashMap();
    private int runs;
    private double hostSeconds;
    private double kernelSeconds;

    private Measure(DeviceName device) {
      this.device = device;
    }

    int runs() {
      return Math.max(1, runs);
    }

    double seconds() {
      return kernelSeconds > 0 ? kernelSeconds : hostSeconds;
    }
  }

  private final Path file;
  private final Map<String, Measure> measures = new HashMap<>();

  private Profile(Path file) {
    this.file = file;
  }

  /**
   * Reads a binary or text file.
   *
   * @throws InputException if it is no profile, or has a negative time
   */
  static Profile read(Path file) {
    Profile profile = new Profile(file);
    for (DeviceStepStats stats : parse(file).getStepStats().getDevStatsList()) {
      boolean ofKernels = stats.getDevice().endsWith(KERNELS);
      // The entries of single streams, of copies and of host threads name no device.
      Optional<DeviceName> device =
          DeviceName.parse(stats.getDevice().replace(KERNELS, ""))
              .filter(name -> name.type() != null);
      device.ifPresent(
          name -> stats.getNodeStatsList().forEach(run -> profile.add(run, name, ofKernels)));
    }
    if (profile.measures.isEmpty()) {
      throw new InputException(
          file, "has no step_stats of any device; record it with trace_level FULL_TRACE");
    }
    return profile;
  }

  Optional<Measure> find(String node) {
    return Optional.ofNullable(measures.get(node));
  }

  private static RunMetadata parse(Path file) {
    try {
      return RunMetadata.parseFrom(InputFiles.bytes(file));
    } catch (InvalidProtocolBufferException notBinary) {
      RunMetadata.Builder builder = RunMetadata.newBuilder();
      try {
        TextFormat.merge(InputFiles.text(file), builder);
        return builder.build();
      } catch (TextFormat.ParseException malformed) {
        String place = "line " + malformed.getLine() + ", column " + malformed.getColumn();
        throw new InputException(
            file, "is not a RunMetadata in binary, nor in text (see " + place + ")", malformed);
      } catch (InputException notText) {
        throw new InputException(
            file, "is truncated, or is not a RunMetadata in binary or UTF-8 text", notText);
      }
    }
  }

  private void add(NodeExecStats run, DeviceName device, boolean isKernel) {
    String node = DECORATION.matcher(run.getNodeName()).replaceAll("");
    Measure measure = measures.computeIfAbsent(node, unused -> new Measure(device));
    double seconds = seconds(run);
    if (seconds < 0) {
      throw new InputException(file, "the time of node " + node + " is negative");
    }
    if (isKernel) {
      measure.kernelSeconds += seconds;
      return;
    }
    measure.runs++;
    measure.hostSeconds += seconds;
    for (NodeOutput output : run.getOutputList()) {
      double bytes =
          (double) output.getTensorDescription().getAllocationDescription().getRequestedBytes();
      measure.outputBytes.updateValue(output.getSlot(), 0, most -> Math.max(most, bytes));
    }
  }

  /** Takes the time of the op itself if that is recorded, and otherwise that of the whole visit. */
  private static double seconds(NodeExecStats run) {
    if (run.getOpEndRelNanos() != 0) {
      return ((double) run.getOpEndRelNanos() - run.getOpStartRelNanos()) / 1e9;
    }
    if (run.getOpEndRelMicros() != 0) {
      return ((double) run.getOpEndRelMicros() - run.getOpStartRelMicros()) / 1e6;
    }
    return run.getAllEndRelNanos() != 0
        ? run.getAllEndRelNanos() / 1e9
        : run.getAllEndRelMicros() / 1e6;
  }
}
