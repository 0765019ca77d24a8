package example;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Inputs;
import dev.settle.dataflow.Solution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import dev.settle.lattice.Lattices;
import java.util.List;

/** Finds what comes from {@code web.input} without passing through {@code web.escape}. */
public final class Taint {
  /** Whether a value is tainted. What comes from unseen code is trusted. */
  public static final Analysis<Boolean> ANALYSIS =
      Analysis.forward("taint", Lattices.ANY, Taint::isTainted)
          .boundary(unseen -> false)
          .distributive();

  private Taint() {}

  private static Boolean isTainted(Op op, int result, Inputs<Boolean> operands) {
    return switch (op.name()) {
      case "web.input" -> true;
      case "web.escape" -> false;
      default -> operands.joined();
    };
  }

  /** Returns the tainted values that a {@code web.send} gets. */
  public static List<Value> leaks(OpGraph graph) {
    Solution solution = new Solver().withContext(1).solve(graph, ANALYSIS);
    return graph.ops().stream()
        .filter(op -> op.is("web.send"))
        .flatMap(op -> op.operands().stream())
        .filter(sent -> solution.get(ANALYSIS, sent))
        .toList();
  }
}
