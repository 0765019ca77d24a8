package dev.settle.cli;

import dev.settle.cli.options.AnalysisOptions;
import dev.settle.cli.options.ClusterOptions;
import dev.settle.cli.options.JitSettings;
import dev.settle.cli.options.ShardingFlags;
import dev.settle.dataflow.Solver;
import dev.settle.facts.MemoryAnalysis;
import dev.settle.facts.Survey;
import dev.settle.graph.InputException;
import dev.settle.io.Escapes;
import dev.settle.io.OutputFiles;
import dev.settle.jit.JitOptions;
import dev.settle.placer.Cluster;
import dev.settle.placer.PlacerOptions;
import dev.settle.placer.check.Check;
import dev.settle.report.Report;
import dev.settle.sharding.ShardingPrediction;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Program;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code report} command. */
@Command(
    name = "report",
    description = "Draw the graph, its devices and its findings in one HTML file.",
    footer = {
      "",
      "With --devices it shows where TensorFlow places a model, and what check finds.",
      "That page can be coloured by XLA's clusters too, and starts so with --jit.",
      "A sharded JAX program is drawn by sharding, with its collectives on the edges.",
      "Of any other input, or with --analysis, it shows the facts and reasons of analyze.",
      "",
      "Examples:",
      "  settle report examples/towers.pb --devices cpu=1,gpu=2 --soft -o towers.html",
      "  settle report examples/towers.mlir -o towers.html",
      "  settle report examples/counter.mlir --analysis ranges,liveness -o counter.html",
      "  settle report examples/mlp.mlir -o mlp.html"
    })
final class ReportCommand implements Subcommand {
  @Parameters(
      paramLabel = "FILE",
      description = "MLIR text, or a TensorFlow GraphDef, MetaGraphDef or SavedModel.")
  private Path file = Path.of("");

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      required = true,
      description = "The HTML file to write.")
  private Path output = Path.of("");

  @Mixin private AnalysisOptions analyses = new AnalysisOptions();

  @Mixin private ClusterOptions clusterOptions = new ClusterOptions();

  @Mixin private JitSettings jit = new JitSettings();

  @Mixin private ShardingFlags sharding = new ShardingFlags();

  @Mixin private ProgramInput input = new ProgramInput();

  @Mixin private Stats stats = new Stats();

  @Override
  public Status run(Console console) {
    OutputFiles.requireApart(output, file);
    clusterOptions.requireApart(output);
    Status status = Status.SUCCESS;
    if (clusterOptions.areGiven() || jit.areGiven()) {
      if (sharding.isGiven()) {
        throw new InputException(
            "--set, --mesh and --shardy-only",
            "are for a JAX program, and cannot go with the options that place a TensorFlow model");
      }
      if (analyses.areGiven()) {
        throw new InputException(
            "--analysis and --context",
            "show the program as it is written, but --devices draws it as TensorFlow places it, call by call; write a page for each");
      }
      write(drawPlaced(), output, console);
    } else {
      status = drawAsWritten(console);
    }
    stats.print(console);
    return status;
  }

  private Status drawAsWritten(Console console) {
    if (analyses.areGiven() && sharding.isGiven()) {
      throw new InputException(
          "--analysis and --context",
          "show facts in place of shardings, and cannot go with --set, --mesh or --shardy-only");
    }
    Solver solver = analyses.solver();
    List<String> names = analyses.names();
    List<Supplier<Program>> parts = stats.reading(() -> input.parts(file));
    return ProgramInput.forEach(
        parts,
        stats,
        console,
        (program, number) -> {
          Path page = parts.size() == 1 ? output : pageOfPart(number);
          OutputFiles.requireApart(page, file);
          Supplier<Report> draw =
              () ->
                  drawSharded(program, console)
                      .orElseGet(() -> drawFacts(Survey.named(program, solver, names), console));
          write(stats.solving(draw), page, console);
          return Status.SUCCESS;
        });
  }

  /**
   * A program whose shardings cannot be predicted still has a picture, unless they were asked for.
   */
  private Optional<Report> drawSharded(Program program, Console console) {
    if (sharding.isGiven()) {
      return Optional.of(Report.of(ShardingPrediction.of(program.graph(), sharding.options())));
    }
    try {
      if (!analyses.areGiven() && ShardingPrediction.isSharded(program.graph())) {
        return Optional.of(Report.of(ShardingPrediction.of(program.graph())));
      }
    } catch (InputException unpredictable) {
      String cause = String.valueOf(unpredictable.getMessage());
      console.message("note: the page has no shardings: " + Escapes.terminal(cause));
    }
    return Optional.empty();
  }

  private Report drawFacts(Survey survey, Console console) {
    boolean hasMemory =
        analyses.names().stream().anyMatch(name -> MemoryAnalysis.named(name).isPresent());
    SolverNotes.of(survey.table(), analyses.wantsAllContexts(), hasMemory)
        .forEach(note -> console.message("note: " + note));
    return Report.of(survey);
  }

  /** Returns {@code out-2.html} for the second part, if the output is {@code out.html}. */
  private Path pageOfPart(int number) {
    String name = String.valueOf(output.getFileName());
    return output.resolveSibling(name.replaceFirst("(\\.[^.]*)?$", "-" + number + "$0"));
  }

  private void write(Report report, Path page, Console console) {
    OutputFiles.write(page, Model.originalsOf(file), out -> report.write(title(), out));
    console.message("Wrote " + Escapes.terminal(page.toString()) + "; open it in a browser.");
  }

  private Report drawPlaced() {
    JitOptions jitOptions = jit.options();
    Cluster cluster = clusterOptions.cluster();
    PlacerOptions options = clusterOptions.placerOptions(cluster);
    Model model = stats.reading(() -> input.models().readLeniently(file));
    stats.count("ops", model.nodeCount());
    Check check = stats.solving(() -> Check.run(model, cluster, options));
    return stats.solving(() -> jit.areGiven() ? Report.of(check, jitOptions) : Report.of(check));
  }

  /** Only the file's own name, since a page gets passed on and its author's folders are private. */
  private String title() {
    return String.valueOf(file.toAbsolutePath().normalize().getFileName());
  }
}
