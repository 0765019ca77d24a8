package dev.settle.cli.options;

import dev.settle.graph.InputException;
import dev.settle.io.OutputFiles;
import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Cluster;
import dev.settle.placer.PlacerOptions;
import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that describe a cluster and a session on it. */
public final class ClusterOptions {
  @Option(
      names = "--devices",
      paramLabel = "D",
      description =
          "The cluster: a file of device names, a JSON file, or a short form such as cpu=1,gpu=4"
              + " or 'ps:2:cpu=1;worker:2:cpu=1,gpu=2'.")
  private @Nullable String devices;

  @Option(names = "--soft", description = "Turn soft placement on (allow_soft_placement).")
  private boolean soft;

  @Option(
      names = "--client",
      paramLabel = "TASK",
      description = "The task that the session connects to, such as /job:worker/task:1.")
  private @Nullable String client;

  @Option(
      names = "--custom-ops-on-cpu",
      description = "Take each op that TensorFlow does not ship to have a CPU kernel only.")
  private boolean customOpsOnCpu;

  private @Nullable Cluster parsed;

  /** Returns whether any of these options was given. */
  public boolean areGiven() {
    return devices != null || describeSession();
  }

  /** Returns whether an option was given that only a TensorFlow session has. */
  public boolean describeSession() {
    return soft || client != null || customOpsOnCpu;
  }

  /** Refuses an output that would overwrite the cluster's file. */
  public void requireApart(Path output) {
    if (devices != null && new File(devices).isFile()) {
      OutputFiles.requireApart(output, Path.of(devices));
    }
  }

  /** Reads the cluster once, for a command that can do without one. */
  public synchronized Optional<Cluster> optionalCluster() {
    if (parsed == null && devices != null) {
      parsed = Cluster.parse(devices);
    }
    return Optional.ofNullable(parsed);
  }

  /** Reads the cluster, for a command that needs one. */
  public Cluster cluster() {
    String hint = "is required; give a cluster file or a short form, as in --devices cpu=1,gpu=4";
    return optionalCluster().orElseThrow(() -> new InputException("--devices", hint));
  }

  /** Returns the session's settings, having checked that the client is a task of the cluster. */
  public PlacerOptions placerOptions(Cluster cluster) {
    PlacerOptions options = PlacerOptions.DEFAULT.withSoft(soft).withCustomOpsOnCpu(customOpsOnCpu);
    return client == null ? options : options.withClient(task(client, cluster));
  }

  private static DeviceName task(String text, Cluster cluster) {
    Optional<DeviceName> task = DeviceName.parse(text.strip());
    if (task.isEmpty() || !task.get().equals(task.get().addressSpace())) {
      throw new InputException(
          "--client", "'" + text + "' is not a task; write one like /job:worker/task:1");
    }
    if (cluster.devices().stream().noneMatch(device -> device.name().refines(task.get()))) {
      throw new InputException("--client", "the cluster has no task " + task.get());
    }
    return task.get();
  }
}
