package dev.settle.dataflow.control;

import dev.settle.graph.algo.DepthFirst;
import dev.settle.graph.algo.EdgeList;
import dev.settle.graph.algo.IntGraph;
import dev.settle.graph.algo.StrongComponents;
import java.util.Arrays;
import java.util.BitSet;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntIntHashMap;
import org.eclipse.collections.impl.set.mutable.primitive.LongHashSet;

/**
 * Which branches of a control-flow graph decide whether a block runs, by which edge it is entered,
 * and when a loop is left. Each answer is a set of {@link Unions}, and all of them together take
 * O(E log V) room. Loops are taken to end.
 *
 * <p>The graph is first made acyclic. The back edges of a natural loop go to a new node, its
 * <em>next iteration</em>, which leads to the loop's exits. A cycle that is left after that is
 * irreducible, and becomes one node in which every branch decides everything.
 */
public final class ControlDependence {
  private final int blocks;
  private final Unions unions;
  private final Loops loops;

  /** The node of the acyclic graph for each block, each next iteration and the end. */
  private final int[] nodes;

  private final BitSet irreducible;
  private final DecidingBranches gates;
  private final int[] loopExits;
  private final PathUnions nestedExits;
  private final IntIntHashMap edgeChoices = new IntIntHashMap();

  /**
   * Analyses a graph whose entry is block 0.
   *
   * @param branches the decision that ends each block, or {@link Unions#NONE}
   */
  public ControlDependence(IntGraph successors, int[] branches, Unions unions) {
    this.blocks = successors.size();
    this.unions = unions;
    loops = new Loops(successors);
    IntGraph unrolled = withoutBackEdges(successors);
    StrongComponents components = new StrongComponents(unrolled, node -> node);
    nodes = components.labels();
    irreducible = components.cycleStarts();
    int[] decisions = new int[nodes.length];
    Arrays.fill(decisions, Unions.NONE);
    for (int block : loops.preorder()) {
      decisions[nodes[block]] = unions.union(decisions[nodes[block]], branches[block]);
    }
    IntGraph acyclic = condensed(unrolled);
    int[] postorder = new DepthFirst(acyclic, nodes[0]).postorder();
    int[] order = IntArrayList.newListWith(postorder).toReversed().toArray();
    gates = new DecidingBranches(acyclic, order, decisions, irreducible, unions);
    loopExits = new int[blocks];
    for (int block : loops.preorder()) {
      if (loops.isHeader(block)) {
        int goesOn = gates.whetherReachedFrom(nodes[block], nodes[nextIteration(block)]);
        loopExits[block] = unions.union(goesOn, inIrreducibleCycle(block));
      }
    }
    nestedExits = new PathUnions(loops.tree(), header -> loopExits[header], unions);
  }

  private int nextIteration(int header) {
    return blocks + header;
  }

  private int end() {
    return 2 * blocks;
  }

  private IntGraph withoutBackEdges(IntGraph successors) {
    EdgeList edges = new EdgeList(end() + 1);
    LongHashSet exits = new LongHashSet();
    for (int from : loops.preorder()) {
      for (int to : successors.neighbours(from)) {
        int target = loops.isBackEdge(from, to) ? nextIteration(to) : to;
        edges.add(from, target);
        int stays = loops.holdingBoth(from, to);
        int left = loops.innermost(from);
        // If a loop has this exit already, so have those around it.
        while (left != stays && exits.add((long) left << Integer.SIZE | target)) {
          edges.add(nextIteration(left), target);
          left = loops.tree().parent(left);
        }
      }
    }
    return edges.toGraph();
  }

  /** Makes one node of each cycle, and lets all that leads nowhere lead to the end. */
  private IntGraph condensed(IntGraph unrolled) {
    EdgeList edges = new EdgeList(nodes.length);
    BitSet reached = new BitSet();
    BitSet leadingOn = new BitSet();
    for (int from : new DepthFirst(unrolled, 0).preorder()) {
      reached.set(nodes[from]);
      for (int to : unrolled.neighbours(from)) {
        if (nodes[from] != nodes[to]) {
          edges.add(nodes[from], nodes[to]);
          leadingOn.set(nodes[from]);
        }
      }
    }
    reached.andNot(leadingOn);
    reached.stream().forEach(last -> edges.add(last, nodes[end()]));
    return edges.toGraph();
  }

  private int inIrreducibleCycle(int vertex) {
    return irreducible.get(nodes[vertex]) ? gates.madeIn(nodes[vertex]) : Unions.NONE;
  }

  /** Returns whether a block may run more than once. */
  public boolean isOnCycle(int block) {
    return loops.innermost(block) != loops.outside() || irreducible.get(nodes[block]);
  }

  /** Returns the decisions on which it depends whether, and how often, a block runs. */
  public int whetherRun(int block) {
    return unions.union(
        gates.whetherReached(nodes[block]),
        inIrreducibleCycle(block),
        nestedExits.upTo(loops.innermost(block), loops.outside()));
  }

  /** Returns whether an edge starts another iteration of a loop that is on no irreducible cycle. */
  public boolean isBackEdge(int from, int to) {
    return loops.isBackEdge(from, to) && !irreducible.get(nodes[to]);
  }

  /** Returns the decisions that choose among the edges into a block, other than back edges. */
  public int whichEdge(int block) {
    return edgeChoice(block);
  }

  /** Returns the decisions that choose among the back edges of a loop. */
  public int whichBackEdge(int header) {
    return edgeChoice(nextIteration(header));
  }

  private int edgeChoice(int vertex) {
    return edgeChoices.getIfAbsentPut(
        nodes[vertex],
        () -> unions.union(gates.whichEdge(nodes[vertex]), inIrreducibleCycle(vertex)));
  }

  /**
   * Returns the decisions on which it depends which run of block {@code from} was the last when
   * control comes to block {@code to}: those that end the loops which are left on the way.
   */
  public int whichIteration(int from, int to) {
    if (from == to || !loops.isReached(to)) {
      return Unions.NONE;
    }
    int left = nestedExits.upTo(loops.innermost(from), loops.holdingBoth(from, to));
    return unions.union(left, inIrreducibleCycle(from));
  }
}
