package dev.settle.dataflow.index;

import dev.settle.dataflow.Direction;
import dev.settle.graph.Edits;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * Patches an {@link Index} that only one solution holds, after edits that {@linkplain FlowCheck
 * keep its flow}. A rewired operand gets another node at its port. Any other edited op gets new
 * instances, and its old ones are left without terms. New values take spare nodes, and when those
 * run out it is time for a new index, whose cost is thus spread over many edits.
 */
public final class IndexEditor {
  /** The spare nodes are this many, and one more for every eight that there are. */
  private static final int LEAST_ROOM = 1024;

  private final Index index;
  private final OpInstances instances;
  private final FlowCheck check;
  private final List<TermEditor> editors = new ArrayList<>();

  /** The copies of values whose order among the nodes may not be that of a new index. */
  private final BitSet renumbered = new BitSet();

  private int room;

  public IndexEditor(Index index) {
    this.index = index;
    this.instances = index.instances();
    this.check = new FlowCheck(index);
    this.room = LEAST_ROOM + index.nodeCount() / 8;
  }

  /** Returns whether {@link #apply} can follow the edits in a complete log. It changes nothing. */
  public boolean accepts(Edits.Log log) {
    if (!check.keepsFlow(log) || editors.stream().anyMatch(TermEditor::isFull)) {
      return false;
    }
    long needed = 0;
    for (Op op : log.reshaped()) {
      if (!canReshape(op, log)) {
        return false;
      }
      needed += op.parent().isPresent() ? cost(op) : 0;
    }
    for (Use use : log.rewired()) {
      if (index.has(use.user()) && !use.user().isErased()) {
        if (!isDefined(use.value(), log)) {
          return false;
        }
        needed += index.instances(use.user()).size();
      }
    }
    return needed <= room;
  }

  private long cost(Op op) {
    return (1L + op.operandCount() + op.resultCount()) * contextsAround(op).size();
  }

  private boolean canReshape(Op op, Edits.Log log) {
    boolean isIndexed = index.has(op);
    // A wide op may have a join node, and those are numbered apart.
    if (op.resultCount() > Terms.WIDE && (isIndexed || op.operandCount() > Terms.WIDE)) {
      return false;
    }
    if (op.parent().isEmpty()) {
      return !isIndexed || op.isErased();
    }
    List<CallContext> contexts = contextsAround(op);
    boolean staysInFunction =
        !isIndexed
            || (contexts.size() == index.instances(op).size()
                && contexts.stream().allMatch(context -> context.instance(op) >= 0));
    // Equations ask only once whether there are control edges to skip.
    boolean addsFirstControl =
        index.control().isEmpty() && op.results().stream().anyMatch(it -> it.type().isControl());
    return staysInFunction
        && !addsFirstControl
        && op.operands().stream().allMatch(operand -> isDefined(operand, log));
  }

  private boolean isDefined(Value value, Edits.Log log) {
    boolean isOfEditedOp = value instanceof Value.Result && log.reshaped().contains(value.owner());
    return isOfEditedOp ? value.owner().parent().isPresent() : index.has(value);
  }

  /** Returns the contexts that an op's block is part of. */
  private List<CallContext> contextsAround(Op op) {
    List<CallContext> contexts = new ArrayList<>(List.of(index.root()));
    for (Optional<Op> holder = op.parent(); holder.isPresent(); holder = holder.get().parent()) {
      contexts.addAll(index.copiesOf(holder.get()));
    }
    return contexts;
  }

  /** Adds the spare nodes, and returns the number of nodes that all equations must now have. */
  public int makeRoom() {
    int used = index.nodeCount();
    for (Terms terms : index.builtTerms()) {
      used = Math.max(used, terms.size());
    }
    // Reachability numbers its control points after the nodes.
    int firstSpare = used + index.pointCount();
    index.skipNodesUpTo(firstSpare);
    for (Terms terms : index.builtTerms()) {
      editors.add(new TermEditor(index, terms, firstSpare + room));
    }
    return firstSpare + room;
  }

  /**
   * Follows edits that it {@link #accepts}, and returns the nodes whose terms or inputs changed.
   *
   * @param keepsRanks whether to keep track of {@link #hasExactRank}
   */
  public Map<Direction, IntList> apply(Edits.Log log, boolean keepsRanks) {
    IntArrayList mentioned = new IntArrayList();
    for (Op op : log.reshaped()) {
      if (index.has(op)) {
        index.instances(op).forEach(instance -> retire(instance, mentioned));
        index.forget(op);
      }
      if (op.parent().isPresent()) {
        room -= (int) cost(op);
        contextsAround(op).forEach(context -> add(op, context, mentioned));
      }
    }
    for (Use use : log.rewired()) {
      if (index.has(use.user()) && !log.reshaped().contains(use.user())) {
        contextsAround(use.user()).forEach(context -> rewire(use, context, mentioned));
        editors.forEach(editor -> editor.follow(use));
      }
    }
    if (keepsRanks) {
      // A copy is numbered where it is first mentioned.
      IntList copies = mentioned.reject(index::isInRoot);
      copies.forEach(renumbered::set);
      editors.forEach(editor -> copies.forEach(editor::noteChanged));
    }
    Map<Direction, IntList> changed = new EnumMap<>(Direction.class);
    editors.forEach(editor -> changed.put(editor.direction(), editor.takeChanged()));
    return changed;
  }

  private void retire(int instance, IntArrayList mentioned) {
    editors.forEach(editor -> editor.removeTerms(instance));
    addPorts(instance, mentioned);
  }

  private void add(Op op, CallContext context, IntArrayList mentioned) {
    int instance = instances.add(op, context.point(op.block()));
    context.setInstance(op, instance);
    op.operands().forEach(operand -> instances.addPort(context.node(operand)));
    op.results().forEach(result -> instances.addPort(index.define(result, context)));
    editors.forEach(editor -> editor.addTerms(instance));
    addPorts(instance, mentioned);
  }

  private void addPorts(int instance, IntArrayList nodes) {
    int end = instances.endOfReads(instance, Direction.BOTH);
    for (int port = instances.operandPort(instance, 0); port < end; port++) {
      nodes.add(instances.node(port));
    }
  }

  private void rewire(Use use, CallContext context, IntArrayList mentioned) {
    int instance = context.instance(use.user());
    int port = instances.operandPort(instance, use.index());
    int old = instances.node(port);
    instances.setNode(port, context.node(use.value()));
    editors.forEach(editor -> editor.moveOperand(instance, use.index(), old));
    mentioned.with(old, instances.node(port));
    room--;
  }

  /** Returns a number that sorts a node as a new index would: root values first, by their ids. */
  public int rank(int node) {
    if (node < index.valueCount()) {
      return node;
    }
    Value value = index.value(node);
    return value != null && index.isInRoot(node) && !index.sigmas().contains(node)
        ? value.id()
        : index.graph().valueIdBound() + node;
  }

  /** Returns whether a node's {@link #rank} is certain. */
  public boolean hasExactRank(int node) {
    return !renumbered.get(node);
  }
}
