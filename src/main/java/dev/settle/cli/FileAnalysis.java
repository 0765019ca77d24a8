package dev.settle.cli;

import dev.settle.cli.Subcommand.Status;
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
import dev.settle.graph.concurrent.SideTask;
import dev.settle.graph.mlir.MlirPart;
import dev.settle.io.Escapes;
import dev.settle.report.GraphExport;
import dev.settle.tensorflow.Program;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The work of {@code analyze} on one file. */
final class FileAnalysis implements ProgramInput.PartHandler {
  /**
   * What the options ask of every file. Only one of the three lists has analyses.
   *
   * @param isDefault whether the user named no analysis
   * @param allContexts whether the user asked for calls to be matched at any depth
   */
  record Request(
      List<String> valueAnalyses,
      List<MemoryAnalysis> memoryAnalyses,
      List<NodeAnalysis> nodeAnalyses,
      boolean isDefault,
      Solver solver,
      boolean allContexts,
      @Nullable String why,
      Format format,
      ProgramInput input,
      Stats stats) {}

  private final Request request;
  private final @Nullable String why;
  private final Format format;
  private final ProgramInput input;
  private final Stats stats;
  private final Path file;
  private final Console console;

  /** The file's place among several, counted from 1. */
  private final OptionalInt fileNumber;

  /** Whether some part of the file has had the value that {@code --why} names. */
  private boolean explained;

  FileAnalysis(Request request, Path file, OptionalInt fileNumber, Console console) {
    this.request = request;
    this.file = file;
    this.fileNumber = fileNumber;
    this.console = console;
    why = request.why();
    format = request.format();
    input = request.input();
    stats = request.stats();
  }

  Status run() {
    List<Supplier<Program>> parts = stats.reading(() -> input.parts(file));
    Status status = ProgramInput.forEach(parts, stats, console, this);
    if (why != null && !explained) {
      String row = request.nodeAnalyses().isEmpty() ? "value" : "node";
      throw new InputException(
          file, "has no " + row + " '" + why + "'; --format tsv lists them all");
    }
    return status;
  }

  /** JSON has one line for each part. In the other formats a separator stands between two parts. */
  @Override
  public void start(int number) {
    if (number > 1 && format != Format.JSON) {
      console.result(MlirPart.SEPARATOR);
    }
  }

  @Override
  public Status handle(Program program, int number) {
    if (!request.nodeAnalyses().isEmpty()) {
      analyzeNodes(program);
    } else if (request.memoryAnalyses().isEmpty()) {
      analyze(program);
    } else {
      analyzeMemory(program);
    }
    return Status.SUCCESS;
  }

  @Override
  public void skip() {
    if (format == Format.JSON) {
      console.result("null");
    }
  }

  private void analyze(Program program) {
    boolean isOverview =
        request.isDefault() && format == Format.TEXT && !Overview.namesDevice(program.graph());
    Columns columns =
        stats.solving(() -> Columns.of(request.valueAnalyses(), program.graph(), request.solver()));
    List<Analysis<?>> analyses = isOverview ? Overview.ANALYSES : columns.analyses();
    SideTask<List<Value>> values =
        SideTask.start(program.graph().valueIdBound(), program.graph()::values);
    Solution solution =
        stats.solving(
            () -> request.solver().solve(program.graph(), analyses.toArray(Analysis<?>[]::new)));
    FactTable table = new FactTable(solution, analyses, values.join(), program.model().isPresent());
    if (why != null) {
      printReasons(why, table, columns, isOverview);
    } else if (isOverview) {
      printOverview(program, table);
    } else {
      printFacts(program, table);
    }
    SolverNotes.of(table, request.allContexts(), false).forEach(this::note);
    stats.add("visits", solution.visits());
  }

  private void analyzeMemory(Program program) {
    OpAnalysis<?>[] needed =
        request.memoryAnalyses().stream()
            .flatMap(it -> it.needs().stream())
            .toArray(OpAnalysis<?>[]::new);
    Solution solution = stats.solving(() -> request.solver().solve(program.graph(), needed));
    FactTable values = new FactTable(solution, List.of(), program.model().isPresent());
    MemoryTable table = new MemoryTable(solution, request.memoryAnalyses());
    if (why == null) {
      MemoryOutput.printFacts(table, heading(program, values), format, console);
    } else {
      List<Op> ops = values.find(why).stream().map(Value::owner).distinct().toList();
      explained |= !ops.isEmpty();
      if (!ops.isEmpty() || input.isSplit()) {
        MemoryOutput.printReasons(table, ops, format, console);
      }
    }
    SolverNotes.of(values, request.allContexts(), true).forEach(this::note);
    stats.add("visits", solution.visits());
  }

  private void analyzeNodes(Program program) {
    NodeTable table = stats.solving(() -> new NodeTable(program, request.nodeAnalyses()));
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

  private void note(String text) {
    String where = fileNumber.isPresent() ? Escapes.terminal(file.toString()) + ": " : "";
    console.message(where + "note: " + text);
  }

  private void printFacts(Program program, FactTable table) {
    switch (format) {
      case TSV -> FactsTsv.write(table, console.out());
      case JSON -> FactsJson.write(table, table.values(), List.of(), console.out());
      case DOT -> export(program, table).writeDot(console.out());
      case GRAPHML -> export(program, table).writeGraphMl(console.out());
      default -> {
        console.result(heading(program, table));
        Summary.of(table).forEach(console::result);
        console.result("");
        console.result("Add --why VALUE for the reason, or --format tsv for every value.");
      }
    }
  }

  private GraphExport export(Program program, FactTable table) {
    GraphExport export = GraphExport.of(program, table);
    return fileNumber.isPresent() ? export.inFile(file.toString(), fileNumber.getAsInt()) : export;
  }

  private void printOverview(Program program, FactTable table) {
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

  private void printReasons(String name, FactTable table, Columns columns, boolean isOverview) {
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
