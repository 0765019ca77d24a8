package dev.settle.cli;

import dev.settle.cli.options.AnalysisOptions;
import dev.settle.facts.Columns;
import dev.settle.facts.MemoryAnalysis;
import dev.settle.facts.NodeAnalysis;
import dev.settle.graph.InputException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code analyze} command. */
@Command(
    name = "analyze",
    description = "Run dataflow analyses: of devices, constants, ranges and dead code.",
    footer = {
      "",
      "Examples:",
      "  settle analyze examples/counter.mlir",
      "  settle analyze examples/towers.pb",
      "  settle analyze examples/towers.mlir --context 1 --why out0",
      "  settle analyze examples/counter.mlir examples/towers.mlir --format tsv"
    })
final class AnalyzeCommand implements Subcommand {
  private static final List<String> DEFAULT_NAMES = List.of("location", "demand");

  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "MLIR text, or a TensorFlow GraphDef, MetaGraphDef or SavedModel.")
  private List<Path> files = List.of();

  @Mixin private AnalysisOptions analyses = new AnalysisOptions();

  @Option(
      names = "--why",
      paramLabel = "VALUE",
      description =
          "Show the ops that lead to a value's fact. @FUNCTION:VALUE picks a function. Takes one file.")
  private @Nullable String why;

  @Option(names = "--format", paramLabel = "F", description = Format.HELP_FOR_GRAPHS)
  private Format format = Format.TEXT;

  @Mixin private ProgramInput input = new ProgramInput();

  @Mixin private Stats stats = new Stats();

  @Override
  public List<Format> formats() {
    return Format.FOR_GRAPHS;
  }

  @Override
  public Status run(Console console) {
    FileAnalysis.Request request = request();
    Status status =
        files.size() == 1
            ? new FileAnalysis(request, files.get(0), OptionalInt.empty(), console).run()
            : analyzeSeveral(request, console);
    stats.print(console);
    return status;
  }

  private Status analyzeSeveral(FileAnalysis.Request request, Console console) {
    if (why != null) {
      throw new InputException(
          "--why", "explains a value of one file, but " + files.size() + " were given");
    }
    input.readDialects();
    return SeveralFiles.run(
        files,
        (file, number, own) -> new FileAnalysis(request, file, OptionalInt.of(number), own).run(),
        format.joined(console.out(), input.isSplit()),
        console);
  }

  private FileAnalysis.Request request() {
    if (why != null) {
      format.requireRoomForReasons();
    }
    List<String> names = analyses.names();
    List<NodeAnalysis> ofNodes = NodeOutput.chosen(names, format);
    List<MemoryAnalysis> ofMemory = MemoryOutput.chosen(names, format);
    List<String> ofValues =
        names.isEmpty() ? DEFAULT_NAMES : names.stream().filter(Columns.names()::contains).toList();
    return new FileAnalysis.Request(
        ofValues,
        ofMemory,
        ofNodes,
        names.isEmpty(),
        analyses.solver(),
        analyses.wantsAllContexts(),
        why,
        format,
        input,
        stats);
  }
}
