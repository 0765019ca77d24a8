package dev.settle.facts;

import dev.settle.graph.Op;
import dev.settle.io.Escapes;
import java.util.ArrayList;
import java.util.List;

/** A {@link NodeTable} as a few lines for a person. They are safe on a terminal. */
public final class NodeText {
  private static final int NODES_SHOWN = 8;

  private NodeText() {}

  /** Returns how many nodes have a fact in each analysis, and the first of them. */
  public static List<String> summary(NodeTable table) {
    List<String> lines = new ArrayList<>();
    for (NodeColumn column : table.columns()) {
      List<Op> found = table.rows().stream().filter(op -> column.origins(op) > 0).toList();
      long origins = found.stream().mapToLong(column::origins).sum();
      lines.add("");
      lines.add(column.analysis() + ": " + column.total(found.size(), origins));
      for (Op op : found.subList(0, Math.min(found.size(), NODES_SHOWN))) {
        lines.add("  " + Explanation.locate(op) + ": " + column.brief(op));
      }
      if (found.size() > NODES_SHOWN) {
        lines.add("  and " + (found.size() - NODES_SHOWN) + " more");
      }
    }
    lines.replaceAll(Escapes::terminal);
    return lines;
  }

  /** Returns the reasons for a node's answers. */
  public static List<String> reasons(NodeTable table, Op op) {
    List<String> lines = new ArrayList<>();
    String subject = NodeTable.nameOf(op) + " in @" + MemoryTable.functionOf(op);
    for (NodeColumn column : table.columns()) {
      lines.add(column.analysis() + " of " + subject + ": " + column.brief(op));
      List<NodeColumn.Chain> chains = column.chains(op, NodeTable.CHAINS_GIVEN);
      if (chains.isEmpty()) {
        lines.add("  " + column.withoutOrigin());
      }
      for (NodeColumn.Chain chain : chains) {
        lines.add("  from " + chain.origin());
        Explanation.addSteps(chain.steps(), Explanation::locate, lines);
      }
      if (column.origins(op) > chains.size()) {
        lines.add("  and " + (column.origins(op) - chains.size()) + " more origins");
      }
    }
    lines.replaceAll(Escapes::terminal);
    return lines;
  }
}
