package dev.settle.dataflow.incremental;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.Direction;
import dev.settle.dataflow.engine.Fixpoint;
import dev.settle.dataflow.index.Index;
import dev.settle.dataflow.index.NodesByPoint;
import dev.settle.dataflow.index.OpInstances;
import dev.settle.dataflow.index.Terms;
import dev.settle.dataflow.sparse.OpEquations;
import dev.settle.dataflow.sparse.SparseProblem;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.OpKind;
import dev.settle.graph.Region;
import dev.settle.graph.Trait;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.fold.Fold;
import dev.settle.graph.fold.Folds;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;

/** Finds the nodes whose equations an edit may have changed. */
final class Invalidation {
  /**
   * The nodes near an edit.
   *
   * @param stale those whose own equations may have changed
   * @param withStaleReaders those that are read by equations that may have changed
   */
  record Nearby(IntList stale, IntSet withStaleReaders) {}

  private Invalidation() {}

  /**
   * Returns the nodes at the edited ops and just after them, since a link's or an op's transfer may
   * look at the op that defines an operand.
   */
  static Nearby near(Set<Op> touched, Set<Block> vacated, Terms terms, Index index) {
    IntHashSet instances = new IntHashSet();
    IntHashSet readElsewhere = new IntHashSet();
    for (Op op : touched) {
      if (!index.has(op)) {
        continue;
      }
      instances.addAll(index.instances(op));
      readElsewhere.addAll(
          index
              .instances(op)
              .collectInt(index::hubIfAny, new IntArrayList())
              .select(hub -> hub >= 0));
      List<Value> values = valuesOwnedBy(op);
      for (Value value : values) {
        observersOf(value).stream()
            .filter(index::has)
            .map(index::instances)
            .forEach(instances::addAll);
      }
      // Only through a link does an op affect the other readers of its operands.
      if (index.instances(op).anySatisfy(index.instances()::hasFlow) || op.isReturn()) {
        values.addAll(op.operands());
      }
      values.stream().filter(index::has).map(index::nodes).forEach(readElsewhere::addAll);
      values.stream().filter(index::has).map(index.sigmas()::of).forEach(readElsewhere::addAll);
    }
    distantReaders(index.graph()).stream()
        .filter(index::has)
        .map(index::instances)
        .forEach(instances::addAll);
    IntArrayList nodes = new IntArrayList(readElsewhere.toArray());
    instances.forEach(instance -> terms.forEachOutput(instance, nodes::add));
    if (terms.direction() != Direction.FORWARD) {
      steering(touched, vacated).stream()
          .filter(index::has)
          .forEach(op -> addSteeringNodes(op, index, nodes));
    }
    touched.forEach(op -> terms.forEachDecision(op, nodes::add));
    return new Nearby(nodes, readElsewhere);
  }

  /**
   * Returns the ops that decide whether the regions at and around an edit run. Whether their
   * operands are needed depends on the effects in those regions, and on the uses of their results.
   */
  private static Set<Op> steering(Set<Op> touched, Set<Block> vacated) {
    List<Op> starts = new ArrayList<>(touched);
    vacated.forEach(block -> block.last().ifPresent(starts::add));
    Set<Op> steering = new LinkedHashSet<>();
    Set<Op> holders = new HashSet<>();
    for (Op start : starts) {
      boolean steers = !start.regions().isEmpty() && !start.has(Trait.ISOLATED);
      Optional<Op> holder = steers ? Optional.of(start) : start.parent();
      while (holder.isPresent() && !holder.get().has(Trait.ISOLATED) && holders.add(holder.get())) {
        steering.add(holder.get());
        holder.get().regions().forEach(region -> steering.addAll(region.exits()));
        holder = holder.get().parent();
      }
    }
    return steering;
  }

  /** Adds the nodes at an op's ports, apart from those that it only carries. */
  private static void addSteeringNodes(Op op, Index index, IntArrayList nodes) {
    OpInstances instances = index.instances();
    for (int instance : index.instances(op).toArray()) {
      int end = instances.endOfReads(instance, Direction.BOTH);
      for (int port = instances.operandPort(instance, 0); port < end; port++) {
        if (!instances.isCarried(port)) {
          nodes.add(instances.node(port));
        }
      }
    }
  }

  /** Returns the ops whose folds may read any edited op. Most graphs have no such kind of op. */
  private static List<Op> distantReaders(OpGraph graph) {
    Set<OpKind> kinds = new HashSet<>(graph.kinds());
    kinds.removeIf(kind -> Folds.of(kind).filter(Fold::readsDistantOps).isEmpty());
    return kinds.isEmpty()
        ? List.of()
        : graph.ops().stream().filter(op -> kinds.contains(op.kind())).toList();
  }

  /** A fold may also read a literal that the op which defines one of its operands takes. */
  private static List<Op> observersOf(Value value) {
    List<Op> users = value.uses().stream().map(Use::user).toList();
    List<Op> observers = new ArrayList<>(users);
    if (value.owner().has(Trait.CONSTANT)) {
      for (Op user : users) {
        user.results().forEach(result -> result.uses().forEach(use -> observers.add(use.user())));
      }
    }
    return observers;
  }

