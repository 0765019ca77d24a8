package dev.settle.dataflow.vertex;

import dev.settle.dataflow.SolverException;
import dev.settle.dataflow.engine.Failures;
import dev.settle.graph.algo.EdgeList;
import dev.settle.graph.algo.IntGraph;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** Copies each procedure once for each string of the last few calls that can lead to it. */
final class CallStrings implements Expansion {
  /** How many vertices and edges the copies may add to the graph's own. */
  private static final long LIMIT = 20_000_000;

  /** What it costs to keep a context, beside its sites, counted in vertices. */
  private static final int CONTEXT_COST = 16;

  /** A procedure in one context. */
  private record Instance(int procedure, List<Object> context) {}

  private final Procedures procedures;
  private final int depth;
  private final List<Instance> instances = new ArrayList<>();

  /** The copies of an instance are numbered from here on, by the rank of their vertices. */
  private final Map<Instance, Integer> firstCopies = new HashMap<>();

  private final BitSet instantiated = new BitSet();
  private long room;
  private int copyCount;

  private final IntGraph copiesByVertex;
  private final int[] vertices;
  private final int[] instanceOfCopy;
  private final IntArrayList edges = new IntArrayList();
  private final IntArrayList sources = new IntArrayList();
  private final IntArrayList targets = new IntArrayList();

  CallStrings(Snapshot<?, ?> graph, Procedures procedures, int depth) {
    this.procedures = procedures;
    this.depth = depth;
    int size = graph.vertices.size();
    room = LIMIT + size + graph.edges.size();
    // All instances are counted before any is laid out, so that a refusal costs little memory.
    findInstances(graph);
    EdgeList members = new EdgeList(size);
    for (int vertex = 0; vertex < size; vertex++) {
      members.add(procedures.of(vertex), vertex);
    }
    IntGraph verticesByProcedure = members.toGraph();
    EdgeList copies = new EdgeList(size);
    vertices = new int[copyCount];
    instanceOfCopy = new int[copyCount];
    int copy = 0;
    for (int i = 0; i < instances.size(); i++) {
      for (int vertex : verticesByProcedure.neighbours(instances.get(i).procedure())) {
        vertices[copy] = vertex;
        instanceOfCopy[copy] = i;
        copies.add(vertex, copy++);
      }
      addArcs(instances.get(i));
    }
    copiesByVertex = copies.toGraph();
  }

  /**
   * Starts from the procedures that nothing calls, and then from those that only recursion does.
   */
  private void findInstances(Snapshot<?, ?> graph) {
    BitSet called = new BitSet();
    for (int edge = 0; edge < graph.edges.size(); edge++) {
      if (!procedures.isLocal(edge)) {
        called.set(procedures.of(procedures.calleeEnd(edge)));
      }
    }
    for (boolean uncalledOnly : List.of(true, false)) {
      for (int vertex = 0; vertex < graph.vertices.size(); vertex++) {
        int procedure = procedures.of(vertex);
        if (!instantiated.get(procedure) && !(uncalledOnly && called.get(procedure))) {
          addWithCallees(new Instance(procedure, List.of()));
        }
      }
    }
  }

  private void addWithCallees(Instance root) {
    int next = instances.size();
    add(root);
    while (next < instances.size()) {
      Failures.throwIfInterrupted();
      Instance caller = instances.get(next++);
      for (int edge : procedures.edges.neighbours(caller.procedure())) {
        if (!procedures.isLocal(edge)) {
          add(callee(caller, edge));
        }
      }
    }
  }

  private void add(Instance instance) {
    if (firstCopies.putIfAbsent(instance, copyCount) != null) {
      return;
    }
    int procedure = instance.procedure();
    instances.add(instance);
    copyCount += procedures.size(procedure);
    room -= procedures.size(procedure);
    room -= procedures.edges.end(procedure) - procedures.edges.start(procedure);
    room -= instantiated.get(procedure) ? CONTEXT_COST + instance.context().size() : 0;
    instantiated.set(procedure);
    if (room < 0) {
      throw new SolverException(
          SolverException.Kind.TOO_MANY_CONTEXTS,
          "a context of %d calls would add more than %d vertices and edges: use a smaller one"
              .formatted(depth, LIMIT));
    }
  }

  private Instance callee(Instance caller, int edge) {
    List<Object> sites = new ArrayList<>(caller.context());
    sites.add(procedures.site(edge));
    List<Object> last = sites.subList(Math.max(0, sites.size() - depth), sites.size());
    return new Instance(procedures.of(procedures.calleeEnd(edge)), List.copyOf(last));
  }

  private void addArcs(Instance instance) {
    for (int edge : procedures.edges.neighbours(instance.procedure())) {
      Instance far = procedures.isLocal(edge) ? instance : callee(instance, edge);
      int inCaller = copy(procedures.callerEnd(edge), instance.context());
      int inCallee = copy(procedures.calleeEnd(edge), far.context());
      edges.add(edge);
      sources.add(procedures.isReturn(edge) ? inCallee : inCaller);
      targets.add(procedures.isReturn(edge) ? inCaller : inCallee);
    }
  }

  @Override
  public int copyCount() {
    return copyCount;
  }

  @Override
  public int vertex(int copy) {
    return vertices[copy];
  }

  @Override
  public List<Object> context(int copy) {
    return instances.get(instanceOfCopy[copy]).context();
  }

  @Override
  public int copy(int vertex, List<Object> context) {
    Integer first = firstCopies.get(new Instance(procedures.of(vertex), context));
    return first == null ? -1 : first + procedures.rank(vertex);
  }

  @Override
  public int[] copies(int vertex) {
    return copiesByVertex.neighbours(vertex);
  }

  @Override
  public int arcCount() {
    return edges.size();
  }

  @Override
  public int edge(int arc) {
    return edges.get(arc);
  }

  @Override
  public int source(int arc) {
    return sources.get(arc);
  }

  @Override
  public int target(int arc) {
    return targets.get(arc);
  }
}
