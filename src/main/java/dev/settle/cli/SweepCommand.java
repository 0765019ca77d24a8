package dev.settle.cli;

import dev.settle.io.Escapes;
import dev.settle.planning.run.Limit;
import dev.settle.planning.run.Methods;
import dev.settle.planning.sweep.Experiment;
import dev.settle.planning.sweep.Row;
import dev.settle.planning.sweep.Shard;
import dev.settle.planning.sweep.Sweep;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code sweep} command. */
@Command(
    name = "sweep",
    description = "Run a grid of plans, and write tables, the splits and charts.",
    footer = {"", "Example:", "  settle sweep examples/planning/experiment.json -o results"})
final class SweepCommand implements Subcommand {
  private static final int BAR_WIDTH = 40;
  private static final int MOST_CAUSES = 5;

  @Parameters(paramLabel = "EXPERIMENT", description = "The grid, in JSON.")
  private Path file = Path.of("");

  @Option(
      names = {"-o", "--output"},
      paramLabel = "DIR",
      required = true,
      description = "The folder for the results. Runs that it holds already are not repeated.")
  private Path folder = Path.of("");

  @Option(
      names = "--shard",
      paramLabel = "I/N",
      description = "Run only part I of N. Number the parts 1 to N, or 0 to N-1.")
  private String shard = "1/1";

  @Option(
      names = "--jobs",
      paramLabel = "N",
      description = "Do N runs at once (default: as many as fill the cores).")
  private @Nullable Integer jobs;

  @Override
  public Status run(Console console) {
    Shard part = Shard.parse(shard, "--shard");
    Experiment experiment = Experiment.read(file, Methods.load());
    int cores = Runtime.getRuntime().availableProcessors();
    int atOnce = jobs == null ? Math.max(1, cores / experiment.threads()) : jobs;
    Limit.requireThreads(atOnce, "--jobs");
    for (String command : experiment.commands()) {
      console.message("The experiment runs the command: " + Escapes.terminal(command));
    }
    Sweep sweep;
    try {
      sweep =
          Sweep.run(experiment, folder, part, atOnce, (done, total) -> draw(done, total, console));
    } finally {
      if (console.interactive()) {
        console.message("");
      }
    }
    summarise(sweep, console);
    return Status.SUCCESS;
  }

  private static void draw(int done, int total, Console console) {
    if (console.interactive()) {
      int filled = total == 0 ? BAR_WIDTH : BAR_WIDTH * done / total;
      String bar = "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled);
      console.err().append("\r[" + bar + "] " + done + "/" + total).flush();
    }
  }

  private void summarise(Sweep sweep, Console console) {
    console.result(
        "%s of %s runs are finished, %s of them just now: %s ok, %s infeasible, %s failed."
            .formatted(
                sweep.rows().size(),
                sweep.total(),
                sweep.added(),
                sweep.count(Row.Status.OK),
                sweep.count(Row.Status.INFEASIBLE),
                sweep.count(Row.Status.FAILED)));
    sweep.rows().stream()
        .filter(row -> row.status() == Row.Status.FAILED)
        .map(Row::message)
        .distinct()
        .limit(MOST_CAUSES)
        .forEach(cause -> console.result("  failed: " + Escapes.terminal(cause)));
    sweep.notes().forEach(note -> console.result(Escapes.terminal(note)));
    console.result("Table: " + Escapes.terminal(folder.resolve(Sweep.TABLE).toString()));
    console.result(
        "Markdown and LaTeX: " + Escapes.terminal(folder.resolve(Sweep.TABLES).toString()));
    console.result("Charts: " + Escapes.terminal(folder.resolve(Sweep.CHARTS).toString()));
  }
}
