package dev.settle.graph;

import dev.settle.graph.algo.ReadOnlyGraph;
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
import org.jspecify.annotations.Nullable;

/**
 * The JGraphT back end of {@link OpGraph}. It stores no adjacency of its own, but answers from the
 * ops' operands and use lists. A use of a block argument comes from the op that holds the block.
 */
abstract class UseDefGraph extends ReadOnlyGraph<Op, Use> {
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
  public int inDegreeOf(Op op) {
    assertVertexExist(op);
    return op.operandCount();
  }
}
