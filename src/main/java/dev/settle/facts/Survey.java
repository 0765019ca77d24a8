package dev.settle.facts;

import static dev.settle.dataflow.analyses.DeviceAnalyses.DEMAND;
import static dev.settle.dataflow.analyses.DeviceAnalyses.LOCATION;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.DenseAnalysis;
import dev.settle.dataflow.OpAnalysis;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.dataflow.analyses.Liveness;
import dev.settle.dataflow.analyses.Ranges;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.tensorflow.Program;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * All that some analyses say of a program: every fact with its reasons, as {@code analyze} and its
 * {@code --why} give them one at a time.
 */
public final class Survey {
  /** The answers of one analysis. They are either about values or about ops. */
  public record Sheet(String analysis, Map<Value, Answer> ofValues, Map<Op, Answer> ofOps) {}

  private final Program program;
  private final FactTable table;
  private final List<Sheet> sheets = new ArrayList<>();
  private final Trail.Pool pool = new Trail.Pool();

  private Survey(Program program, Solver solver, Columns columns, List<OpAnalysis<?>> analyses) {
    this.program = program;
    // It decides no branch, so it changes no other fact.
    Set<OpAnalysis<?>> solved = new LinkedHashSet<>(analyses);
    solved.add(LOCATION);
    Solution solution = solver.solve(program.graph(), solved.toArray(OpAnalysis<?>[]::new));
    List<Analysis<?>> ofValues = new ArrayList<>();
    for (OpAnalysis<?> analysis : analyses) {
      if (analysis instanceof Analysis<?> sparse) {
        ofValues.add(sparse);
      }
    }
    this.table = new FactTable(solution, ofValues, program.model().isPresent());
    for (OpAnalysis<?> analysis : analyses) {
      if (analysis instanceof Analysis<?> sparse) {
        Map<Value, Answer> answers = ValueAnswers.of(table, columns, sparse, pool);
        sheets.add(new Sheet(analysis.name(), answers, Map.of()));
      } else if (analysis instanceof DenseAnalysis<?> dense) {
        addSheet(analysis.name(), opAnswers().before(solution, dense));
      }
    }
  }

  /**
   * Solves some analyses together. The fact of a dense one is that just before each op.
   *
   * @param analyses if there are none, {@code location} and {@code demand} or, if the program names
   *     no device, {@code ranges} and {@code liveness}
   * @throws IllegalArgumentException if two analyses have one name
   */
  public static Survey of(Program program, Solver solver, OpAnalysis<?>... analyses) {
    List<OpAnalysis<?>> chosen = analyses.length > 0 ? List.of(analyses) : defaults(program);
    if (chosen.stream().map(OpAnalysis::name).distinct().count() < chosen.size()) {
      throw new IllegalArgumentException("each analysis needs a name of its own: " + chosen);
    }
    return new Survey(program, solver, Columns.of(List.of(), program.graph(), solver), chosen);
  }

  /** Leaves out {@code constants}: a page gets passed on, and constants hold weights and text. */
  private static List<OpAnalysis<?>> defaults(Program program) {
    return Overview.namesDevice(program.graph())
        ? List.of(LOCATION, DEMAND)
        : List.of(Ranges.ANALYSIS, Liveness.ANALYSIS);
  }

  /**
   * Solves built-in analyses by the names that {@code analyze} has for them, or the default ones if
   * there are no names. Those of values, of memory and of nodes are solved apart, as they are
   * there.
   *
   * @throws IllegalArgumentException if no analysis has one of the names
   */
  public static Survey named(Program program, Solver solver, List<String> names) {
    if (names.isEmpty()) {
      return of(program, solver);
    }
    for (String name : names) {
      if (!names().contains(name)) {
        throw new IllegalArgumentException("there is no analysis '" + name + "' in " + names());
      }
    }
    List<String> distinct = names.stream().distinct().toList();
    List<String> ofValues = distinct.stream().filter(Columns.names()::contains).toList();
    Columns columns = Columns.of(ofValues, program.graph(), solver);
    Survey survey = new Survey(program, solver, columns, List.copyOf(columns.analyses()));
    for (String name : distinct) {
      MemoryAnalysis.named(name).ifPresent(analysis -> survey.addMemory(analysis, solver));
      NodeAnalysis.named(name).ifPresent(survey::addNodes);
    }
    survey.sheets.sort(Comparator.comparingInt(sheet -> distinct.indexOf(sheet.analysis())));
    return survey;
  }

  /** Returns the names of all built-in analyses. */
  public static List<String> names() {
    List<String> names = new ArrayList<>(Columns.names());
    List.of(MemoryAnalysis.values()).forEach(analysis -> names.add(analysis.toString()));
    List.of(NodeAnalysis.values()).forEach(analysis -> names.add(analysis.toString()));
    return List.copyOf(names);
  }

  private void addMemory(MemoryAnalysis analysis, Solver solver) {
    Solution solution =
        solver.solve(program.graph(), analysis.needs().toArray(OpAnalysis<?>[]::new));
    MemoryTable memory = new MemoryTable(solution, List.of(analysis));
    addSheet(
        analysis.toString(),
        switch (analysis) {
          case LAST_WRITE -> opAnswers().lastWrites(memory);
          case PEAK_MEMORY -> opAnswers().peakMemory(memory);
        });
  }

  private void addNodes(NodeAnalysis analysis) {
    NodeTable nodes = new NodeTable(program, List.of(analysis));
    addSheet(analysis.toString(), opAnswers().ofNodes(nodes, nodes.columns().get(0)));
  }

  private OpAnswers opAnswers() {
    return new OpAnswers(program.graph(), pool);
  }

  private void addSheet(String analysis, Map<Op, Answer> answers) {
    sheets.add(new Sheet(analysis, Map.of(), answers));
  }

  /** Returns the program that was solved. */
  public Program program() {
    return program;
  }

  /** Returns the values and their analyses. Its solution always has {@code location} too. */
  public FactTable table() {
    return table;
  }

  /** Returns the answers of each analysis, in the order in which they were asked for. */
  public List<Sheet> sheets() {
    return List.copyOf(sheets);
  }
}
