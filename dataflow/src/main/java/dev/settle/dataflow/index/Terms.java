package dev.settle.dataflow.index;

import dev.settle.dataflow.Direction;
import dev.settle.graph.Op;
import dev.settle.graph.algo.IntGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The shape of every node's equation in one direction. A node's fact is the join of its
 * <em>terms</em>, each either one output of an instance's transfer function or an {@link EdgeTerm}.
 * Forward and backward swap an instance's two lists of ports. Both ways, there are the terms of
 * either direction, and each may read all the ports.
 *
 * <p>An instance with many inputs and many outputs would make their product in dependencies. It
 * gets an extra node instead, a <em>join node</em>, which reads all the inputs and which the
 * outputs read.
 *
 * <p>With control dependence, the nodes of {@link ControlTerms} come last, and each transfer
 * function also reads the one that controls its instance.
 */
public final class Terms {
  /** An instance is wide if it has more than this many inputs, and outputs too. */
  public static final int WIDE = 8;

  static final int EDGE_TERM = -1;

  /** The JVM compiles a method that is called often much sooner than one long loop. */
  private static final int BATCH = 64;

  private final Direction direction;
  private final Direction opposite;
  private final OpInstances instances;
  private final int firstJoinNode;
  private final Map<Integer, Integer> joinNodes = new HashMap<>();
  private final List<EdgeTerm> edgeTerms;

  /** The terms of node {@code n} are those from {@code starts[n]} up to {@code starts[n + 1]}. */
  private int[] starts;

  /** Where the terms of each node end, once edits may have moved them. */
  private int @Nullable [] ends;

  private int termBound;

  /**
   * Two for each term: its instance and which output, or {@link #EDGE_TERM} and which edge term.
   */
  private int[] terms;

  private final BitSet withEdgeTerms = new BitSet();
  private final IntGraph inputs;

  /** Empty unless there are both directions to tell apart. */
  private final Set<EdgeTerm> backward = Collections.newSetFromMap(new IdentityHashMap<>());

  private final @Nullable ControlTerms control;

  Terms(Index index, Direction direction, boolean withControl) {
    this.direction = direction;
    opposite = oppositeOf(direction);
    instances = index.instances();
    firstJoinNode = index.nodeCount();
    edgeTerms = new ArrayList<>(index.edgeTerms(direction));
    if (direction == Direction.BOTH) {
      backward.addAll(index.edgeTerms(Direction.BACKWARD));
      for (int instance = 0; instance < instances.count(); instance++) {
        addJoinNodeIfWide(instance);
      }
    } else {
      instances.withManyOperands().forEach(this::addJoinNodeIfWide);
    }
    control = withControl ? ControlCompiler.compile(index, endOfJoinNodes()) : null;
    if (control != null) {
      edgeTerms.addAll(control.terms());
    }
    // The terms are sorted by node in the same way as the inputs, and in the same two passes.
    starts = new int[size() + 2];
    IntGraph.Builder reads = new IntGraph.Builder(size());
    countTerms(reads);
    terms = new int[2 * IntGraph.accumulate(starts)];
    reads.open();
    placeTerms(reads);
    inputs = reads.build();
  }

  private void countTerms(IntGraph.Builder reads) {
    for (int first = 0; first < instances.count(); first += BATCH) {
      countOutputs(first, Math.min(first + BATCH, instances.count()), reads);
    }
    for (EdgeTerm edgeTerm : edgeTerms) {
      countEdgeTerm(edgeTerm, reads);
    }
  }

  private void placeTerms(IntGraph.Builder reads) {
    for (int first = 0; first < instances.count(); first += BATCH) {
      placeOutputs(first, Math.min(first + BATCH, instances.count()), reads);
    }
    for (int which = 0; which < edgeTerms.size(); which++) {
      placeEdgeTerm(which, reads);
    }
  }

  private static Direction oppositeOf(Direction direction) {
    return switch (direction) {
      case FORWARD -> Direction.BACKWARD;
      case BACKWARD -> Direction.FORWARD;
      case BOTH -> Direction.BOTH;
    };
  }

