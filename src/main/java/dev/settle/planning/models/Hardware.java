package dev.settle.planning.models;

import static dev.settle.planning.models.Costs.MILLISECONDS_IN_A_SECOND;

import dev.settle.graph.InputException;
import dev.settle.placer.Cluster;
import dev.settle.planning.Device;
import dev.settle.planning.Link;
import dev.settle.planning.ProblemBuilder;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Gives a problem the devices and links of a cluster, in the cluster's order. */
public final class Hardware {
  private record Speed(boolean isProcessor, double flops, double bandwidth) {}

  private Hardware() {}

  /** Refuses a cluster that is too large to plan for. */
  public static void requireWithinLimit(Cluster cluster) {
    if (cluster.size() > ProblemBuilder.MOST_DEVICES) {
      throw new InputException(
          "cluster", "is past the limit of " + ProblemBuilder.MOST_DEVICES + " devices for a plan");
    }
  }

  /** Returns the time to launch an op on a device, and to do its arithmetic or move its bytes. */
  public static double milliseconds(double operations, double bytes, Cluster.Device device) {
    return MILLISECONDS_IN_A_SECOND
        * (Costs.launchSeconds(device) + new Work(operations, 0, bytes).seconds(device));
  }

  /** Adds the devices, given each task's time on one and the tasks that one cannot run. */
  public static void add(
      Cluster cluster,
      Function<Cluster.Device, double[]> milliseconds,
      IntFunction<BitSet> unsupportedOn,
      ProblemBuilder builder) {
    Map<Speed, double[]> times = new HashMap<>();
    Map<String, BitSet> unsupported = new HashMap<>();
    for (int i = 0; i < cluster.size(); i++) {
      int index = i;
      Cluster.Device device = cluster.device(index);
      Speed speed =
          new Speed(device.isProcessor(), device.flopsPerSecond(), device.memoryBytesPerSecond());
      Link host = device.isProcessor() ? Link.FREE : toHost(cluster, index);
      builder.devices(
          List.of(
              new Device(
                  device.name().toString(),
                  !device.isProcessor(),
                  (double) device.memoryBytes(),
                  host)),
          times.computeIfAbsent(speed, unused -> milliseconds.apply(device)),
          unsupported.computeIfAbsent(device.type(), unused -> unsupportedOn.apply(index)));
    }
    Map<Cluster.Link, Link> distinct = new HashMap<>();
    Link[][] links = new Link[cluster.size()][cluster.size()];
    for (int from = 0; from < links.length; from++) {
      for (int to = 0; to <= from; to++) {
        links[from][to] =
            distinct.computeIfAbsent(cluster.link(from, to), Hardware::inMilliseconds);
        links[to][from] = links[from][to];
      }
    }
    builder.network((from, to) -> links[from][to]);
  }

  /**
   * Returns the most bytes that any link could carry in the time of its own delay. Memory that CPUs
   * share counts only if there is no other link, as it would overstate the delay of those.
   */
  public static double bytesOfDelay(Cluster cluster) {
    boolean allShare = IntStream.range(0, cluster.size()).allMatch(i -> cluster.sharesMemory(0, i));
    double most = 0;
    for (int from = 0; from < cluster.size(); from++) {
      for (int to = 0; to < from; to++) {
        Cluster.Link link = cluster.link(from, to);
        double bytes = (link.latencySeconds() + link.overheadSeconds()) * link.bytesPerSecond();
        if (Double.isFinite(bytes) && (allShare || !cluster.sharesMemory(from, to))) {
          most = Math.max(most, bytes);
        }
      }
    }
    return most;
  }

  /** Returns an accelerator's fastest link to a processor, or the default bus if there is none. */
  private static Link toHost(Cluster cluster, int accelerator) {
    Cluster.Link fastest =
        IntStream.range(0, cluster.size())
            .filter(other -> cluster.device(other).isProcessor())
            .mapToObj(host -> cluster.link(accelerator, host))
            .max(Comparator.comparingDouble(Cluster.Link::bytesPerSecond))
            .orElse(Cluster.Link.BUS);
    return inMilliseconds(new Cluster.Link(fastest.bytesPerSecond(), fastest.latencySeconds()));
  }

  private static Link inMilliseconds(Cluster.Link link) {
    return new Link(
        link.latencySeconds() * MILLISECONDS_IN_A_SECOND,
        link.bytesPerSecond() / MILLISECONDS_IN_A_SECOND,
        link.overheadSeconds() * MILLISECONDS_IN_A_SECOND);
  }
}
