package dev.settle.planning.profile;

import dev.settle.lattice.device.DeviceName;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The sums over the runs of one recorded node in one call. */
final class Tally {
  final String name;
  final String type;
  private final Map<Integer, RecordedOutput> outputs = new TreeMap<>();
  private DeviceName device;
  private int runs;
  private double hostSeconds;
  private double gpuSeconds;

  Tally(OpRun first) {
    name = first.name();
    type = first.type();
    device = first.device();
  }

  static double total(Collection<Tally> tallies) {
    return tallies.stream().mapToDouble(Tally::seconds).sum();
  }

  void add(OpRun run) {
    if (run.isGpuKernel()) {
      addKernel(run, 1);
      return;
    }
    runs++;
    hostSeconds += run.span().seconds();
    for (RecordedOutput output : run.outputs()) {
      outputs.merge(
          output.port(), output, (one, other) -> one.bytes() < other.bytes() ? other : one);
    }
  }

  /** Adds a part of a GPU kernel's time. */
  void addKernel(OpRun kernel, double part) {
    // A trace puts every launch on the host.
    if (gpuSeconds == 0 && !Objects.equals(kernel.device().type(), device.type())) {
      device = kernel.device();
    }
    gpuSeconds += part * kernel.span().seconds();
  }

  DeviceName device() {
    return device;
  }

  /** Returns how often the host ran it, which is 0 where only its GPU kernels are recorded. */
  int runs() {
    return runs;
  }

  double seconds() {
    return gpuSeconds > 0 ? gpuSeconds : hostSeconds;
  }

  /** Returns the largest that each output was. */
  List<RecordedOutput> outputs() {
    return List.copyOf(outputs.values());
  }
}
