package dev.settle.cli;

import dev.settle.graph.InputException;
import dev.settle.io.OutputFiles;
import dev.settle.placer.Cluster;
import dev.settle.planning.Problem;
import dev.settle.planning.formats.Goal;
import dev.settle.planning.formats.Json;
import dev.settle.planning.formats.Trace;
import dev.settle.planning.formats.Workload;
import dev.settle.planning.models.Setting;
import dev.settle.planning.models.Step;
import dev.settle.planning.run.Workloads;
import dev.settle.planning.score.Score;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that {@code plan} and {@code score} share. */
final class ProblemOptions {
  @Parameters(
      index = "0",
      paramLabel = "GRAPH",
      description =
          "A graph in JSON, StableHLO (.mlir), or a TensorFlow GraphDef, MetaGraphDef or SavedModel.")
  private Path graph = Path.of("");

  @Option(
      names = "--objective",
      paramLabel = "O",
      required = true,
      description = "max-load, max-load-ordered, latency or makespan.")
  private String objective = "";

  @Mixin private ClusterOptions session = new ClusterOptions();

  @Mixin private ModelInput input = new ModelInput();

  @Mixin private StepOptions step = new StepOptions();

  @Option(
      names = "--profile",
      paramLabel = "FILE",
      description =
          "The xplane.pb of tf.profiler or its log folder, or a RunMetadata. Without it, costs come from shapes.")
  private @Nullable Path profile;

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description = "Write the schedule in Chrome's trace format, for Perfetto.")
  private @Nullable Path trace;

  /** Reads the graph, having checked that the trace would change none of the inputs. */
  Workload read(Path... moreInputs) {
    if (trace != null) {
      requireApartFromInputs(trace);
      OutputFiles.requireApart(trace, moreInputs);
    }
    return Workloads.read(graph, input.tags(), Goal.parse(objective), setting());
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

  /** Refuses an output that would replace an input, or that the trace would replace. */
  void requireApart(Path output) {
    requireApartFromInputs(output);
    if (trace != null && absolute(trace).equals(absolute(output))) {
      throw new InputException(output, "is given for both the plan and the trace");
    }
  }

  private static Path absolute(Path file) {
    return file.toAbsolutePath().normalize();
  }

  private void requireApartFromInputs(Path output) {
    session.requireApart(output);
    OutputFiles.requireApart(output, graph, profile == null ? graph : profile);
  }

  /** Writes the trace, if one was asked for and the plan can run to its end. */
  void writeTrace(Problem problem, Score score, Console console) {
    if (trace == null) {
      return;
    }
    if (score.value().isPresent()) {
      Trace.write(problem, score, trace);
    } else {
      console.message("settle: no trace was written, as the placement has no schedule");
    }
  }
}
