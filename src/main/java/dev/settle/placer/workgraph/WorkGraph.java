package dev.settle.placer.workgraph;

import dev.settle.placer.kernels.NodeKind;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.tensorflow.proto.DataType;

/**
 * The graph that TensorFlow's Placer receives: a body after the passes that add and replace nodes.
 *
 * <p>The Placer's answer depends on the order of nodes and of edges, so both are numbered as
 * TensorFlow numbers them. Numbers are never reused, and a vertex lists its edges in their order.
 */
public final class WorkGraph {
  /** The port at both ends of a control edge. */
  public static final int CONTROL = -1;

  /** Ends a list of edges. */
  public static final int END = -1;

  /** The destination of the control edge that leaves a node which nothing consumes. */
  public static final int SINK = -2;

  /** An output of a vertex. */
  public record Tensor(Vertex vertex, int port) {
    public DataType type() {
      return vertex.kind.output(port);
    }
  }

  /** A call that lowering has added, and has not inlined. */
  public record PendingCall(Vertex vertex, Node caller, Callee call) {}

  public final Scope top;
  public final List<Vertex> arguments = new ArrayList<>();
  public final List<Vertex> results = new ArrayList<>();

  /** The calls that lowering made, but to functions that refuse to be inlined. */
  public final List<PendingCall> keptCalls = new ArrayList<>();

  private final List<Vertex> vertices;
  private final List<NodeKind> kinds = new ArrayList<>();
  private final BitSet kindIds = new BitSet();
  private EdgeTable edges = new EdgeTable(0, 0);
  private int namesMade;

  /** Starts a graph that is to get about that many vertices, and then {@link #setEdges}. */
  public WorkGraph(Body body, int expectedVertices) {
    top = new Scope(body, "");
    vertices = new ArrayList<>(expectedVertices);
  }

  /** Gives the graph its first edges, which are among the vertices that it has now. */
  public void setEdges(EdgeTable table) {
    edges = table;
  }

  /** Returns the number of vertices ever added, with those since removed. */
  public int size() {
    return vertices.size();
  }

  public Vertex vertex(int id) {
    return vertices.get(id);
  }

  /**
   * Returns the vertices now present whose kinds pass a test. Most rules concern a few rare kinds,
   * and this spares a large graph that has none of them a pass.
   */
  public List<Vertex> select(Predicate<NodeKind> test) {
    BitSet wanted = new BitSet();
    kinds.forEach(kind -> wanted.set(kind.id(), test.test(kind)));
    List<Vertex> found = new ArrayList<>();
    for (int id = 0; id < vertices.size() && !wanted.isEmpty(); id++) {
      Vertex vertex = vertices.get(id);
      if (wanted.get(vertex.kind.id()) && !vertex.isRemoved) {
        found.add(vertex);
      }
    }
    return found;
  }

  /** Returns the number of edges ever added, with those since removed. */
  public int edgeCount() {
    return edges.count();
  }

  /** Adds a vertex that has no edges. */
  public Vertex add(String name, NodeKind kind, Scope scope) {
    edges.coverVertices(size() + 1);
    return addBeforeEdges(name, kind, scope);
  }

  /** Adds one of the vertices that the table for {@link #setEdges} is to cover. */
  public Vertex addBeforeEdges(String name, NodeKind kind, Scope scope) {
    Vertex vertex = new Vertex(vertices.size(), name, kind, scope);
    vertices.add(vertex);
    if (!kindIds.get(kind.id())) {
      kindIds.set(kind.id());
      kinds.add(kind);
    }
    return vertex;
  }

  /** Adds a vertex for the sake of {@code owner}, with a data edge from each input. */
  public Vertex addFor(Vertex owner, String name, NodeKind kind, List<Tensor> inputs) {
    Vertex vertex = add(name, kind, owner.scope);
    vertex.owner = owner.owner == null ? owner : owner.owner;
    for (int port = 0; port < inputs.size(); port++) {
      connect(inputs.get(port).vertex.id, inputs.get(port).port, vertex.id, port);
    }
    return vertex;
  }

  /** Returns a fresh name, as TensorFlow's {@code Graph::NewName} does. */
  public String newName(String prefix) {
    return prefix + "/_" + namesMade++;
  }

