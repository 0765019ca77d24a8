package dev.settle.facts;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.analyses.Constants;
import dev.settle.graph.Attribute;
import dev.settle.graph.Block;
import dev.settle.graph.Func;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The values that a file names, each with its fact in some analyses. */
public final class FactTable {
  /** What stands for an empty fact, a dead value, or the function of a value outside any. */
  public static final String NONE = "-";

  private final Solution solution;
  private final List<Analysis<?>> analyses;
  private final List<Value> values;
  private final Map<Block, String> functionNames = new HashMap<>();

  /**
   * Makes the table of a solution.
   *
   * @param isTensorFlow whether the graph came from a TensorFlow file, in which the wrapping that
   *     the import adds is no value, nor is a control edge unless a forward analysis follows those
   */
  public FactTable(Solution solution, List<Analysis<?>> analyses, boolean isTensorFlow) {
    this(solution, analyses, solution.graph().values(), isTensorFlow);
  }

  /** Makes the table, and takes over {@code values}, a list that {@link OpGraph#values} gave. */
  public FactTable(
      Solution solution, List<Analysis<?>> analyses, List<Value> values, boolean isTensorFlow) {
    this.solution = solution;
    this.analyses = List.copyOf(analyses);
    this.values = values;
    if (isTensorFlow) {
      boolean showsControl = analyses.stream().anyMatch(FactTable::tellsOfControl);
      values.removeIf(
          value -> (value.type().isControl() && !showsControl) || value.name().isEmpty());
    }
  }

  /** A fact that goes forward along control edges is about nodes, even those with no output. */
  private static boolean tellsOfControl(Analysis<?> analysis) {
    return analysis.followsControlEdges() && analysis.direction() == Direction.FORWARD;
  }

  /** Returns the solution that the facts come from. */
  public Solution solution() {
    return solution;
  }

  /** Returns the graph that was solved. */
  public OpGraph graph() {
    return solution.graph();
  }

  /** Returns the columns. */
  public List<Analysis<?>> analyses() {
    return analyses;
  }

  /** Returns the rows, in the order of the file. */
  public List<Value> values() {
    return Collections.unmodifiableList(values);
  }

  /** Returns the name of the function that defines {@code value}. */
  public String functionOf(Value value) {
    return functionNames.computeIfAbsent(value.block(), FactTable::functionOf);
  }

  private static String functionOf(Block block) {
    return Func.enclosing(block.owner()).map(Func::name).orElse(NONE);
  }

  /** Returns a function that gives each value's fact as text, printing each distinct fact once. */
  public <T> Function<Value, String> column(Analysis<T> analysis) {
    if (analysis.equals(Constants.ANALYSIS)) {
      return value -> Constants.of(solution, value).map(Attribute::toString).orElse(NONE);
    }
    Map<T, String> printed = new HashMap<>();
    return value -> {
      T fact = solution.get(analysis, value);
      return printed.computeIfAbsent(fact, key -> analysis.print(graph(), key));
    };
  }

  /**
   * Returns the values called {@code name}. The {@code %} and {@code #0} of an MLIR value and the
   * {@code :0} of a TensorFlow one may be left out, and {@code @function:} in front picks one
   * function.
   */
  public List<Value> find(String name) {
    return find(values, name);
  }

  static List<Value> find(List<Value> values, String name) {
    for (String firstResult : List.of("", ":0", "#0")) {
      String spelling = name + firstResult;
      List<Value> found = values.stream().filter(value -> isCalled(value, spelling)).toList();
      if (!found.isEmpty()) {
        return found;
      }
    }
    return List.of();
  }

  private static boolean isCalled(Value value, String name) {
    String own = value.toString();
    boolean isOnlyControl = own.startsWith("^") && value.owner().resultCount() == 1;
    return isCalled(value, own, name)
        || ((own.startsWith("%") || isOnlyControl) && isCalled(value, own.substring(1), name));
  }

  private static boolean isCalled(Value value, String own, String name) {
    return name.endsWith(own)
        && (name.equals(own) || name.equals("@" + functionOf(value.block()) + ":" + own));
  }
}
