package dev.settle.dataflow.incremental;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.DenseAnalysis;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.OpAnalysis;
import dev.settle.dataflow.dense.DenseEquations;
import dev.settle.dataflow.engine.Equations;
import dev.settle.dataflow.index.Index;
import dev.settle.dataflow.index.OpInstances;
import dev.settle.dataflow.sparse.SparseProblem;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Finds what an edit makes stale in a dense analysis, and in those who read one. */
final class DenseInvalidation {
  private DenseInvalidation() {}

  /**
   * Returns the nodes of a dense analysis whose equations may now give something else.
   *
   * @param changed gives the nodes whose facts changed in equations that are already repaired
   */
  static IntArrayList staleNodes(
      DenseEquations<?> equations,
      SparseProblem problem,
      Set<Op> touched,
      Function<Equations<?>, IntList> changed) {
    Index index = problem.index();
    Set<Op> ops = new HashSet<>();
    for (Op op : touched) {
      // A transfer function may look at the ops around its own.
      ops.add(op);
      op.parent().ifPresent(ops::add);
      op.operands().forEach(operand -> addOpsAt(operand, ops));
      op.results().forEach(result -> addOpsAt(result, ops));
    }
    BitSet instances = new BitSet();
    for (OpAnalysis<?> other : equations.analysis().reads()) {
      if (other instanceof DenseAnalysis<?> dense) {
        DenseEquations<?> read = problem.equationsOf(dense);
        instances.or(instancesAt(changed.apply(read), read, index));
      } else if (other instanceof Analysis<?> sparse) {
        changed
            .apply(problem.equationsOf(sparse))
            .forEach(node -> addOpsAt(index.value(node), ops));
      }
    }
    ops.stream().filter(index::has).forEach(op -> index.instances(op).forEach(instances::set));
    BitSet points = new BitSet();
    changed
        .apply(problem.reach())
        .collectInt(problem.reach()::pointAt, new IntArrayList())
        .select(point -> point >= 0)
        .forEach(points::set);
    return equations.staleNodes(instances, points);
  }

  private static void addOpsAt(@Nullable Value value, Set<Op> ops) {
    if (value != null) {
      ops.add(value.owner());
      value.uses().forEach(use -> ops.add(use.user()));
    }
  }

  /** Returns the sparse nodes at the ops before or after which a dense fact changed. */
  static IntList readers(IntList changed, DenseEquations<?> read, Index index) {
    OpInstances instances = index.instances();
    IntArrayList nodes = new IntArrayList();
    for (int instance : instancesAt(changed, read, index).stream().toArray()) {
      int end = instances.endOfReads(instance, Direction.BACKWARD);
      for (int port = instances.operandPort(instance, 0); port < end; port++) {
        nodes.add(instances.node(port));
      }
    }
    return nodes;
  }

  private static BitSet instancesAt(IntList changed, DenseEquations<?> read, Index index) {
    IntSet nodes = changed.toSet();
    BitSet found = new BitSet();
    for (int instance = 0; nodes.notEmpty() && instance < index.instances().count(); instance++) {
      found.set(instance, read.isAt(instance, nodes));
    }
    return found;
  }
}
