package dev.settle.passes.builtin;

import dev.settle.dataflow.Solver;
import dev.settle.dataflow.analyses.Constants;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.dialect.core.FuncDialect;
import dev.settle.graph.flow.Effects;
import dev.settle.passes.Pass;
import dev.settle.passes.PassContext;
import dev.settle.passes.builtin.support.TfOps;
import dev.settle.placer.workgraph.Scope;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Rewrites a program by the {@link Constants} analysis, in the same order as MLIR, so that the
 * constants come out in the same places.
 */
final class Sccp implements Pass {
  @Override
  public String name() {
    return "sccp";
  }

  @Override
  public String description() {
    return "Replaces each value that is always one constant with that constant.";
  }

  @Override
  public Scope scope() {
    return Scope.ANY;
  }

  @Override
  public void run(PassContext context) {
    // Nested under functions, a pass may assume nothing about the others.
    boolean isLocal = context.targets().stream().anyMatch(target -> target.is(FuncDialect.FUNC));
    Solver solver = isLocal ? new Solver().withinFunctions() : new Solver();
    ConstantPool constants = new ConstantPool(context.solve(solver, Constants.ANALYSIS));
    Deque<Block> blocks = new ArrayDeque<>();
    context.targets().forEach(target -> pushBlocks(target, blocks));
    while (!blocks.isEmpty()) {
      Block block = blocks.pop();
      for (Op op : block) {
        if (constants.replace(op.results(), block) && isRemovable(op)) {
          op.erase();
        } else {
          pushBlocks(op, blocks);
        }
      }
      constants.replace(block.arguments(), block);
    }
  }

  /** In an executor's graph an operand also says whether its user runs, which a constant cannot. */
  private static void pushBlocks(Op op, Deque<Block> blocks) {
    if (op.regions().isEmpty() || op.is(TfOps.GRAPH)) {
      return;
    }
    for (Region region : op.regions()) {
      for (int i = region.blocks().size() - 1; i >= 0; i--) {
        blocks.push(region.blocks().get(i));
      }
    }
  }

  private static boolean isRemovable(Op op) {
    return op.resultCount() > 0 && op.preOrder().stream().noneMatch(Sccp::mustRun);
  }

  /** As in MLIR, a call or an {@code scf.execute_region} stays, whatever it runs. */
  private static boolean mustRun(Op op) {
    boolean calls = !op.attributes().symbols().isEmpty() && !op.is(ConstantPool.FUNC_CONSTANT);
    return calls || op.is("scf.execute_region") || Effects.of(op).areObservable();
  }
}
