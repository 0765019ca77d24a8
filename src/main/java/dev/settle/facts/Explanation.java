package dev.settle.facts;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Chain;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Step;
import dev.settle.dataflow.analyses.Liveness;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.io.Escapes;
import dev.settle.jit.deadness.Deadness;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Why one value has its fact in one analysis, with every fact already printed.
 *
 * @param analysis the analysis's name
 * @param function the function that defines the value
 * @param value the value asked about
 * @param fact its fact
 * @param isReachable whether any run computes the value
 * @param contexts its fact for each string of calls, if the solver kept several apart
 * @param chains the steps from each of the first origins to the value
 * @param origins how many origins there are in all
 */
public record Explanation(
    String analysis,
    String function,
    Value value,
    String fact,
    boolean isReachable,
    List<Context> contexts,
    List<List<Step<String>>> chains,
    int origins) {

  /** The most chains that are given beyond those that account for the fact. */
  private static final int SPARE_CHAINS = 3;

  private static final int CHAINS_SHOWN = 12;
  private static final int STEPS_AT_EACH_END = 6;

  /** A value's fact when its function is reached through {@code calls}, innermost last. */
  public record Context(List<Op> calls, String fact) {}

  /** Explains a value's fact in one column of a table. */
  public static <T> Explanation of(FactTable table, Analysis<T> analysis, Value value) {
    Solution solution = table.solution();
    List<Context> contexts = new ArrayList<>();
    for (Map.Entry<List<Op>, T> entry : solution.byContext(analysis, value).entrySet()) {
      contexts.add(new Context(entry.getKey(), analysis.print(table.graph(), entry.getValue())));
    }
    List<Chain<T>> all = solution.why(analysis, value);
    List<List<Step<String>>> chains = new ArrayList<>();
    T covered = analysis.lattice().bottom();
    int spare = 0;
    for (Chain<T> chain : all) {
      if (analysis.lattice().leq(chain.origin().fact(), covered) && spare++ == SPARE_CHAINS) {
        break;
      }
      covered = analysis.lattice().join(covered, chain.origin().fact());
      chains.add(print(table, analysis, chain));
    }
    return new Explanation(
        analysis.name(),
        table.functionOf(value),
        value,
        analysis.print(table.graph(), solution.get(analysis, value)),
        solution.isReachable(value),
        contexts.size() > 1 ? contexts : List.of(),
        chains,
        all.size());
  }

  private static <T> List<Step<String>> print(
      FactTable table, Analysis<T> analysis, Chain<T> chain) {
    List<Step<String>> steps = new ArrayList<>();
    for (Step<T> step : chain.steps()) {
      // The import of a TensorFlow file wraps each body in an op whose results have no names.
      if (step.value().name().isPresent() || steps.isEmpty()) {
        steps.add(new Step<>(step.op(), step.value(), analysis.print(table.graph(), step.fact())));
      }
    }
    return steps;
  }

  /** Returns the explanation as a few lines for a person. They are safe on a terminal. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    lines.add(analysis + " of " + value + " in @" + function + ": " + Summary.brief(fact));
    for (Context context : contexts.subList(0, Math.min(contexts.size(), CHAINS_SHOWN))) {
      String calls =
          context.calls().stream().map(Op::toString).collect(Collectors.joining(", then "));
      lines.add(
          "  called from "
              + (calls.isEmpty() ? "outside" : calls)
              + ": "
              + Summary.brief(context.fact()));
    }
    if (origins == 0) {
      lines.add("  " + withoutOrigin());
    }
    int shown = Math.min(chains.size(), CHAINS_SHOWN);
    chains.subList(0, shown).forEach(chain -> addChain(chain, lines));
    if (origins > shown) {
      lines.add("  and " + (origins - shown) + " more origins");
    }
    lines.replaceAll(Escapes::terminal);
    return lines;
  }

  private String withoutOrigin() {
    if (!isReachable) {
      return "no run reaches it";
    }
    if (analysis.equals(Deadness.NAME)) {
      return "no switch, receive or loop can make it dead";
    }
    return analysis.equals(Liveness.ANALYSIS.name())
        ? "it reaches no result, effect or branch"
        : "nothing gives it a fact";
  }

  private static void addChain(List<Step<String>> chain, List<String> lines) {
    lines.add("  " + Summary.brief(chain.get(0).fact()) + " comes from");
    addSteps(chain, Explanation::describe, lines);
  }

  /** Adds a line for each step, but for the middle of a long chain. */
  static <S> void addSteps(List<S> chain, Function<S, String> describe, List<String> lines) {
    int skipped = chain.size() - 2 * STEPS_AT_EACH_END;
    for (int i = 0; i < chain.size(); i++) {
      if (i == STEPS_AT_EACH_END && skipped > 1) {
        lines.add("    ... " + skipped + " more steps");
        i += skipped;
      }
      lines.add("    " + (i == 0 ? "   " : "-> ") + describe.apply(chain.get(i)));
    }
  }

  private static String describe(Step<String> step) {
    boolean isOwnResult =
        step.op().resultCount() == 1
            && step.value().owner() == step.op()
            && step.value() instanceof Value.Result;
    return isOwnResult ? locate(step.op()) : step.value() + ", by " + locate(step.op());
  }

  /** An op with no position, as in a binary file, can be found only by its function. */
  static String locate(Op op) {
    boolean hasPosition = op.location().position().isPresent();
    Optional<Func> function = hasPosition ? Optional.empty() : Func.enclosing(op);
    return op + function.map(enclosing -> " in " + enclosing).orElse("");
  }
}