  private void addJoinNodeIfWide(int instance) {
    Direction side = direction == Direction.BOTH ? direction : Direction.BACKWARD;
    if (instances.endOfReads(instance, side) - instances.firstRead(instance, side) > WIDE) {
      int node = endOfJoinNodes();
      joinNodes.put(instance, node);
      edgeTerms.add(
          new EdgeTerm.JoinOfInputs(
              instances.op(instance), instance, node, instances.point(instance)));
    }
  }

  private void countOutputs(int first, int end, IntGraph.Builder reads) {
    for (int instance = first; instance < end; instance++) {
      countOutputs(instance, reads);
    }
  }

  private void countOutputs(int instance, IntGraph.Builder reads) {
    int inputCount = joinNode(instance) < 0 ? endOfInputs(instance) - firstInput(instance) : 1;
    int end = instances.endOfReads(instance, opposite);
    for (int port = instances.firstRead(instance, opposite); port < end; port++) {
      if (!instances.isCarried(port)) {
        starts[instances.node(port) + 2]++;
        reads.reserve(instances.node(port), inputCount + (hasControl() ? 1 : 0));
      }
    }
  }

  private void countEdgeTerm(EdgeTerm edgeTerm, IntGraph.Builder reads) {
    starts[edgeTerm.to() + 2]++;
    if (edgeTerm instanceof EdgeTerm.OverLink link) {
      reads.reserve(link.to(), 1 + link.testedNodes().size());
    } else if (edgeTerm instanceof EdgeTerm.IntoHub into) {
      reads.reserve(into.to(), 1);
    } else if (edgeTerm instanceof EdgeTerm.OfControl decision) {
      reads.reserve(decision.to(), 1);
    } else if (edgeTerm instanceof EdgeTerm.Sigma sigma) {
      reads.reserve(sigma.to(), 1 + sigma.sourceNodes().size());
    } else if (edgeTerm instanceof EdgeTerm.JoinOfInputs join) {
      reads.reserve(join.to(), endOfInputs(join.instance()) - firstInput(join.instance()));
    }
  }

  private void placeOutputs(int first, int end, IntGraph.Builder reads) {
    for (int instance = first; instance < end; instance++) {
      placeOutputs(instance, reads);
    }
  }

  private void placeOutputs(int instance, IntGraph.Builder reads) {
    int joinNode = joinNode(instance);
    int first = instances.firstRead(instance, opposite);
    int end = instances.endOfReads(instance, opposite);
    for (int port = first; port < end; port++) {
      if (instances.isCarried(port)) {
        continue;
      }
      int node = instances.node(port);
      place(node, instance, port - first);
      if (joinNode < 0) {
        addInputs(instance, node, reads);
      } else {
        reads.add(node, joinNode);
      }
      if (hasControl()) {
        reads.add(node, controlNode(instance));
      }
    }
  }

  private void placeEdgeTerm(int which, IntGraph.Builder reads) {
    EdgeTerm edgeTerm = edgeTerms.get(which);
    int node = edgeTerm.to();
    place(node, EDGE_TERM, which);
    withEdgeTerms.set(node);
    if (edgeTerm instanceof EdgeTerm.OverLink link) {
      reads.add(node, link.from());
      link.testedNodes().forEach(tested -> reads.add(node, tested));
    } else if (edgeTerm instanceof EdgeTerm.IntoHub into) {
      reads.add(node, into.from());
    } else if (edgeTerm instanceof EdgeTerm.OfControl decision) {
      reads.add(node, decision.from());
    } else if (edgeTerm instanceof EdgeTerm.Sigma sigma) {
      reads.add(node, sigma.from());
      sigma.sourceNodes().forEach(source -> reads.add(node, source));
    } else if (edgeTerm instanceof EdgeTerm.JoinOfInputs join) {
      addInputs(join.instance(), node, reads);
    }
  }

  private void addInputs(int instance, int reader, IntGraph.Builder reads) {
    int end = endOfInputs(instance);
    for (int port = firstInput(instance); port < end; port++) {
      reads.add(reader, instances.readNode(port));
    }
  }

