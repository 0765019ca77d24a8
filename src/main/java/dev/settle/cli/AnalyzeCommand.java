package dev.settle.cli;

import dev.settle.dataflow.Solver;
import dev.settle.facts.Columns;
import dev.settle.facts.MemoryAnalysis;
import dev.settle.facts.NodeAnalysis;
import dev.settle.graph.InputException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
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
  private static final String ALL_CONTEXTS = "all";
  private static final List<String> DEFAULT_NAMES = List.of("location", "demand");

  /** The names that the help lists. */
  static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return allNames().iterator();
    }
  }

  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "MLIR text, or a TensorFlow GraphDef, MetaGraphDef or SavedModel.")
  private List<Path> files = List.of();

  @Option(
      names = "--analysis",
      paramLabel = "NAME",
      split = ",",
      completionCandidates = Names.class,
      description =
          "One or more of: ${COMPLETION-CANDIDATES}. The default is location,demand. For a program that names no device, text shows constants,ranges,liveness.")
  private List<String> names = List.of();

  @Option(
      names = "--why",
      paramLabel = "VALUE",
      description =
          "Show the ops that lead to a value's fact. @FUNCTION:VALUE picks a function. Takes one file.")
  private @Nullable String why;

  @Option(
      names = "--context",
      paramLabel = "N",
      description =
          "Keep the callers of a function apart, to a depth of N calls (default 0). 'all' is any depth, for the analyses of devices and resources.")
  private String context = "0";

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
    List<NodeAnalysis> ofNodes = NodeOutput.chosen(names, format);
    List<MemoryAnalysis> ofMemory = MemoryOutput.chosen(names, format);
    List<String> ofValues = ofMemory.isEmpty() && ofNodes.isEmpty() ? chosenNames() : List.of();
    return new FileAnalysis.Request(
        ofValues,
        ofMemory,
        ofNodes,
        names.isEmpty(),
        solver(),
        context.equals(ALL_CONTEXTS),
        why,
        format,
        input,
        stats);
  }

  private Solver solver() {
    if (context.equals(ALL_CONTEXTS)) {
      return new Solver().withAllContexts();
    }
    int depth;
    try {
      depth = Integer.parseInt(context);
    } catch (NumberFormatException notANumber) {
      throw new InputException(
          "--context", "must be a number of calls or 'all', not '" + context + "'");
    }
    if (depth < 0) {
      throw new InputException("--context", "cannot be negative");
    }
    return new Solver().withContext(depth);
  }

  private List<String> chosenNames() {
    Set<String> chosen = new LinkedHashSet<>();
    for (String name : names.isEmpty() ? DEFAULT_NAMES : names) {
      if (!Columns.names().contains(name.strip())) {
        throw unknownAnalysis(name);
      }
      chosen.add(name.strip());
    }
    return List.copyOf(chosen);
  }

  static List<String> allNames() {
    Stream<String> ofOps =
        Stream.<Object>concat(Stream.of(MemoryAnalysis.values()), Stream.of(NodeAnalysis.values()))
            .map(Object::toString);
    return Stream.concat(Columns.names().stream(), ofOps).toList();
  }

  static InputException unknownAnalysis(String name) {
    String known = String.join(", ", allNames());
    return new InputException("--analysis", "there is no '" + name + "'; choose from " + known);
  }
}
