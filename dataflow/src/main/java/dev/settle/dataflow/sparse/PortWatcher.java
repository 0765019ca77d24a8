package dev.settle.dataflow.sparse;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.engine.Equations;
import dev.settle.dataflow.index.Index;
import dev.settle.dataflow.index.OpInstances;
import dev.settle.dataflow.index.Terms;
import dev.settle.graph.algo.IntGraph;
import dev.settle.lattice.Cell;
import dev.settle.lattice.ChangeResult;
import dev.settle.lattice.Lattices;
import java.util.List;

/**
 * Wakes those who read an analysis in the fixpoint in which it is solved. There is a join node for
 * each op instance, which depends on the facts of all its operands and results, so that a wide op
 * does not make their product in dependencies. It holds no fact of its own.
 */
public final class PortWatcher extends Equations<Boolean> {
  private final OpEquations<?> watched;
  private final OpInstances instances;

  PortWatcher(OpEquations<?> watched) {
    super(watched.name(), Lattices.ANY, watched.index().instances().count());
    this.watched = watched;
    this.instances = watched.index().instances();
  }

  Analysis<?> watched() {
    return watched.analysis();
  }

  /** Returns the dependency of equations whose transfer functions may read the watched facts. */
  Dependency ofTransfers(Terms terms) {
    IntGraph read =
        IntGraph.of(
            terms.size(),
            terms.size(),
            (node, row) -> {
              for (int term = terms.start(node); term < terms.end(node); term++) {
                if (!terms.isEdgeTerm(term)) {
                  row.add(terms.instance(term));
                }
              }
            });
    return new Dependency(this, read);
  }

  /** Returns the dependency of equations whose refinement may read the watched facts. */
  Dependency ofRefinements(Index index, Terms terms) {
    IntGraph read =
        IntGraph.of(
            terms.size(),
            0,
            (node, row) -> {
              if (index.sigmas().contains(node)) {
                terms.sigma(node).sourceNodes().forEach(source -> row.add(watched.holder(source)));
              }
            });
    return new Dependency(watched, read);
  }

  @Override
  protected List<Dependency> dependencies() {
    IntGraph ports =
        IntGraph.of(
            size(),
            3 * size(),
            (instance, row) -> {
              int end = instances.endOfReads(instance, Direction.BACKWARD);
              for (int port = instances.operandPort(instance, 0); port < end; port++) {
                row.add(watched.holder(instances.readNode(port)));
              }
            });
    return List.of(new Dependency(watched, ports));
  }

  @Override
  protected ChangeResult joinInto(Cell<Boolean> target, int instance) {
    return ChangeResult.NO_CHANGE;
  }

  @Override
  protected boolean isJoinNode(int instance) {
    return true;
  }

  @Override
  protected String describe(int instance) {
    return "the operands and results of " + instances.op(instance);
  }
}