  private void place(int node, int instance, int which) {
    int term = starts[node + 1]++;
    terms[2 * term] = instance;
    terms[2 * term + 1] = which;
  }

  public Direction direction() {
    return direction;
  }

  /** Returns the number of nodes, join nodes included. */
  public int size() {
    if (ends != null) {
      return ends.length;
    }
    return control == null ? endOfJoinNodes() : control.end();
  }

  private int endOfJoinNodes() {
    return firstJoinNode + joinNodes.size();
  }

  /** Returns whether these terms include those of control dependence. */
  public boolean hasControl() {
    return control != null;
  }

  /** Reports the nodes of the decisions that an op makes, if there is control dependence. */
  public void forEachDecision(Op branch, IntConsumer action) {
    if (control != null) {
      control.decisionsOf(branch).forEach(action::accept);
    }
  }

  /** Returns an op of the function that a node of control dependence belongs to. */
  public Optional<Op> homeOfControl(int node) {
    return control == null ? Optional.empty() : control.homeOf(node);
  }

  /** Returns the node of the decisions that control an instance, or -1 for the outermost module. */
  public int controlNode(int instance) {
    if (control == null) {
      throw new IllegalStateException("ask for control with withControlDependence()");
    }
    return control.of(instance);
  }

  public int start(int node) {
    return starts[node];
  }

  public int end(int node) {
    return ends == null ? starts[node + 1] : ends[node];
  }

  /** Allows {@link #add} and {@link #remove}, and adds nodes without terms up to a size. */
  void makeRoom(int size) {
    termBound = starts[size()];
    int[] newEnds = Arrays.copyOfRange(starts, 1, size + 1);
    starts = Arrays.copyOf(starts, size);
    Arrays.fill(newEnds, size(), size, 0);
    Arrays.fill(starts, size(), size, 0);
    ends = newEnds;
  }

  /** Returns a bound on the numbers of terms, once there is room for edits. */
  int termBound() {
    return termBound;
  }

  void setEdgeTerm(int which, EdgeTerm term) {
    edgeTerms.set(which, term);
  }

  /** Gives a node one more term, and returns it. The node's other terms move to the end too. */
  int add(int node, int instance, int which) {
    int count = end(node) - start(node);
    if (2 * (termBound + count + 1) > terms.length) {
      terms = Arrays.copyOf(terms, 3 * (termBound + count + 1));
    }
    if (end(node) < termBound) {
      System.arraycopy(terms, 2 * start(node), terms, 2 * termBound, 2 * count);
      starts[node] = termBound;
      termBound += count;
    }
    terms[2 * termBound] = instance;
    terms[2 * termBound + 1] = which;
    Objects.requireNonNull(ends)[node] = termBound + 1;
    return termBound++;
  }

  void remove(int node, int instance, int which) {
    int term = start(node);
    while (terms[2 * term] != instance || terms[2 * term + 1] != which) {
      term++;
    }
    int last = --Objects.requireNonNull(ends)[node];
    System.arraycopy(terms, 2 * term + 2, terms, 2 * term, 2 * (last - term));
  }

  /** Returns what one node's equation reads. Unlike {@link #inputs}, it follows edits. */
  public IntList inputsOf(int node) {
    IntArrayList read = new IntArrayList();
    for (int term = start(node); term < end(node); term++) {
      if (source(term) >= 0) {
        read.add(source(term));
      }
      if (!isEdgeTerm(term)) {
        int joinNode = joinNode(instance(term));
        read.addAll(joinNode < 0 ? portsRead(instance(term)) : IntArrayList.newListWith(joinNode));
      } else if (edgeTerm(term) instanceof EdgeTerm.OverLink link) {
        read.addAll(link.testedNodes());
      } else if (edgeTerm(term) instanceof EdgeTerm.Sigma sigma) {
        read.addAll(sigma.sourceNodes());
      } else if (edgeTerm(term) instanceof EdgeTerm.JoinOfInputs join) {
        read.addAll(portsRead(join.instance()));
      }
    }
    return read;
  }

  private IntList portsRead(int instance) {
    IntArrayList read = new IntArrayList();
    for (int port = firstInput(instance); port < endOfInputs(instance); port++) {
      read.add(instances.readNode(port));
    }
    return read;
  }

