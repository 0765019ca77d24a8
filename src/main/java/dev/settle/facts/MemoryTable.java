package dev.settle.facts;

import dev.settle.dataflow.Solution;
import dev.settle.dataflow.analyses.memory.Bytes;
import dev.settle.dataflow.analyses.memory.LastWrites;
import dev.settle.dataflow.analyses.memory.PeakMemory;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.io.Escapes;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The ops of a program, each with its answer in some {@link MemoryAnalysis memory analyses}. */
public final class MemoryTable {
  /**
   * One line of the reason for an op's answer.
   *
   * @param chain the number of the writer or of the held value that it is about, from 1
   * @param subject that writer, or that value with its size
   * @param op a step of the writer's way to the read, or the value's next use, if it has one
   */
  record Reason(MemoryAnalysis analysis, int chain, String subject, Optional<Op> op) {}

  private final Solution solution;
  private final List<MemoryAnalysis> analyses;
  private final Optional<LastWrites> lastWrites;
  private final Optional<PeakMemory> peakMemory;

  /**
   * Makes the table of a solution of all that the analyses {@linkplain MemoryAnalysis#needs need}.
   */
  public MemoryTable(Solution solution, List<MemoryAnalysis> analyses) {
    this.solution = solution;
    this.analyses = List.copyOf(analyses);
    Optional<Solution> solved = Optional.of(solution);
    lastWrites =
        solved.filter(it -> analyses.contains(MemoryAnalysis.LAST_WRITE)).map(LastWrites::new);
    peakMemory =
        solved.filter(it -> analyses.contains(MemoryAnalysis.PEAK_MEMORY)).map(PeakMemory::new);
  }

  List<MemoryAnalysis> analyses() {
    return analyses;
  }

  Optional<LastWrites> lastWrites() {
    return lastWrites;
  }

  Optional<PeakMemory> peakMemory() {
    return peakMemory;
  }

  boolean isReachable(Op op) {
    return solution.isReachable(op);
  }

  /** Returns the ops of which one of the analyses says something, in the order of the file. */
  public List<Op> rows() {
    return solution.graph().ops().stream()
        .filter(op -> isRead(op) || (peakMemory.isPresent() && isInFunction(op)))
        .toList();
  }

  static boolean isInFunction(Op op) {
    return !op.has(Trait.FUNCTION) && Func.enclosing(op).isPresent();
  }

  boolean isRead(Op op) {
    return lastWrites.isPresent() && LastWrites.isRead(op);
  }

  List<Op> writers(Op op) {
    return isRead(op) ? lastWrites.orElseThrow().of(op) : List.of();
  }

  Optional<Bytes> bytes(Op op) {
    return peakMemory.flatMap(memory -> memory.at(op));
  }

  static String functionOf(Op op) {
    return Func.enclosing(op).map(Func::name).orElse(FactTable.NONE);
  }

  /** Names an op as a writer. A function or a module stands for its unseen caller. */
  static String describeWriter(Op writer) {
    if (writer.has(Trait.SYMBOL_TABLE)) {
      return "before the module";
    }
    return Func.of(writer).map(function -> "before " + function).orElseGet(writer::toString);
  }

  /** Returns an op's answer as text. */
  String cell(MemoryAnalysis analysis, Op op) {
    if (analysis == MemoryAnalysis.PEAK_MEMORY) {
      return bytes(op).map(Bytes::toString).orElse(FactTable.NONE);
    }
    List<String> writers = writers(op).stream().map(MemoryTable::describeWriter).toList();
    return writers.isEmpty() ? FactTable.NONE : String.join("; ", writers);
  }

  List<Reason> reasons(MemoryAnalysis analysis, Op op) {
    List<Reason> reasons = new ArrayList<>();
    int chain = 0;
    if (analysis == MemoryAnalysis.PEAK_MEMORY) {
      for (PeakMemory.Holding held : peakMemory.orElseThrow().heldAt(op)) {
        Optional<Op> use = peakMemory.orElseThrow().nextUse(held.value(), op);
        reasons.add(new Reason(analysis, ++chain, describe(held), use));
      }
    } else if (isRead(op)) {
      for (List<Op> steps : lastWrites.orElseThrow().why(op)) {
        chain++;
        for (Op step : steps) {
          reasons.add(new Reason(analysis, chain, describeWriter(steps.get(0)), Optional.of(step)));
        }
      }
    }
    return reasons;
  }

  static String describe(PeakMemory.Holding held) {
    String size = held.bytes().isExact() ? held.bytes() + " bytes" : "unknown size";
    return held.value() + " (" + held.value().type() + ", " + size + ")";
  }

  /** Writes a row for each op: its function, the op, and its answer in each analysis. */
  public void writeTsv(PrintWriter out) {
    for (Op op : rows()) {
      List<Object> fields = new ArrayList<>(List.of(functionOf(op), op));
      analyses.forEach(analysis -> fields.add(cell(analysis, op)));
      writeRow(fields, out);
    }
  }

  /** Writes a row for each line of an op's reasons: the analysis, chain, subject and op. */
  public void writeReasonsTsv(Op op, PrintWriter out) {
    for (MemoryAnalysis analysis : analyses) {
      for (Reason reason : reasons(analysis, op)) {
        String step = reason.op().map(Op::toString).orElse(FactTable.NONE);
        writeRow(List.of(analysis, reason.chain(), reason.subject(), step), out);
      }
    }
  }

  static void writeRow(List<Object> fields, PrintWriter out) {
    out.append(String.join("\t", fields.stream().map(it -> Escapes.tsv(it.toString())).toList()));
    out.append('\n');
  }
}
