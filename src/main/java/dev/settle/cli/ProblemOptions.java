package dev.settle.cli;

import dev.settle.cli.options.GraphOptions;
import dev.settle.graph.InputException;
import dev.settle.io.OutputFiles;
import dev.settle.planning.Problem;
import dev.settle.planning.formats.Goal;
import dev.settle.planning.formats.Trace;
import dev.settle.planning.formats.Workload;
import dev.settle.planning.score.Score;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The arguments that {@code plan} and {@code score} share. */
final class ProblemOptions {
  @Mixin private GraphOptions graph = new GraphOptions();

  @Option(
      names = "--objective",
      paramLabel = "O",
      required = true,
      description = "max-load, max-load-ordered, latency or makespan.")
  private String objective = "";

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description = "Write the schedule in Chrome's trace format, for Perfetto.")
  private @Nullable Path trace;

  /** Reads the graph, having checked that the trace would change none of the inputs. */
  Workload read(Path... moreInputs) {
    if (trace != null) {
      graph.requireApart(trace);
      OutputFiles.requireApart(trace, moreInputs);
    }
    Goal goal = Goal.parse(objective);
    return graph.open(goal).apply(goal.objective());
  }

  /** Returns whether a trace was asked for. */
  boolean hasTrace() {
    return trace != null;
  }

  /** Refuses an output that would replace an input, or that the trace would replace. */
  void requireApart(Path output) {
    graph.requireApart(output);
    if (trace != null && absolute(trace).equals(absolute(output))) {
      throw new InputException(output, "is given for both the plan and the trace");
    }
  }

  private static Path absolute(Path file) {
    return file.toAbsolutePath().normalize();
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
