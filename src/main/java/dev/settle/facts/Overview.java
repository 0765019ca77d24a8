package dev.settle.facts;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.analyses.Constants;
import dev.settle.dataflow.analyses.Liveness;
import dev.settle.dataflow.analyses.Ranges;
import dev.settle.graph.Attribute;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import dev.settle.io.Escapes;
import dev.settle.lattice.Interval;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A few lines that tell a person what is constant, bounded, unused or unreachable in a program,
 * with the first examples of each.
 */
public final class Overview {
  /** The analyses that an overview needs, solved together. */
  public static final List<Analysis<?>> ANALYSES =
      List.of(Constants.ANALYSIS, Ranges.ANALYSIS, Liveness.ANALYSIS);

  private static final int EXAMPLES = 5;
  private static final int WIDEST_COLUMN = 40;

  /** What was found, and where. */
  private record Example(String finding, String place) {}

  private final Solution solution;
  private final List<String> lines = new ArrayList<>();

  private Overview(Solution solution) {
    this.solution = solution;
  }

  /** Returns whether an op, or a function's argument or result, is given a device. */
  public static boolean namesDevice(OpGraph graph) {
    return !graph.placedOps().isEmpty()
        || graph.ops().stream().flatMap(op -> Func.of(op).stream()).anyMatch(Overview::namesDevice);
  }

  private static boolean namesDevice(Func function) {
    return function.hasBody()
        && (function.arguments().stream().anyMatch(argument -> !argument.devices().isEmpty())
            || function.returns().stream()
                .flatMap(exit -> exit.inputs().stream())
                .anyMatch(result -> !result.devices().isEmpty()));
  }

  /**
   * Returns the overview of a table of the {@link #ANALYSES}, as lines that are safe on a terminal.
   */
  public static List<String> of(FactTable table) {
    Overview overview = new Overview(table.solution());
    List<Value> computed =
        table.values().stream()
            .filter(value -> !value.type().isControl() && table.solution().isReachable(value))
            .toList();
    overview.addValues("Constant values, other than literals", computed, overview::constant);
    overview.addValues("Integers with a narrower range than their type", computed, overview::range);
    overview.addValues("Dead values, which nothing needs", computed, overview::dead);
    overview.addUnreachable();
    overview.lines.replaceAll(Escapes::terminal);
    return overview.lines;
  }

  /** Returns those of the {@link #ANALYSES} whose fact of a value is worth explaining. */
  public static List<Analysis<?>> telling(Solution solution, Value value) {
    boolean isBounded = new Overview(solution).range(value).isPresent();
    return List.of(isBounded ? Ranges.ANALYSIS : Constants.ANALYSIS, Liveness.ANALYSIS);
  }

  private Optional<String> constant(Value value) {
    Optional<Attribute> constant = solution.get(Constants.ANALYSIS, value).value();
    return constant
        .filter(known -> value.definingOp().filter(op -> op.has(Trait.CONSTANT)).isEmpty())
        .map(known -> value + " = " + Summary.brief(known.toString()));
  }

  private Optional<String> range(Value value) {
    Interval range = solution.get(Ranges.ANALYSIS, value);
    boolean isNews =
        !range.isEmpty()
            && !range.contains(Ranges.ofType(value.type()))
            && Constants.of(solution, value).isEmpty();
    return isNews ? Optional.of(value + " in " + range) : Optional.empty();
  }

  /** A loop has its counter, and a body its arguments, whether or not it uses them. */
  private Optional<String> dead(Value value) {
    boolean isImposed =
        value instanceof Value.Argument argument
            && argument.block().isEntry()
            && argument.function().isEmpty()
            && !value.hasUses();
    return isImposed || solution.get(Liveness.ANALYSIS, value)
        ? Optional.empty()
        : Optional.of(value.toString());
  }

  private void addValues(String title, List<Value> values, Function<Value, Optional<String>> find) {
    List<Example> examples = new ArrayList<>();
    int count = 0;
    for (Value value : values) {
      Optional<String> finding = find.apply(value);
      if (finding.isPresent() && count++ < EXAMPLES) {
        examples.add(new Example(finding.get(), place(value)));
      }
    }
    addSection(title, count, examples, count - examples.size());
  }

  private void addUnreachable() {
    List<Op> unreached = solution.graph().ops();
    unreached.removeIf(solution::isReachable);
    List<Op> starts = unreached.stream().filter(this::startsStretch).toList();
    List<Example> examples =
        starts.stream()
            .limit(EXAMPLES)
            .map(op -> new Example(stretch(op), "from " + place(op)))
            .toList();
    addSection(
        "Ops that no run reaches", unreached.size(), examples, starts.size() - examples.size());
  }

  private boolean startsStretch(Op op) {
    return op.previous().or(op::parent).map(solution::isReachable).orElse(true);
  }

  private static String stretch(Op first) {
    Op holder = first.block().owner();
    boolean isWholeBody =
        holder.has(Trait.FUNCTION) && first.block().isEntry() && first.previous().isEmpty();
    if (isWholeBody) {
      return "all of " + new Func(holder);
    }
    return "in " + Func.enclosing(first).map(Func::toString).orElse(holder.name());
  }

  private void addSection(String title, int count, List<Example> examples, int others) {
    lines.add("");
    lines.add(title + ": " + (count == 0 ? "none" : count));
    int width =
        examples.stream()
            .mapToInt(it -> it.finding().length())
            .filter(it -> it <= WIDEST_COLUMN)
            .max()
            .orElse(1);
    for (Example example : examples) {
      lines.add(("  %-" + width + "s  %s").formatted(example.finding(), example.place()));
    }
    if (others > 0) {
      lines.add("  and " + others + " more");
    }
  }

  private static String place(Value value) {
    return (value instanceof Value.Argument ? "argument of " : "") + place(value.owner());
  }

  /** An op of a binary file has no position, but it has a name. */
  private static String place(Op op) {
    return op.location().position().map(at -> op.name() + " at " + at).orElseGet(op::toString);
  }
}
