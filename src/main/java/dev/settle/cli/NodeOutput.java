package dev.settle.cli;

import dev.settle.facts.NodeAnalysis;
import dev.settle.facts.NodeJson;
import dev.settle.facts.NodeTable;
import dev.settle.facts.NodeText;
import dev.settle.graph.InputException;
import dev.settle.graph.Op;
import java.util.List;

/** The part of {@code analyze} for the analyses whose rows are TensorFlow's nodes. */
final class NodeOutput {
  private NodeOutput() {}

  /** Returns the analyses of nodes among some names. They cannot share a table with others. */
  static List<NodeAnalysis> chosen(List<String> names, Format format) {
    List<NodeAnalysis> chosen =
        names.stream().flatMap(name -> NodeAnalysis.named(name).stream()).toList();
    if (chosen.isEmpty()) {
      return chosen;
    }
    for (String name : names) {
      if (NodeAnalysis.named(name).isEmpty()) {
        throw new InputException(
            "--analysis",
            "%s has a row for each node and %s does not; run them one at a time"
                .formatted(chosen.get(0), name));
      }
    }
    if (format == Format.DOT || format == Format.GRAPHML) {
      throw new InputException("--format", chosen.get(0) + " is shown as text, tsv or json");
    }
    return chosen;
  }

  static void printFacts(NodeTable table, String file, Format format, Console console) {
    switch (format) {
      case TSV -> table.writeTsv(console.out());
      case JSON -> NodeJson.write(table, table.rows(), false, console.out());
      default -> {
        console.result(file + ": " + table.rows().size() + " nodes");
        NodeText.summary(table).forEach(console::result);
        console.result("");
        console.result("Add --why NODE for the reason, or --format tsv for every node.");
      }
    }
  }

  static void printReasons(NodeTable table, List<Op> nodes, Format format, Console console) {
    switch (format) {
      case TSV -> nodes.forEach(op -> table.writeReasonsTsv(op, console.out()));
      case JSON -> NodeJson.write(table, nodes, true, console.out());
      default -> nodes.forEach(op -> NodeText.reasons(table, op).forEach(console::result));
    }
  }
}
