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
import dev.settle.lattice.Lattice;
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
  static final int SPARE_CHAINS = 3;

  static final int CHAINS_SHOWN = 12;
  static final String UNREACHABLE = "no run reaches it";
  private static final int STEPS_AT_EACH_END = 6;

  /** A value's fact when its function is reached through {@code calls}, innermost last. */
  public record Context(List<Op> calls, String fact) {}

  /** Explains a value's fact in one column of a table. */
  public static <T> Explanation of(FactTable table, Analysis<T> analysis, Value value) {
    Solution solution = table.solution();
    List<Chain<T>> all = solution.why(analysis, value);
    List<T> origins = all.stream().map(chain -> chain.origin().fact()).toList();
    List<List<Step<String>>> chains = new ArrayList<>();
    for (Chain<T> chain : all.subList(0, countListed(analysis.lattice(), origins))) {
      chains.add(print(table, analysis, chain));
    }
    return new Explanation(
        analysis.name(),
        table.functionOf(value),
        value,
        analysis.print(table.graph(), solution.get(analysis, value)),
        solution.isReachable(value),
        contexts(table, analysis, value),
        chains,
        all.size());
  }

  /** Returns a value's fact in each context, if it has several. */
  static <T> List<Context> contexts(FactTable table, Analysis<T> analysis, Value value) {
    Map<List<Op>, T> facts = table.solution().byContext(analysis, value);
    List<Context> contexts = new ArrayList<>();
    if (facts.size() > 1) {
      facts.forEach(
          (calls, fact) -> contexts.add(new Context(calls, analysis.print(table.graph(), fact))));
    }
    return contexts;
  }

  /** Returns how many of the origins with these facts get a chain. */
  static <T> int countListed(Lattice<T> lattice, List<T> origins) {
    T covered = lattice.bottom();
    int spare = 0;
    for (int i = 0; i < origins.size(); i++) {
      if (lattice.leq(origins.get(i), covered) && spare++ == SPARE_CHAINS) {
        return i;
      }
      covered = lattice.join(covered, origins.get(i));
    }
    return origins.size();
  }

  /** The import of a TensorFlow file wraps each body in an op whose results have no names. */
  static boolean isShown(Step<?> step) {
    return step.value().name().isPresent();
  }

  private static <T> List<Step<String>> print(
      FactTable table, Analysis<T> analysis, Chain<T> chain) {
    List<Step<String>> steps = new ArrayList<>();
    for (Step<T> step : chain.steps()) {
      if (isShown(step) || steps.isEmpty()) {
        steps.add(new Step<>(step.op(), step.value(), analysis.print(table.graph(), step.fact())));
      }
    }
    return steps;
  }

  /** Returns the explanation as a few lines for a person. They are safe on a terminal. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    lines.add(analysis + " of " + value + " in @" + function + ": " + Summary.brief(fact));
    remarks().forEach(remark -> lines.add("  " + remark));
    shownChains().forEach(chain -> addChain(chain, lines));
    int shown = shownChains().size();
    if (origins > shown) {
      lines.add("  and " + (origins - shown) + " more origins");
    }
    lines.replaceAll(Escapes::terminal);
    return lines;
  }

  List<List<Step<String>>> shownChains() {
    return chains.subList(0, Math.min(chains.size(), CHAINS_SHOWN));
  }

  /** Returns the lines that come before the chains. */
  List<String> remarks() {
    List<String> remarks = new ArrayList<>(describe(contexts));
    if (origins == 0) {
      remarks.add(withoutOrigin(analysis, isReachable));
    }
    return remarks;
  }

  static List<String> describe(List<Context> contexts) {
    return contexts.stream().limit(CHAINS_SHOWN).map(Explanation::describe).toList();
  }

  private static String describe(Context context) {
    String calls =
        context.calls().stream().map(Op::toString).collect(Collectors.joining(", then "));
    return "called from "
        + (calls.isEmpty() ? "outside" : calls)
        + ": "
        + Summary.brief(context.fact());
  }

  static String withoutOrigin(String analysis, boolean isReachable) {
    if (!isReachable) {
      return UNREACHABLE;
    }
    if (analysis.equals(Deadness.NAME)) {
      return "no switch, receive or loop can make it dead";
    }
    return analysis.equals(Liveness.ANALYSIS.name())
        ? "it reaches no result, effect or branch"
        : "nothing gives it a fact";
  }

  private static void addChain(List<Step<String>> chain, List<String> lines) {
    lines.add("  " + heading(chain.get(0).fact()));
    addSteps(chain, step -> describe(step.op(), step.value()), lines);
  }

  /** Returns the line above a chain whose origin has the given fact. */
  static String heading(String fact) {
    return Summary.brief(fact) + " comes from";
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

  /** Words the step in which an op gives a value its fact. */
  static String describe(Op op, Value value) {
    boolean isOwnResult =
        op.resultCount() == 1 && value.owner() == op && value instanceof Value.Result;
    return isOwnResult ? locate(op) : value + ", by " + locate(op);
  }

  /** An op with no position, as in a binary file, can be found only by its function. */
  static String locate(Op op) {
    boolean hasPosition = op.location().position().isPresent();
    Optional<Func> function = hasPosition ? Optional.empty() : Func.enclosing(op);
    return op + function.map(enclosing -> " in " + enclosing).orElse("");
  }
}
