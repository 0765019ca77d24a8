package dev.settle.facts;

import dev.settle.dataflow.DenseAnalysis;
import dev.settle.dataflow.PointStep;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.analyses.memory.Bytes;
import dev.settle.dataflow.analyses.memory.PeakMemory;
import dev.settle.facts.Answer.Chain;
import dev.settle.facts.Answer.Reasons;
import dev.settle.facts.Trail.Stop;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** The answers of one analysis whose rows are ops. */
final class OpAnswers {
  private static final int BANDS = 4;

  private final SearchBudget budget;
  private final Trail.Pool pool;
  private final Map<Op, Answer> answers = new HashMap<>();

  OpAnswers(OpGraph graph, Trail.Pool pool) {
    this.budget = new SearchBudget(graph);
    this.pool = pool;
  }

  Map<Op, Answer> lastWrites(MemoryTable table) {
    for (Op read : table.rows().stream().filter(table::isRead).toList()) {
      String fact = table.cell(MemoryAnalysis.LAST_WRITE, read);
      String kind = table.writers(read).size() > 1 ? "several writers" : "1 writer";
      Supplier<Reasons> search =
          () ->
              firstOf(
                  table.lastWrites().orElseThrow().why(read),
                  steps -> chain("from " + MemoryText.writer(steps.get(0)), steps));
      add(read, fact, fact.equals(FactTable.NONE) ? fact : kind, table.isReachable(read), search);
    }
    return answers;
  }

  /** The ops that need most are explained first, in case the budget does not last. */
  Map<Op, Answer> peakMemory(MemoryTable table) {
    PeakMemory memory = table.peakMemory().orElseThrow();
    Function<Op, Long> known = op -> table.bytes(op).map(Bytes::known).orElse(0L);
    List<Op> ops = new ArrayList<>(table.rows());
    ops.sort(Comparator.comparing(known).reversed());
    long peak = ops.isEmpty() ? 0 : known.apply(ops.get(0));
    for (Op op : ops) {
      String fact = table.cell(MemoryAnalysis.PEAK_MEMORY, op);
      String kind = table.bytes(op).map(bytes -> band(bytes, peak)).orElse(fact);
      Function<PeakMemory.Holding, Chain> nextUse =
          held -> holding(held, memory.nextUse(held.value(), op));
      add(op, fact, kind, table.isReachable(op), () -> firstOf(memory.heldAt(op), nextUse));
    }
    return answers;
  }

  private Chain holding(PeakMemory.Holding held, Optional<Op> nextUse) {
    String heading = MemoryTable.describe(held) + (nextUse.isPresent() ? ", used by" : "");
    return chain(heading, nextUse.stream().toList());
  }

  private static String band(Bytes bytes, long peak) {
    if (!bytes.isExact()) {
      return "unknown";
    }
    if (bytes.known() == 0) {
      return "0 bytes";
    }
    if (bytes.known() == peak) {
      return "the peak";
    }
    int band = Math.min((int) ((double) bytes.known() / peak * BANDS), BANDS - 1);
    return 100 * band / BANDS + "–" + 100 * (band + 1) / BANDS + "% of the peak";
  }

  Map<Op, Answer> ofNodes(NodeTable table, NodeColumn column) {
    for (Op op : table.rows()) {
      Reasons reasons =
          column.origins(op) == 0
              ? Reasons.only(column.withoutOrigin())
              : budget.spend(() -> reasonsOfNode(column, op));
      answers.put(
          op, new Answer(column.cell(op), column.brief(op), Optional.empty(), true, reasons));
    }
    return answers;
  }

  private Reasons reasonsOfNode(NodeColumn column, Op op) {
    List<Chain> chains =
        column.chains(op, NodeTable.CHAINS_GIVEN).stream()
            .map(found -> chain("from " + found.origin(), found.steps()))
            .toList();
    return new Reasons(List.of(), chains, column.origins(op) > chains.size());
  }

  /** Gives the fact just before each op. */
  <T> Map<Op, Answer> before(Solution solution, DenseAnalysis<T> analysis) {
    OpGraph graph = solution.graph();
    Function<List<PointStep<T>>, Chain> chainOf =
        steps ->
            chain(
                Explanation.heading(analysis.print(graph, steps.get(0).fact())),
                steps.stream().map(PointStep::op).toList());
    for (Op op : graph.ops().stream().filter(MemoryTable::isInFunction).toList()) {
      T fact = solution.before(analysis, op);
      String text = analysis.print(graph, fact);
      Supplier<Reasons> search = () -> firstOf(solution.whyBefore(analysis, op, fact), chainOf);
      add(op, text, text, solution.isReachable(op), search);
    }
    return answers;
  }

  private void add(Op op, String fact, String kind, boolean isReachable, Supplier<Reasons> search) {
    Reasons reasons = isReachable ? budget.spend(search) : Reasons.only(Explanation.UNREACHABLE);
    answers.put(op, new Answer(fact, kind, Optional.empty(), isReachable, reasons));
  }

  private static <O> Reasons firstOf(List<O> origins, Function<O, Chain> chainOf) {
    List<Chain> chains = origins.stream().limit(Explanation.CHAINS_SHOWN).map(chainOf).toList();
    return new Reasons(List.of(), chains, origins.size() > chains.size());
  }

  private Chain chain(String heading, List<Op> steps) {
    return new Chain(
        heading, pool.of(steps.stream().map(op -> new Stop(op, Optional.empty())).toList()));
  }
}
