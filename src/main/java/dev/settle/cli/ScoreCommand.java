package dev.settle.cli;

import dev.settle.planning.formats.Split;
import dev.settle.planning.formats.Workload;
import dev.settle.planning.run.ResultJson;
import dev.settle.planning.run.ResultText;
import dev.settle.planning.score.Score;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code score} command. */
@Command(
    name = "score",
    description = "Check a placement, and compute its value under an objective.",
    footer = {
      "",
      "Example:",
      "  settle score examples/planning/encoder.json examples/planning/halves.json \\",
      "    --objective max-load"
    })
final class ScoreCommand implements Subcommand {
  @Mixin private ProblemOptions problem = new ProblemOptions();

  @Parameters(
      index = "1",
      paramLabel = "SPLIT",
      description = "A split in JSON or, for a model, a copy of it with devices set.")
  private Path file = Path.of("");

  @Option(names = "--format", paramLabel = "F", description = "text (default) or json.")
  private Format format = Format.TEXT;

  @Mixin private Stats stats = new Stats();

  @Override
  public List<Format> formats() {
    return List.of(Format.TEXT, Format.JSON);
  }

  @Override
  public Status run(Console console) {
    Workload workload = stats.reading(() -> problem.read(file));
    Split split = stats.reading(() -> workload.readSplit(file));
    Score score = stats.solving(split::score);
    problem.writeTrace(split.problem(), score, console);
    switch (format) {
      case JSON -> ResultJson.of(workload, score).lines().forEach(console::result);
      default -> ResultText.of(workload, score).forEach(console::result);
    }
    stats.count("ops", workload.problem().taskCount());
    stats.print(console);
    return score.feasible() ? Status.SUCCESS : Status.FINDINGS;
  }
}