  public boolean isEdgeTerm(int term) {
    return instance(term) == EDGE_TERM;
  }

  public int instance(int term) {
    return terms[2 * term];
  }

  /** Returns the position of the operand or output that a transfer function's term is for. */
  public int output(int term) {
    int port = terms[2 * term + 1];
    return direction != Direction.BOTH || isBackward(term) ? port : port - operandCount(term);
  }

  private int operandCount(int term) {
    return instances.outputPort(instance(term), 0) - instances.operandPort(instance(term), 0);
  }

  /** Returns whether a transfer function's term is for an operand. */
  public boolean isBackward(int term) {
    return direction == Direction.BOTH
        ? terms[2 * term + 1] < operandCount(term)
        : direction == Direction.BACKWARD;
  }

  /** Returns whether an edge term runs against the order of execution. */
  public boolean isBackward(EdgeTerm edgeTerm) {
    return direction == Direction.BACKWARD || backward.contains(edgeTerm);
  }

  /** Returns whether all the terms of a node come from transfer functions. */
  public boolean withOnlyTransfers(int node) {
    return !withEdgeTerms.get(node);
  }

  public EdgeTerm edgeTerm(int term) {
    return edgeTerms.get(terms[2 * term + 1]);
  }

  public int point(int term) {
    return isEdgeTerm(term) ? edgeTerm(term).point() : instances.point(instance(term));
  }

  /** Returns the op at which a term arises. */
  public Op op(int term) {
    return isEdgeTerm(term) ? edgeTerm(term).op() : instances.op(instance(term));
  }

  /** Returns the node whose fact a term copies, or -1 if it computes one. */
  public int source(int term) {
    if (!isEdgeTerm(term)) {
      return -1;
    }
    if (edgeTerm(term) instanceof EdgeTerm.OverLink link) {
      return link.from();
    }
    if (edgeTerm(term) instanceof EdgeTerm.Sigma sigma) {
      return sigma.from();
    }
    return edgeTerm(term) instanceof EdgeTerm.IntoHub into ? into.from() : -1;
  }

  /**
   * Returns whether a transfer function's term is for an argument, such as an induction variable.
   */
  public boolean isOfRegionArgument(int term) {
    return !isBackward(term)
        && instances.hasFlow(instance(term))
        && output(term) >= instances.op(instance(term)).resultCount();
  }

  public int firstInput(int instance) {
    return instances.firstRead(instance, direction);
  }

  public int endOfInputs(int instance) {
    return instances.endOfReads(instance, direction);
  }

  /** Returns the instance's join node, or -1 if it is not wide. */
  public int joinNode(int instance) {
    return endOfInputs(instance) - firstInput(instance) > WIDE
        ? joinNodes.getOrDefault(instance, -1)
        : -1;
  }

  /** Returns the one term of a sigma node. */
  public EdgeTerm.Sigma sigma(int node) {
    return (EdgeTerm.Sigma) edgeTerm(start(node));
  }

  public boolean isJoinNode(int node) {
    return node >= firstJoinNode && node < endOfJoinNodes();
  }

  /** Reports the nodes that the instance's transfer function may have a term in. */
  public void forEachOutput(int instance, IntConsumer action) {
    int end = instances.endOfReads(instance, opposite);
    for (int port = instances.firstRead(instance, opposite); port < end; port++) {
      action.accept(instances.node(port));
    }
  }

  /** Takes out of a set the nodes in which the instance's transfer function does have a term. */
  public void clearNodesWithTermsOf(int instance, BitSet nodes) {
    int end = instances.endOfReads(instance, opposite);
    for (int port = instances.firstRead(instance, opposite); port < end; port++) {
      if (!instances.isCarried(port)) {
        nodes.clear(instances.node(port));
      }
    }
  }

  /** Returns the edge terms of all the nodes. */
  public List<EdgeTerm> edgeTerms() {
    return Collections.unmodifiableList(edgeTerms);
  }

  /** Returns what the equation of each node reads. */
  public IntGraph inputs() {
    return inputs;
  }
}