  public void connect(int source, int sourcePort, int target, int targetPort) {
    edges.connect(source, sourcePort, target, targetPort);
  }

  /** Makes {@code waiter} wait for {@code awaited}. */
  public void order(Vertex awaited, Vertex waiter) {
    connect(awaited.id, CONTROL, waiter.id, CONTROL);
  }

  /** Removes an edge. A loop over a vertex's edges may go on from it. */
  public void disconnect(int edge) {
    edges.disconnect(edge);
  }

  /** Moves the consumers of {@code old} to {@code outputs}, and its waiters to {@code done}. */
  public void redirect(Vertex old, List<Tensor> outputs, Vertex done) {
    for (int edge = firstOut(old.id); edge != END; edge = nextOut(edge)) {
      Tensor from = isControl(edge) ? new Tensor(done, CONTROL) : outputs.get(sourcePort(edge));
      connect(from.vertex.id, from.port, target(edge), targetPort(edge));
    }
  }

  /** Removes {@code old} with its edges, and lets {@code replacement} stand for its node. */
  public void replace(Vertex old, Vertex replacement) {
    for (int edge = firstIn(old.id); edge != END; edge = nextIn(edge)) {
      disconnect(edge);
    }
    for (int edge = firstOut(old.id); edge != END; edge = nextOut(edge)) {
      disconnect(edge);
    }
    old.isRemoved = true;
    if (old.node != null) {
      replacement.node = old.node;
      replacement.owner = null;
      old.scope.set(old.node, replacement);
    }
  }

  public boolean isControl(int edge) {
    return sourcePort(edge) == CONTROL;
  }

  public int source(int edge) {
    return edges.source(edge);
  }

  public int sourcePort(int edge) {
    return edges.sourcePort(edge);
  }

  /** Returns the vertex that an edge enters, or {@link #SINK}. */
  public int target(int edge) {
    return edges.target(edge);
  }

  public int targetPort(int edge) {
    return edges.targetPort(edge);
  }

  public Tensor tensor(int edge) {
    return new Tensor(vertex(source(edge)), sourcePort(edge));
  }

  public int firstIn(int vertex) {
    return edges.firstIn(vertex);
  }

  public int nextIn(int edge) {
    return edges.nextIn(edge);
  }

  public int firstOut(int vertex) {
    return edges.firstOut(vertex);
  }

  public int nextOut(int edge) {
    return edges.nextOut(edge);
  }

  /** Returns the data input at each declared port. A missing one is null. */
  public List<@Nullable Tensor> inputsByPort(Vertex vertex) {
    Tensor[] inputs = new Tensor[vertex.kind.inputs().size()];
    for (int edge = firstIn(vertex.id); edge != END; edge = nextIn(edge)) {
      if (!isControl(edge) && targetPort(edge) < inputs.length) {
        inputs[targetPort(edge)] = tensor(edge);
      }
    }
    return Arrays.asList(inputs);
  }

  /** Returns the data edges into a vertex, by port. */
  public List<Integer> dataInputs(Vertex vertex) {
    List<Integer> found = new ArrayList<>();
    for (int edge = firstIn(vertex.id); edge != END; edge = nextIn(edge)) {
      if (!isControl(edge)) {
        found.add(edge);
      }
    }
    found.sort(Comparator.comparingInt(this::targetPort));
    return found;
  }

  /** Returns the data edges out of a vertex, in their order. */
  public List<Integer> dataOutputs(Vertex vertex) {
    List<Integer> found = new ArrayList<>();
    for (int edge = firstOut(vertex.id); edge != END; edge = nextOut(edge)) {
      if (!isControl(edge)) {
        found.add(edge);
      }
    }
    return found;
  }

  /** Returns the vertices that {@code vertex} waits for. */
  public List<Vertex> awaitedBy(Vertex vertex) {
    List<Vertex> awaited = new ArrayList<>();
    for (int edge = firstIn(vertex.id); edge != END; edge = nextIn(edge)) {
      if (isControl(edge)) {
        awaited.add(vertex(source(edge)));
      }
    }
    return awaited;
  }
}
