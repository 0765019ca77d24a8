package dev.settle.dataflow;

import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.algo.IntGraph;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;

/** Finds the nodes whose equations an edit may have changed. */
final class Staleness {
  private Staleness() {}

  /**
   * Returns the nodes at the edited ops and just after them, since a link's or an op's transfer may
   * look at the op that defines an operand.
   */
  static IntArrayList near(Set<Op> touched, Terms terms, Index index, Schedule schedule) {
    IntHashSet sites = new IntHashSet();
    IntHashSet readElsewhere = new IntHashSet();
    for (Op op : touched) {
      if (!index.has(op)) {
        continue;
      }
      sites.addAll(index.sites(op));
      List<Value> values = DeclaredFlow.regionArguments(op);
      values.addAll(op.results());
      for (Value value : values) {
        value.uses().stream()
            .map(Use::user)
            .filter(index::has)
            .map(index::sites)
            .forEach(sites::addAll);
      }
      // Only through a link does an op affect the other readers of its operands.
      if (index.sites(op).anySatisfy(index.sites::hasFlow) || op.isReturn()) {
        values.addAll(op.operands());
      }
      if (index.key.conditional()) {
        values.addAll(comparedFor(op));
      }
      values.stream().filter(index::has).map(index::nodes).forEach(readElsewhere::addAll);
    }
    IntArrayList nodes = new IntArrayList(readElsewhere.toArray());
    sites.forEach(site -> terms.forEachOutput(site, nodes::add));
    readElsewhere.forEach(node -> addReaders(node, schedule, nodes));
    return nodes;
  }

  /**
   * Returns the values that a branch between blocks compares, if {@code edited} is the comparison
   * or defines one of them. An analysis that decides branches may bound them wherever they are
   * used.
   */
  private static List<Value> comparedFor(Op edited) {
    Set<Op> comparisons = new HashSet<>(Set.of(edited));
    edited.results().forEach(result -> result.uses().forEach(use -> comparisons.add(use.user())));
    List<Value> compared = new ArrayList<>();
    for (Op comparison : comparisons) {
      if (comparison.resultCount() == 1 && steersBlocks(comparison.result(0))) {
        compared.addAll(comparison.operands());
      }
    }
    return compared;
  }

  private static boolean steersBlocks(Value condition) {
    return condition.uses().stream().anyMatch(use -> use.user().successors().size() > 1);
  }

  private static void addReaders(int node, Schedule schedule, IntArrayList nodes) {
    IntGraph readers = schedule.readers();
    int position = schedule.position(node);
    for (int edge = readers.start(position); edge < readers.end(position); edge++) {
      nodes.add(schedule.node(readers.neighbour(edge)));
    }
  }

  /** Returns the nodes of the ops that may read another analysis's facts at {@code changed}. */
  static IntList reading(IntList changed, Index index) {
    Set<Op> ops = new HashSet<>();
    for (int i = 0; i < changed.size(); i++) {
      Value value = index.value(changed.get(i));
      if (value != null) {
        ops.add(value.owner());
        value.uses().forEach(use -> ops.add(use.user()));
      }
    }
    IntArrayList nodes = new IntArrayList();
    ops.forEach(op -> addNodesOf(op, index, nodes));
    return nodes;
  }

  private static void addNodesOf(Op op, Index index, IntArrayList nodes) {
    if (!index.has(op)) {
      return;
    }
    Sites sites = index.sites;
    for (int site : index.sites(op).toArray()) {
      int end = sites.endOfReads(site, Direction.BACKWARD);
      for (int port = sites.operandPort(site, 0); port < end; port++) {
        nodes.add(sites.node(port));
      }
    }
  }

  /** Returns the nodes with a term behind one of the gates among reachability's changed nodes. */
  static IntArrayList behindGates(IntList changed, OpEquations<?> equations) {
    BitSet gates = new BitSet();
    changed
        .collectInt(equations.reach::gateAt, new IntArrayList())
        .select(gate -> gate >= 0)
        .forEach(gates::set);
    IntArrayList nodes = new IntArrayList();
    Terms terms = equations.terms;
    for (int node = 0; !gates.isEmpty() && node < terms.size(); node++) {
      for (int term = terms.start(node); term < terms.end(node); term++) {
        if (gates.get(terms.gate(term))) {
          nodes.add(node);
        }
      }
    }
    return nodes;
  }

  /** Returns the nodes whose facts differ between two solutions. */
  static IntList differing(OpEquations<?> before, OpEquations<?> after) {
    IntArrayList nodes = new IntArrayList();
    for (int node = 0; node < after.index.nodeCount(); node++) {
      if (node >= before.index.nodeCount() || !before.get(node).equals(after.get(node))) {
        nodes.add(node);
      }
    }
    return nodes;
  }

  /**
   * Returns the nodes whose equations differ between two indexes of a graph, and all that lie on a
   * cycle in either: where a cycle is widened depends on its order, which may have changed.
   */
  static IntArrayList reshaped(OpEquations<?> before, OpEquations<?> after) {
    IntArrayList nodes = new IntArrayList();
    int kept = before.index.nodeCount();
    for (int node = 0; node < after.size(); node++) {
      if (node >= kept
          || isCyclic(before, node)
          || isCyclic(after, node)
          || !isSame(before, after, node)) {
        nodes.add(node);
      }
    }
    return nodes;
  }

  private static boolean isCyclic(OpEquations<?> equations, int node) {
    Schedule schedule = equations.terms.schedule();
    return schedule.isCyclic(schedule.position(node));
  }

  /** A site's operands need no comparing: an op that was rewired counts as touched. */
  private static boolean isSame(OpEquations<?> before, OpEquations<?> after, int node) {
    int count = after.terms.end(node) - after.terms.start(node);
    if (count != before.terms.end(node) - before.terms.start(node)) {
      return false;
    }
    for (int i = 0; i < count; i++) {
      int old = before.terms.start(node) + i;
      int now = after.terms.start(node) + i;
      if (before.isOpen(old) != after.isOpen(now) || !isSamePlainOp(before, old, after, now)) {
        return false;
      }
    }
    return true;
  }

  /** Whatever flow edges have a part in is simply computed again. */
  private static boolean isSamePlainOp(
      OpEquations<?> before, int old, OpEquations<?> after, int now) {
    return isPlain(before, old)
        && isPlain(after, now)
        && before.index.sites.op(before.terms.site(old))
            == after.index.sites.op(after.terms.site(now))
        && before.terms.output(old) == after.terms.output(now);
  }

  private static boolean isPlain(OpEquations<?> equations, int term) {
    Terms terms = equations.terms;
    return !terms.isCrossing(term) && !equations.index.sites.hasFlow(terms.site(term));
  }
}
