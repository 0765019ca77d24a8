package dev.settle.cli;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.OpAnalysis;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.facts.Columns;
import dev.settle.facts.Explanation;
import dev.settle.facts.FactTable;
import dev.settle.facts.FactsJson;
import dev.settle.facts.FactsTsv;
import dev.settle.facts.MemoryAnalysis;
import dev.settle.facts.MemoryTable;
import dev.settle.facts.NodeAnalysis;
import dev.settle.facts.NodeTable;
import dev.settle.facts.Overview;
import dev.settle.facts.Summary;
import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.mlir.MlirPart;
import dev.settle.io.Escapes;
import dev.settle.jit.deadness.Deadness;
import dev.settle.planning.sweep.Row.Status;
import dev.settle.report.GraphExport;
import dev.settle.tensorflow.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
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
      "  settle analyze examples/towers.mlir --context 1 --why out0"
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
      description = "MLIR text, or a TensorFlow GraphDef, MetaGraphDef or SavedModel.")
  private Path file = Path.of("");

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
      description = "Show the ops that lead to a value's fact. @FUNCTION:VALUE picks a function.")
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

  private List<MemoryAnalysis> memoryAnalyses = List.of();
  private List<NodeAnalysis> nodeAnalyses = List.of();

  /** Whether some part of the input has had the value that {@code --why} names. */
  private boolean explained;

  private Solver solver = new Solver();

  @Override
  public List<Format> formats() {
    return Format.FOR_GRAPHS;
  }

  @Override
  public Status run(Console console) {
    if (why != null) {
      format.requireRoomForReasons();
    }
    nodeAnalyses = NodeOutput.chosen(names, format);
    memoryAnalyses = MemoryOutput.chosen(names, format);
    boolean isAboutValues = memoryAnalyses.isEmpty() && nodeAnalyses.isEmpty();
    List<String> analyses = isAboutValues ? chosenNames() : List.of();
    solver = solver();
    List<Supplier<Program>> parts = stats.reading(() -> input.parts(file));
    Status status = ProgramInput.forEach(parts, stats, console, new Parts(analyses, console));
    if (why != null && !explained) {
      String row = nodeAnalyses.isEmpty() ? "value" : "node";
      throw new InputException(
          file, "has no " + row + " '" + why + "'; --format tsv lists them all");
    }
    stats.print(console);
    return status;
  }

  /** JSON has one line for each part. In the other formats a separator stands between two parts. */
  private final class Parts implements ProgramInput.PartHandler {
    private final List<String> analyses;
    private final Console console;

    Parts(List<String> analyses, Console console) {
      this.analyses = analyses;
      this.console = console;
    }

    @Override
    public void start(int number) {
      if (number > 1 && format != Format.JSON) {
        console.result(MlirPart.SEPARATOR);
      }
    }

    @Override
    public Status handle(Program program, int number) {
      if (!nodeAnalyses.isEmpty()) {
        analyzeNodes(program, console);
      } else if (memoryAnalyses.isEmpty()) {
        analyze(program, analyses, console);
      } else {
        analyzeMemory(program, console);
      }
      return Status.SUCCESS;
    }

    @Override
    public void skip() {
      if (format == Format.JSON) {
        console.result("null");
      }
    }
  }

  private void analyze(Program program, List<String> chosen, Console console) {
    boolean isOverview =
        names.isEmpty() && format == Format.TEXT && !Overview.namesDevice(program.graph());
    Columns columns = stats.solving(() -> Columns.of(chosen, program.graph(), solver));
    List<Analysis<?>> analyses = isOverview ? Overview.ANALYSES : columns.analyses();
    Solution solution =
        stats.solving(() -> solver.solve(program.graph(), analyses.toArray(Analysis<?>[]::new)));
    FactTable table = new FactTable(solution, analyses, program.model().isPresent());
    if (why != null) {
      printReasons(why, table, columns, isOverview, console);
    } else if (isOverview) {
      printOverview(program, table, console);
    } else {
      printFacts(program, table, console);
    }
    nameUnknownOps(solution, console);
    nameUnmatchedAnalyses(solution, analyses, console);
    stats.add("visits", solution.visits());
  }

  private void analyzeMemory(Program program, Console console) {
    OpAnalysis<?>[] needed =
        memoryAnalyses.stream().flatMap(it -> it.needs().stream()).toArray(OpAnalysis<?>[]::new);
    Solution solution = stats.solving(() -> solver.solve(program.graph(), needed));
    FactTable values = new FactTable(solution, List.of(), program.model().isPresent());
    MemoryTable table = new MemoryTable(solution, memoryAnalyses);
    if (why == null) {
      MemoryOutput.printFacts(table, heading(program, values), format, console);
    } else {
      List<Op> ops = values.find(why).stream().map(Value::owner).distinct().toList();
      explained |= !ops.isEmpty();
      if (!ops.isEmpty() || input.isSplit()) {
        MemoryOutput.printReasons(table, ops, format, console);
      }
    }
    nameUnknownOps(solution, console);
    if (context.equals(ALL_CONTEXTS)) {
      console.message(
          "note: the analyses of memory join each function's callers; give --context N");
    }
    stats.add("visits", solution.visits());
  }

  private void analyzeNodes(Program program, Console console) {
    NodeTable table = stats.solving(() -> new NodeTable(program, nodeAnalyses));
    if (why == null) {
      NodeOutput.printFacts(table, Escapes.terminal(file.toString()), format, console);
      return;
    }
    List<Op> nodes = table.find(why);
    explained |= !nodes.isEmpty();
    if (!nodes.isEmpty() || input.isSplit()) {
      NodeOutput.printReasons(table, nodes, format, console);
    }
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

  private void nameUnmatchedAnalyses(
      Solution solution, List<? extends OpAnalysis<?>> analyses, Console console) {
    List<String> unmatched =
        analyses.stream()
            .filter(one -> !solution.matchesCalls(one))
            .map(OpAnalysis::name)
            .filter(name -> !name.equals(Deadness.NAME))
            .toList();
    if (context.equals(ALL_CONTEXTS) && !unmatched.isEmpty()) {
      console.message(
          "note: these analyses do not distribute, so they join the callers of each function, as with --context 0: "
              + String.join(", ", unmatched));
    }
  }

  private static void nameUnknownOps(Solution solution, Console console) {
    if (!solution.opsOfUnknownFlow().isEmpty()) {
      console.message(
          "note: the flow of these ops is unknown, so whatever enters one may come out anywhere: "
              + Escapes.terminal(String.join(", ", solution.opsOfUnknownFlow())));
    }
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

  private void printFacts(Program program, FactTable table, Console console) {
    switch (format) {
      case TSV -> FactsTsv.write(table, console.out());
      case JSON -> FactsJson.write(table, table.values(), List.of(), console.out());
      case DOT -> GraphExport.of(program, table).writeDot(console.out());
      case GRAPHML -> GraphExport.of(program, table).writeGraphMl(console.out());
      default -> {
        console.result(heading(program, table));
        Summary.of(table).forEach(console::result);
        console.result("");
        console.result("Add --why VALUE for the reason, or --format tsv for every value.");
      }
    }
  }

  private void printOverview(Program program, FactTable table, Console console) {
    console.result(heading(program, table) + ", no device");
    Overview.of(table).forEach(console::result);
    console.result("");
    console.result("Add --why VALUE for the reason.");
    console.result("For every value, add --analysis constants,ranges,liveness --format tsv.");
  }

  private String heading(Program program, FactTable table) {
    String size = program.size() + " ops, " + table.values().size() + " values";
    return Escapes.terminal(file.toString()) + ": " + size;
  }

  private void printReasons(
      String name, FactTable table, Columns columns, boolean isOverview, Console console) {
    List<Value> values = table.find(name);
    explained |= !values.isEmpty();
    if (values.isEmpty() && !input.isSplit()) {
      return;
    }
    List<Explanation> explanations = new ArrayList<>();
    for (Value value : values) {
      List<Analysis<?>> asked =
          isOverview ? Overview.telling(table.solution(), value) : table.analyses();
      asked.forEach(each -> explanations.add(columns.explain(table, each, value)));
    }
    switch (format) {
      case TSV -> explanations.forEach(each -> FactsTsv.write(each, console.out()));
      case JSON -> FactsJson.write(table, values, explanations, console.out());
      default -> explanations.forEach(each -> each.lines().forEach(console::result));
    }
  }
}
