package dev.settle.graph;

import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jgrapht.GraphType;
import org.jgrapht.graph.AbstractGraph;
import org.jgrapht.graph.DefaultGraphType;
import org.jspecify.annotations.Nullable;

/**
 * The JGraphT back end of {@link OpGraph}. It stores no adjacency of its own, but answers from the
 * ops' operands and use lists. A use of a block argument comes from the op that holds the block.
 *
 * <p>JGraphT's methods that add or remove are not supported: an operand cannot be left without a
 * value, so edits go through {@link Op} and {@link Use}.
 */
abstract class UseDefGraph extends AbstractGraph<Op, Use> {
  private static final GraphType TYPE = DefaultGraphType.directedPseudograph().asUnweighted();

  /** By id. An erased op leaves a gap. */
  private final List<@Nullable Op> ops = new ArrayList<>();

  private int erased;

  /** Returns a bound on {@link Op#id}, for sizing a side array. */
  public int opIdBound() {
    return ops.size();
  }

  void remember(Op op) {
    ops.add(op);
  }

  void forget(Op op) {
    if (ops.set(op.id(), null) != null) {
      erased++;
    }
  }

  /** Returns the op with an id, or null if it is erased. */
  @Nullable Op withId(int id) {
    return ops.get(id);
  }

  private Stream<Op> vertices() {
    return ops.stream().filter(Objects::nonNull);
  }

  @Override
  public Set<Op> vertexSet() {
    return view(
        this::vertices, () -> ops.size() - erased, o -> o instanceof Op op && containsVertex(op));
  }

  @Override
  public Set<Use> edgeSet() {
    return view(
        () -> vertices().flatMap(op -> op.inputs().stream()),
        () -> vertices().mapToInt(Op::operandCount).sum(),
        o -> o instanceof Use use && containsEdge(use));
  }

  private static <T> Set<T> view(
      Supplier<Stream<T>> members, Supplier<Integer> count, Predicate<Object> holds) {
    return new AbstractSet<>() {
      @Override
      public Iterator<T> iterator() {
        return members.get().iterator();
      }

      @Override
      public int size() {
        return count.get();
      }

      @Override
      public boolean contains(Object member) {
        return holds.test(member);
      }
    };
  }

  @Override
  public boolean containsVertex(@Nullable Op op) {
    return op != null && op.id() < ops.size() && ops.get(op.id()) == op;
  }

  @Override
  public boolean containsEdge(@Nullable Use use) {
    return use != null
        && containsVertex(use.user())
        && use.index() < use.user().operandCount()
        && use.user().input(use.index()) == use;
  }

  @Override
  public Op getEdgeSource(Use use) {
    return use.value().owner();
  }

  @Override
  public Op getEdgeTarget(Use use) {
    return use.user();
  }

  @Override
  public Set<Use> incomingEdgesOf(Op op) {
    assertVertexExist(op);
    return new LinkedHashSet<>(op.inputs());
  }

  @Override
  public Set<Use> outgoingEdgesOf(Op op) {
    assertVertexExist(op);
    Set<Use> uses = new LinkedHashSet<>();
    op.results().forEach(result -> uses.addAll(result.uses()));
    for (Region region : op.regions()) {
      for (Block block : region.blocks()) {
        block.arguments().forEach(argument -> uses.addAll(argument.uses()));
      }
    }
    return uses;
  }

  @Override
  public Set<Use> edgesOf(Op op) {
    Set<Use> uses = incomingEdgesOf(op);
    uses.addAll(outgoingEdgesOf(op));
    return uses;
  }

  @Override
  public @Nullable Set<Use> getAllEdges(Op source, Op target) {
    if (!containsVertex(source) || !containsVertex(target)) {
      return null;
    }
    Set<Use> uses = incomingEdgesOf(target);
    uses.removeIf(use -> getEdgeSource(use) != source);
    return uses;
  }

  @Override
  public @Nullable Use getEdge(Op source, Op target) {
    Set<Use> uses = getAllEdges(source, target);
    return uses == null || uses.isEmpty() ? null : uses.iterator().next();
  }

  @Override
  public int inDegreeOf(Op op) {
    assertVertexExist(op);
    return op.operandCount();
  }

  @Override
  public int outDegreeOf(Op op) {
    return outgoingEdgesOf(op).size();
  }

  @Override
  public int degreeOf(Op op) {
    return inDegreeOf(op) + outDegreeOf(op);
  }

  @Override
  public GraphType getType() {
    return TYPE;
  }

  @Override
  public double getEdgeWeight(Use use) {
    return DEFAULT_EDGE_WEIGHT;
  }

  @Override
  public @Nullable Supplier<Op> getVertexSupplier() {
    return null;
  }

  @Override
  public @Nullable Supplier<Use> getEdgeSupplier() {
    return null;
  }

  @Override
  public void setEdgeWeight(Use use, double weight) {
    throw new UnsupportedOperationException("an op graph has no weights: use AsWeightedGraph");
  }

  @Override
  public Op addVertex() {
    throw editThroughOps();
  }

  @Override
  public boolean addVertex(Op op) {
    throw editThroughOps();
  }

  @Override
  public boolean removeVertex(Op op) {
    throw editThroughOps();
  }

  @Override
  public Use addEdge(Op source, Op target) {
    throw editThroughOps();
  }

  @Override
  public boolean addEdge(Op source, Op target, Use use) {
    throw editThroughOps();
  }

  @Override
  public Use removeEdge(Op source, Op target) {
    throw editThroughOps();
  }

  @Override
  public boolean removeEdge(Use use) {
    throw editThroughOps();
  }

  private static UnsupportedOperationException editThroughOps() {
    return new UnsupportedOperationException("edit an op graph through Builder, Op and Use");
  }
}
