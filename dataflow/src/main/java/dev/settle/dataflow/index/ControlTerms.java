package dev.settle.dataflow.index;

import dev.settle.dataflow.control.Unions;
import dev.settle.dataflow.index.EdgeTerm.OfControl;
import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Region;
import dev.settle.graph.Value;
import dev.settle.graph.flow.FlowTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;
import org.eclipse.collections.impl.set.mutable.primitive.LongHashSet;

/**
 * The nodes and terms that control dependence adds to the forward {@link Terms}. A
 * <em>decision</em> is a node that holds what an analysis makes of one branch's conditions. The
 * other nodes are unions of decisions. {@link ControlCompiler} fills this.
 */
final class ControlTerms implements Unions {
  private final Index index;
  private final List<EdgeTerm> terms = new ArrayList<>();
  private final int[] ofInstance;
  private final IntObjectHashMap<IntArrayList> decisionsByOp = new IntObjectHashMap<>();
  private final LongHashSet affected = new LongHashSet();

  // By the point of a region's first block. Calls ask for them before or after the callee is seen.
  private final IntIntHashMap entries = new IntIntHashMap();
  private final IntIntHashMap exitChoices = new IntIntHashMap();

  /** The point of the module, which is always reached. */
  private final int always;

  private final int firstNode;

  /** For each node, an op of the function that it belongs to. */
  private final List<Op> homes = new ArrayList<>();

  private Op home;

  ControlTerms(Index index, int firstNode) {
    this.index = index;
    this.firstNode = firstNode;
    home = index.graph().module();
    always = index.instances().point(0);
    ofInstance = new int[index.instances().count()];
    Arrays.fill(ofInstance, NONE);
  }

  /** Returns the number after that of the last node. */
  int end() {
    return firstNode + homes.size();
  }

  /** Returns an op of the function that a node belongs to, or nothing if it is none of these. */
  Optional<Op> homeOf(int node) {
    return node < firstNode ? Optional.empty() : Optional.of(homes.get(node - firstNode));
  }

  /** Says that the unions from now on are for the ops of a region. */
  void moveTo(Region region) {
    home = region.owner();
  }

  List<EdgeTerm> terms() {
    return terms;
  }

  /** Returns the node of the decisions that control an op instance, or {@link #NONE}. */
  int of(int instance) {
    return ofInstance[instance];
  }

  void set(int instance, int node) {
    ofInstance[instance] = node;
  }

  int newNode() {
    return newNode(home);
  }

  private int newNode(Op at) {
    homes.add(at);
    return end() - 1;
  }

  /** Returns the node of the decisions that control the first block of a region or a function. */
  int entry(CallContext context, Block first) {
    return entries.getIfAbsentPut(context.point(first), () -> newNode(first.owner()));
  }

  /** Returns the node of the decisions that choose by which of its exits a region is left. */
  int exitChoice(CallContext context, Region region) {
    return region.blocks().size() < 2
        ? NONE
        : exitChoices.getIfAbsentPut(context.point(region.entry()), () -> newNode(region.owner()));
  }

  @Override
  public int union(IntList nodes) {
    IntList parts = nodes.reject(node -> node == NONE).distinct();
    if (parts.size() < 2) {
      return parts.isEmpty() ? NONE : parts.get(0);
    }
    int union = newNode();
    parts.forEach(part -> include(part, union));
    return union;
  }

  /** Adds one more part to a union. */
  void include(int part, int union) {
    add(OfControl.Role.PASSES, home, part, union, always);
  }

  /** Returns a new decision, which a branch makes by the values at some nodes if it is reached. */
  int decide(CallContext context, Op branch, IntList conditions) {
    int all = conditions.isEmpty() ? newNode(branch) : union(conditions);
    return decide(branch, all, pointOf(context, branch));
  }

  /**
   * Is {@link #decide} for a branch that stands for others, and so counts if its block is reached.
   */
  int decideIn(CallContext context, Block block, Op branch, int condition) {
    return decide(branch, condition, context.point(block));
  }

  private int decide(Op branch, int conditions, int point) {
    int decision = newNode(branch);
    add(OfControl.Role.DECIDES, branch, conditions, decision, point);
    decisionsByOp.getIfAbsentPut(branch.id(), IntArrayList::new).add(decision);
    return decision;
  }

  /** Returns the decisions that an op makes, in all its contexts. */
  IntList decisionsOf(Op branch) {
    return decisionsByOp.getIfAbsent(branch.id(), IntArrayList::new);
  }

  /** Joins decisions into the fact of a value, if that is reached. */
  void affect(int decisions, CallContext context, Value value) {
    int node = context.node(value);
    if (decisions != NONE && affected.add((long) decisions << Integer.SIZE | node)) {
      add(OfControl.Role.PASSES, value.owner(), decisions, node, index.pointOf(value, node));
    }
  }

  /** Joins decisions into a node of a callee, if the call is reached. */
  void enterCallee(CallContext context, Op call, int decisions, int node) {
    cross(OfControl.Role.ENTERS_CALLEE, context, call, decisions, node);
  }

  /** Returns a node of the caller for decisions that are made in a callee. */
  int leaveCallee(CallContext context, Op call, int decisions) {
    if (decisions == NONE) {
      return NONE;
    }
    int node = newNode();
    cross(OfControl.Role.LEAVES_CALLEE, context, call, decisions, node);
    return node;
  }

  private void cross(OfControl.Role role, CallContext context, Op call, int from, int to) {
    if (from != NONE) {
      int site = FlowTable.of(index.graph()).get(call).isPresent() ? context.instance(call) : -1;
      terms.add(new OfControl(role, call, site, from, to, pointOf(context, call)));
    }
  }

  private int pointOf(CallContext context, Op op) {
    return index.instances().point(context.instance(op));
  }

  private void add(OfControl.Role role, Op op, int from, int to, int point) {
    if (from != NONE) {
      terms.add(new OfControl(role, op, -1, from, to, point));
    }
  }
}