  /** Returns the results of an op, and the arguments of every block of its regions. */
  private static List<Value> valuesOwnedBy(Op op) {
    List<Value> values = new ArrayList<>(op.results());
    for (Region region : op.regions()) {
      region.blocks().forEach(block -> values.addAll(block.arguments()));
    }
    return values;
  }

  /** Returns the nodes of the ops that may read another analysis's facts at {@code changed}. */
  static IntList reading(IntList changed, Index index) {
    Set<Op> ops = new HashSet<>();
    IntHashSet seen = new IntHashSet();
    IntArrayList nodes = new IntArrayList();
    for (int i = 0; i < changed.size(); i++) {
      Value value = index.value(changed.get(i));
      if (value != null) {
        nodes.add(changed.get(i));
      }
      if (value != null && seen.add(value.id())) {
        nodes.addAll(index.sigmas().of(value));
        ops.add(value.owner());
        value.uses().forEach(use -> ops.add(use.user()));
      }
    }
    ops.forEach(op -> addNodesOf(op, index, nodes));
    return nodes;
  }

  private static void addNodesOf(Op op, Index index, IntArrayList nodes) {
    if (!index.has(op)) {
      return;
    }
    OpInstances instances = index.instances();
    for (int instance : index.instances(op).toArray()) {
      int end = instances.endOfReads(instance, Direction.BACKWARD);
      for (int port = instances.operandPort(instance, 0); port < end; port++) {
        nodes.add(instances.node(port));
      }
    }
  }

  /** Returns the nodes with a term behind one of the points among reachability's changed nodes. */
  static IntArrayList behindPoints(IntList changed, OpEquations<?> equations) {
    IntArrayList nodes = new IntArrayList();
    for (int i = 0; i < changed.size(); i++) {
      int point = equations.reach().pointAt(changed.get(i));
      if (point >= 0) {
        nodes.addAll(NodesByPoint.of(equations.index(), equations.terms()).behind(point));
      }
    }
    return nodes;
  }

  /** Returns the nodes whose facts differ between two solutions. */
  static IntArrayList differing(OpEquations<?> before, OpEquations<?> after) {
    IntArrayList nodes = new IntArrayList();
    for (int node = 0; node < after.index().valueCount(); node++) {
      if (node >= before.index().valueCount() || !before.get(node).equals(after.get(node))) {
        nodes.add(node);
      }
    }
    return nodes;
  }

  /**
   * Returns the nodes whose equations differ between two indexes of a graph, and all that lie on a
   * cycle in either: where a cycle is widened depends on its order, which may have changed.
   */
  static IntArrayList reshaped(Analysis<?> analysis, SparseProblem earlier, SparseProblem later) {
    OpEquations<?> before = earlier.equationsOf(analysis);
    OpEquations<?> after = later.equationsOf(analysis);
    Fixpoint oldOrder = earlier.fixpointOf(analysis);
    Fixpoint newOrder = later.fixpointOf(analysis);
    IntArrayList nodes = new IntArrayList();
    int oldOffset = oldOrder.system().variable(before, 0);
    int newOffset = newOrder.system().variable(after, 0);
    int kept = before.index().valueCount();
    for (int node = 0; node < after.size(); node++) {
      if (node >= kept
          || oldOrder.isOnCycle(oldOffset + node)
          || newOrder.isOnCycle(newOffset + node)
          || !isSame(before, after, node)) {
        nodes.add(node);
      }
    }
    return nodes;
  }

  /** An instance's operands need no comparing: an op that was rewired counts as touched. */
  private static boolean isSame(OpEquations<?> before, OpEquations<?> after, int node) {
    int count = after.terms().end(node) - after.terms().start(node);
    if (count != before.terms().end(node) - before.terms().start(node)) {
      return false;
    }
    for (int i = 0; i < count; i++) {
      int old = before.terms().start(node) + i;
      int now = after.terms().start(node) + i;
      if (before.isOpen(old) != after.isOpen(now) || !isSamePlainOp(before, old, after, now)) {
        return false;
      }
    }
    return true;
  }

  /** Whatever flow edges or guards have a part in is simply computed again. */
  private static boolean isSamePlainOp(
      OpEquations<?> before, int old, OpEquations<?> after, int now) {
    return isPlain(before, old)
        && isPlain(after, now)
        && before.index().instances().op(before.terms().instance(old))
            == after.index().instances().op(after.terms().instance(now))
        && before.terms().isBackward(old) == after.terms().isBackward(now)
        && before.terms().output(old) == after.terms().output(now);
  }

  private static boolean isPlain(OpEquations<?> equations, int term) {
    Terms terms = equations.terms();
    OpInstances instances = equations.index().instances();
    return !terms.isEdgeTerm(term)
        && !instances.hasFlow(terms.instance(term))
        && !instances.readsSigma(terms.instance(term));
  }
}
