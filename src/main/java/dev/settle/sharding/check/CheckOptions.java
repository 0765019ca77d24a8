package dev.settle.sharding.check;

import dev.settle.placer.Cluster;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/**
 * How to check a sharded program.
 *
 * @param deviceBytes the memory of one device, or nothing to leave memory unchecked
 * @param trialOps how many ops all trials together may propagate. A trial takes the whole program.
 */
public record CheckOptions(OptionalLong deviceBytes, long trialOps) {
  /** Allows a few seconds of trials. */
  public static final CheckOptions DEFAULT = new CheckOptions(OptionalLong.empty(), 200_000);

  /** Gives the same findings, but tries cures only where that takes no time to speak of. */
  public static final CheckOptions QUICK = new CheckOptions(OptionalLong.empty(), 20_000);

  private static final Set<String> HOST_TYPES = Set.of("CPU", "XLA_CPU", "TPU_SYSTEM");

  /** Returns these options with the least memory of a cluster's accelerators, or else its CPUs. */
  public CheckOptions on(Cluster cluster) {
    List<Cluster.Device> accelerators =
        cluster.devices().stream().filter(device -> !HOST_TYPES.contains(device.type())).toList();
    List<Cluster.Device> used = accelerators.isEmpty() ? cluster.devices() : accelerators;
    return withDeviceBytes(
        used.stream().mapToLong(Cluster.Device::memoryBytes).min().orElseThrow());
  }

  /** Returns these options with the memory of one device. */
  public CheckOptions withDeviceBytes(long bytes) {
    return new CheckOptions(OptionalLong.of(bytes), trialOps);
  }
}
