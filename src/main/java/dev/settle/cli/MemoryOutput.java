package dev.settle.cli;

import dev.settle.facts.MemoryAnalysis;
import dev.settle.facts.MemoryJson;
import dev.settle.facts.MemoryTable;
import dev.settle.facts.MemoryText;
import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import java.util.List;

/** The part of {@code analyze} for the analyses of memory, whose rows are ops. */
final class MemoryOutput {
  private MemoryOutput() {}

  /** Returns the analyses of memory among some names. They cannot share a table with others. */
  static List<MemoryAnalysis> chosen(List<String> names, Format format) {
    List<MemoryAnalysis> chosen =
        names.stream().flatMap(name -> MemoryAnalysis.named(name).stream()).toList();
    if (chosen.isEmpty()) {
      return chosen;
    }
    for (String name : names) {
      if (MemoryAnalysis.named(name).isEmpty()) {
        throw new InputException(
            "--analysis",
            chosen.get(0) + " is about ops and " + name + " about values; run them one at a time");
      }
    }
    if (format == Format.DOT || format == Format.GRAPHML) {
      throw new InputException("--format", chosen.get(0) + " is shown as text, tsv or json");
    }
    return chosen;
  }

  static void printFacts(MemoryTable table, String heading, Format format, Console console) {
    switch (format) {
      case TSV -> table.writeTsv(console.out());
      case JSON -> MemoryJson.write(table, table.rows(), false, console.out());
      default -> {
        console.result(heading);
        MemoryText.summary(table).forEach(console::result);
        console.result("");
        console.result("Add --why VALUE for the reason at its op, or --format tsv for every op.");
      }
    }
  }

  static void printReasons(MemoryTable table, List<Op> ops, Format format, Console console) {
    switch (format) {
      case TSV -> ops.forEach(op -> table.writeReasonsTsv(op, console.out()));
      case JSON -> MemoryJson.write(table, ops, true, console.out());
      default -> ops.forEach(op -> MemoryText.reasons(table, op).forEach(console::result));
    }
  }
}
