package dev.settle.cli.options;

import dev.settle.graph.InputException;
import dev.settle.io.OutputFiles;
import dev.settle.placer.Cluster;
import dev.settle.planning.Objective;
import dev.settle.planning.formats.Goal;
import dev.settle.planning.formats.Json;
import dev.settle.planning.formats.Workload;
import dev.settle.planning.models.Setting;
import dev.settle.planning.models.Step;
import dev.settle.planning.run.Workloads;
import dev.settle.tensorflow.Model;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * The arguments that give a graph and its costs, for {@code plan}, {@code score} and {@code
 * export}.
 */
public final class GraphOptions {
  @Parameters(
      index = "0",
      paramLabel = "GRAPH",
      description =
          "A graph or an exported problem in JSON, StableHLO (.mlir), or a TensorFlow GraphDef,"
              + " MetaGraphDef or SavedModel.")
  private Path graph = Path.of("");

  @Mixin private ClusterOptions session = new ClusterOptions();

  @Mixin private ModelInput input = new ModelInput();

  @Mixin private StepOptions step = new StepOptions();

  @Option(
      names = "--profile",
      paramLabel = "FILE",
      description =
          "The xplane.pb of tf.profiler or its log folder, or a RunMetadata. Without it, costs come from shapes.")
  private @Nullable Path profile;

  /** Reads the graph, and returns what gives its workload under any objective. */
  public Function<Objective, Workload> open(Goal goal) {
    return Workloads.open(graph, input.tags(), goal, setting());
  }

  /** Returns the files that a description of the graph must be as private as. */
  public List<Path> originals() {
    return Model.originalsOf(graph);
  }

  private Optional<Setting> setting() {
    Optional<Cluster> cluster = session.optionalCluster();
    if (cluster.isEmpty() && profile != null) {
      throw new InputException("--profile", "is for a TensorFlow model, and needs --devices");
    }
    Step chosen = step.step();
    if (Json.isNameOf(graph) && !chosen.equals(Step.DEFAULT)) {
      throw new InputException(
          graph,
          "a JSON graph has its own costs; leave out --signature, --fetch, --batch and --shape");
    }
    return cluster.map(
        own -> new Setting(own, session.placerOptions(own), Optional.ofNullable(profile), chosen));
  }

  /** Refuses an output that would replace an input. */
  public void requireApart(Path output) {
    session.requireApart(output);
    OutputFiles.requireApart(output, graph, profile == null ? graph : profile);
  }
}
