package dev.settle.facts;

import static dev.settle.facts.Explanation.locate;

import dev.settle.dataflow.analyses.memory.Bytes;
import dev.settle.dataflow.analyses.memory.PeakMemory;
import dev.settle.dataflow.analyses.memory.PeakMemory.Holding;
import dev.settle.dataflow.analyses.memory.PeakMemory.Peak;
import dev.settle.facts.MemoryTable.Reason;
import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.io.Escapes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Shows a {@link MemoryTable} to a person. The lines are safe on a terminal. */
public final class MemoryText {
  private static final int ROWS_SHOWN = 12;
  private static final int DETAILS_SHOWN = 5;

  private MemoryText() {}

  /** Returns the first reads with their writers, and the functions with the highest peaks. */
  public static List<String> summary(MemoryTable table) {
    List<String> lines = new ArrayList<>();
    for (MemoryAnalysis analysis : table.analyses()) {
      lines.add("");
      if (analysis == MemoryAnalysis.LAST_WRITE) {
        addReads(table, lines);
      } else {
        addPeaks(table.peakMemory().orElseThrow(), lines);
      }
    }
    lines.replaceAll(Escapes::terminal);
    return lines;
  }

  private static void addReads(MemoryTable table, List<String> lines) {
    List<Op> reads = table.rows().stream().filter(table::isRead).toList();
    lines.add("last-write: " + reads.size() + (reads.size() == 1 ? " read" : " reads"));
    for (Op read : first(reads, ROWS_SHOWN)) {
      lines.add("  " + locate(read) + (table.isReachable(read) ? " may see" : " never runs"));
      List<Op> writers = table.writers(read);
      first(writers, DETAILS_SHOWN).forEach(writer -> lines.add("    " + writer(writer)));
      addRest(writers, DETAILS_SHOWN, "    ", lines);
    }
    addRest(reads, ROWS_SHOWN, "  ", lines);
  }

  private static void addPeaks(PeakMemory memory, List<String> lines) {
    List<Peak> peaks = new ArrayList<>(memory.peaks());
    peaks.sort(
        Comparator.comparing((Peak peak) -> !peak.function().isPublic())
            .thenComparing(peak -> peak.bytes().isExact())
            .thenComparingLong(peak -> -peak.bytes().known()));
    lines.add("peak-memory" + (peaks.isEmpty() ? ": no function runs" : ""));
    for (Peak peak : first(peaks, ROWS_SHOWN)) {
      lines.add("  " + peak.function() + ": " + amount(peak.bytes()));
      if (peak.bytes().equals(Bytes.NONE)) {
        continue;
      }
      lines.add("    at " + peak.op());
      if (!peak.arguments().equals(Bytes.NONE)) {
        lines.add("    arguments: " + amount(peak.arguments()));
      }
      if (peak.equals(peaks.get(0))) {
        List<Holding> held = memory.heldAt(peak.op());
        first(held, DETAILS_SHOWN)
            .forEach(it -> lines.add("    holds " + MemoryTable.describe(it)));
        addRest(held, DETAILS_SHOWN, "    ", lines);
      }
    }
    addRest(peaks, ROWS_SHOWN, "  ", lines);
  }

  private static String amount(Bytes bytes) {
    if (bytes.isExact()) {
      return bytes.known() + " bytes";
    }
    return "unknown: " + bytes.known() + " bytes, and " + bytes.unknownSizes() + " of unknown size";
  }

  /** Returns the reasons for an op's answers. */
  public static List<String> reasons(MemoryTable table, Op op) {
    List<String> lines = new ArrayList<>();
    for (MemoryAnalysis analysis : table.analyses()) {
      String heading = analysis + " of " + op + " in @" + MemoryTable.functionOf(op) + ": ";
      if (!table.isReachable(op)) {
        lines.add(heading + "no run reaches it");
      } else if (analysis == MemoryAnalysis.PEAK_MEMORY) {
        lines.add(heading + table.bytes(op).map(MemoryText::amount).orElse("it is in no function"));
        addHeld(table.reasons(analysis, op), lines);
      } else if (table.isRead(op)) {
        List<List<Op>> chains = table.lastWrites().orElseThrow().why(op);
        lines.add(heading + chains.size() + (chains.size() == 1 ? " writer" : " writers"));
        first(chains, ROWS_SHOWN).forEach(chain -> addChain(chain, lines));
        addRest(chains, ROWS_SHOWN, "  ", lines);
      } else {
        lines.add(heading + "it reads no memref or variable");
      }
    }
    lines.replaceAll(Escapes::terminal);
    return lines;
  }

  private static void addHeld(List<Reason> held, List<String> lines) {
    for (Reason reason : first(held, ROWS_SHOWN)) {
      lines.add("  " + reason.subject() + reason.op().map(use -> ", used by " + use).orElse(""));
    }
    addRest(held, ROWS_SHOWN, "  ", lines);
  }

  private static void addChain(List<Op> chain, List<String> lines) {
    lines.add("  " + writer(chain.get(0)));
    List<Op> between = chain.subList(1, chain.size() - 1);
    first(between, DETAILS_SHOWN).forEach(step -> lines.add("    -> " + locate(step)));
    addRest(between, DETAILS_SHOWN, "    ", lines);
    lines.add("    -> " + locate(chain.get(chain.size() - 1)));
  }

  static String writer(Op writer) {
    boolean isStart = writer.has(Trait.FUNCTION) || writer.has(Trait.SYMBOL_TABLE);
    return isStart ? "what was there " + MemoryTable.describeWriter(writer) : locate(writer);
  }

  private static <T> List<T> first(List<T> all, int count) {
    return all.subList(0, Math.min(count, all.size()));
  }

  private static void addRest(List<?> all, int shown, String indent, List<String> lines) {
    if (all.size() > shown) {
      lines.add(indent + "and " + (all.size() - shown) + " more");
    }
  }
}
