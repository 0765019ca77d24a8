package dev.settle.cli;

import dev.settle.cli.options.GraphOptions;
import dev.settle.planning.Objective;
import dev.settle.planning.formats.Goal;
import dev.settle.planning.formats.ProblemFile;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code export} command. */
@Command(
    name = "export",
    description = "Write a graph's costed problem as JSON, for a method in any language.",
    footer = {
      "",
      "Example:",
      "  settle export examples/planning/lstm --devices cpu=1,gpu=2 -o problem.json"
    })
final class ExportCommand implements Subcommand {
  @Mixin private GraphOptions graph = new GraphOptions();

  @Option(
      names = "--objective",
      paramLabel = "O",
      description =
          "The objective that the top level of the file is for: max-load, max-load-ordered,"
              + " latency or makespan (default). The file can be planned under all of them.")
  private String objective = Objective.MAKESPAN.toString();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "PROBLEM.json",
      description = "Where to write (default standard output).")
  private @Nullable Path output;

  @Option(names = "--format", paramLabel = "F", description = "json, the only one.")
  @SuppressWarnings("UnusedVariable") // Its converter refuses any other format.
  private Format format = Format.JSON;

  @Mixin private Stats stats = new Stats();

  @Override
  public List<Format> formats() {
    return List.of(Format.JSON);
  }

  @Override
  public Status run(Console console) {
    Goal goal = Goal.parse(objective);
    if (output != null) {
      graph.requireApart(output);
    }
    ProblemFile problem = stats.reading(() -> ProblemFile.of(goal.objective(), graph.open(goal)));
    if (output == null) {
      problem.write(console.out());
    } else {
      problem.write(output, graph.originals());
    }
    stats.count("ops", problem.taskCount());
    stats.print(console);
    return Status.SUCCESS;
  }
}
