package dev.settle.facts;

import dev.settle.graph.Op;
import dev.settle.graph.Trait;
import dev.settle.graph.Value;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.Program;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The nodes of a program, each with its answer in some {@link NodeAnalysis analyses of nodes}. */
public final class NodeTable {
  /** The most reasons that are given for one answer. Each may be as long as the graph. */
  static final int CHAINS_GIVEN = 12;

  private final Program program;
  private final List<NodeColumn> columns;
  private final List<Op> rows;

  /** Solves the analyses. */
  public NodeTable(Program program, List<NodeAnalysis> analyses) {
    this.program = program;
    this.columns = analyses.stream().map(each -> NodeColumn.solve(each, program.graph())).toList();
    this.rows = program.graph().ops().stream().filter(this::isNode).toList();
  }

  private boolean isNode(Op op) {
    if (program.model().isPresent()) {
      return Node.find(op).isPresent();
    }
    return !isIsland(op)
        && !op.is("tf_executor.graph")
        && Stream.of(Trait.FUNCTION, Trait.SYMBOL_TABLE, Trait.TERMINATOR).noneMatch(op::has);
  }

  private static boolean isIsland(Op op) {
    return op.is("tf_executor.island");
  }

  List<NodeColumn> columns() {
    return columns;
  }

  /** Returns the nodes in the order of the file. In MLIR they are the ops that do some work. */
  public List<Op> rows() {
    return rows;
  }

  /** Returns a node's name. An op that has none goes by its result and its place in the file. */
  static String nameOf(Op op) {
    return op.nodeName().orElseGet(op::toString);
  }

  /**
   * Returns the nodes that are called {@code name}, or else those that define a value so called, as
   * {@link FactTable#find} spells it. A result of an island stands for the ops inside.
   */
  public List<Op> find(String name) {
    List<Op> named = rows.stream().filter(op -> isCalled(op, name)).toList();
    if (!named.isEmpty()) {
      return named;
    }
    return FactTable.find(program.graph().values(), name).stream()
        .filter(Value.Result.class::isInstance)
        .map(Value::owner)
        .flatMap(op -> isIsland(op) ? op.preOrder().stream() : Stream.of(op))
        .filter(this::isNode)
        .distinct()
        .toList();
  }

  private static boolean isCalled(Op op, String name) {
    String own = nameOf(op);
    return name.endsWith(own)
        && (name.equals(own) || name.equals("@" + MemoryTable.functionOf(op) + ":" + own));
  }

  /** Writes a row for each node: its function, its name, and its answer in each analysis. */
  public void writeTsv(PrintWriter out) {
    for (Op op : rows) {
      List<Object> fields = new ArrayList<>(List.of(MemoryTable.functionOf(op), nameOf(op)));
      columns.forEach(column -> fields.add(column.cell(op)));
      MemoryTable.writeRow(fields, out);
    }
  }

  /** Writes a row for each step of a node's reasons: the analysis, chain, origin and op. */
  public void writeReasonsTsv(Op op, PrintWriter out) {
    for (NodeColumn column : columns) {
      int number = 0;
      for (NodeColumn.Chain chain : column.chains(op, CHAINS_GIVEN)) {
        number++;
        for (Op step : chain.steps()) {
          MemoryTable.writeRow(List.of(column.analysis(), number, chain.origin(), step), out);
        }
      }
    }
  }
}
