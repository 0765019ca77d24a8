package dev.settle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.settle.graph.InputException;
import dev.settle.io.InputFiles;
import dev.settle.planning.formats.Split;
import dev.settle.planning.formats.Workload;
import dev.settle.planning.run.ResultJson;
import dev.settle.planning.run.ResultText;
import dev.settle.planning.run.ScoreStream;
import dev.settle.planning.run.ScoreStream.Totals;
import dev.settle.planning.score.Score;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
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
      "Examples:",
      "  settle score examples/planning/encoder.json examples/planning/halves.json \\",
      "    --objective max-load",
      "  echo '[0, 1, 2, 0, 1, 2, 2, 1]' | settle score examples/planning/branches.json \\",
      "    --objective makespan --stream"
    })
final class ScoreCommand implements Subcommand {
  @Mixin private ProblemOptions problem = new ProblemOptions();

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "SPLIT",
      description = "A split in JSON or, for a model, a copy of it with devices set.")
  private @Nullable Path file;

  @Option(
      names = "--stream",
      description =
          "In place of SPLIT, read one placement a line from standard input, such as a JSON list of"
              + " each task's device number, and answer each with a line of JSON.")
  private boolean stream;

  @Option(names = "--task-times", description = "With --stream, also say when each task finishes.")
  private boolean taskTimes;

  @Option(names = "--format", paramLabel = "F", description = "text (default) or json.")
  private @Nullable Format format;

  @Mixin private Stats stats = new Stats();

  @Override
  public List<Format> formats() {
    return List.of(Format.TEXT, Format.JSON);
  }

  @Override
  public Status run(Console console) {
    if (stream) {
      return scoreLines(console);
    }
    if (file == null) {
      throw new InputException("score", "needs a SPLIT, or --stream to read standard input");
    }
    if (taskTimes) {
      throw new InputException("--task-times", "is for --stream; --trace shows a split's schedule");
    }
    return scoreFile(file, console);
  }

  private Status scoreLines(Console console) {
    if (file != null) {
      throw new InputException("--stream", "reads standard input; leave out " + file);
    }
    if (problem.hasTrace() || format == Format.TEXT) {
      throw new InputException("--stream", "answers in JSON; leave out --trace and --format");
    }
    Workload workload = stats.reading(problem::read);
    Totals totals = stats.solving(() -> answer(new ScoreStream(workload, taskTimes), console));
    if (totals.errors() > 0) {
      console.complain(totals.errors() + " of " + totals.answers() + " lines held no placement");
    }
    stats.count("ops", workload.problem().taskCount());
    stats.print(console);
    return totals.errors() > 0 ? Status.BAD_INPUT : Status.SUCCESS;
  }

  private static Totals answer(ScoreStream scores, Console console) {
    try {
      return scores.run(
          new BufferedReader(new InputStreamReader(console.in(), UTF_8)), console.out());
    } catch (IOException failure) {
      throw new InputException("standard input", InputFiles.reason(failure), failure);
    }
  }

  private Status scoreFile(Path file, Console console) {
    Workload workload = stats.reading(() -> problem.read(file));
    Split split = stats.reading(() -> workload.readSplit(file));
    Score score = stats.solving(split::score);
    problem.writeTrace(split.problem(), score, console);
    if (format == Format.JSON) {
      ResultJson.of(workload, score).lines().forEach(console::result);
    } else {
      ResultText.of(workload, score).forEach(console::result);
    }
    stats.count("ops", workload.problem().taskCount());
    stats.print(console);
    return score.feasible() ? Status.SUCCESS : Status.FINDINGS;
  }
}
