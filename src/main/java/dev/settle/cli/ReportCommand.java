package dev.settle.cli;

import dev.settle.io.Escapes;
import dev.settle.io.OutputFiles;
import dev.settle.report.Report;
import dev.settle.tensorflow.Program;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code report} command. */
@Command(
    name = "report",
    description = "Draw the graph, its devices and its findings in one HTML file.",
    footer = {"", "Examples:", "  settle report examples/towers.mlir -o towers.html"})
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

  @Mixin private Stats stats = new Stats();

  @Override
  public Status run(Console console) {
    OutputFiles.requireApart(output, file);
    Program program = stats.reading(() -> Program.read(file));
    Report report = stats.solving(() -> Report.of(program));
    OutputFiles.write(output, out -> report.write(title(), out));
    console.message("Wrote " + Escapes.terminal(output.toString()) + "; open it in a browser.");
    stats.count("ops", program.size());
    stats.print(console);
    return Status.SUCCESS;
  }

  /** Only the file's own name, since a page gets passed on and its author's folders are private. */
  private String title() {
    return String.valueOf(file.toAbsolutePath().normalize().getFileName());
  }
}
