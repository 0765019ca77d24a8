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
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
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

  // The fields of an edge's row in the edges table. A removed edge has the source END.
  private static final int SOURCE = 0;
  private static final int SOURCE_PORT = 1;
  private static final int TARGET = 2;
  private static final int TARGET_PORT = 3;
  private static final int NEXT_IN = 4;
  private static final int NEXT_OUT = 5;
  private static final int EDGE_FIELDS = 6;

  // The fields of a vertex's row in the lists table.
  private static final int FIRST_IN = 0;
  private static final int LAST_IN = 1;
  private static final int FIRST_OUT = 2;
  private static final int LAST_OUT = 3;
  private static final int LIST_FIELDS = 4;

  public final Scope top;
  public final List<Vertex> arguments = new ArrayList<>();
  public final List<Vertex> results = new ArrayList<>();

  /** The calls that lowering made, but to functions that refuse to be inlined. */
  public final List<PendingCall> keptCalls = new ArrayList<>();

  private final List<Vertex> vertices;
  private final List<NodeKind> kinds = new ArrayList<>();
  private final BitSet kindIds = new BitSet();
  private final IntArrayList edges;
  private final IntArrayList lists;
  private int namesMade;

  public WorkGraph(Body body, int expectedEdges) {
    top = new Scope(body, "");
    vertices = new ArrayList<>(body.nodes().size());
    lists = new IntArrayList(body.nodes().size() * LIST_FIELDS);
    edges = new IntArrayList(expectedEdges * EDGE_FIELDS);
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
    return edges.size() / EDGE_FIELDS;
  }

  public Vertex add(String name, NodeKind kind, Scope scope) {
    Vertex vertex = new Vertex(vertices.size(), name, kind, scope);
    vertices.add(vertex);
    if (!kindIds.get(kind.id())) {
      kindIds.set(kind.id());
      kinds.add(kind);
    }
    for (int field = 0; field < LIST_FIELDS; field++) {
      lists.add(END);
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
    int edge = edgeCount();
    edges.add(source);
    edges.add(sourcePort);
    edges.add(target);
    edges.add(targetPort);
    edges.add(END);
    edges.add(END);
    append(source, edge, FIRST_OUT, LAST_OUT, NEXT_OUT);
    if (target != SINK) {
      append(target, edge, FIRST_IN, LAST_IN, NEXT_IN);
    }
  }

  /** Makes {@code waiter} wait for {@code awaited}. */
  public void order(Vertex awaited, Vertex waiter) {
    connect(awaited.id, CONTROL, waiter.id, CONTROL);
  }

  private void append(int vertex, int edge, int first, int last, int next) {
    int tail = lists.get(vertex * LIST_FIELDS + last);
    if (tail == END) {
      lists.set(vertex * LIST_FIELDS + first, edge);
    } else {
      edges.set(tail * EDGE_FIELDS + next, edge);
    }
    lists.set(vertex * LIST_FIELDS + last, edge);
  }

  /** Removes an edge. A loop over a vertex's edges may go on from it. */
  public void disconnect(int edge) {
    edges.set(edge * EDGE_FIELDS + SOURCE, END);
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

  boolean isPresent(int edge) {
    return source(edge) != END;
  }

  public boolean isControl(int edge) {
    return sourcePort(edge) == CONTROL;
  }

  public int source(int edge) {
    return edges.get(edge * EDGE_FIELDS + SOURCE);
  }

  public int sourcePort(int edge) {
    return edges.get(edge * EDGE_FIELDS + SOURCE_PORT);
  }

  /** Returns the vertex that an edge enters, or {@link #SINK}. */
  public int target(int edge) {
    return edges.get(edge * EDGE_FIELDS + TARGET);
  }

  public int targetPort(int edge) {
    return edges.get(edge * EDGE_FIELDS + TARGET_PORT);
  }

  public Tensor tensor(int edge) {
    return new Tensor(vertex(source(edge)), sourcePort(edge));
  }

  public int firstIn(int vertex) {
    return present(lists.get(vertex * LIST_FIELDS + FIRST_IN), NEXT_IN);
  }

  public int nextIn(int edge) {
    return present(edges.get(edge * EDGE_FIELDS + NEXT_IN), NEXT_IN);
  }

  public int firstOut(int vertex) {
    return present(lists.get(vertex * LIST_FIELDS + FIRST_OUT), NEXT_OUT);
  }

  public int nextOut(int edge) {
    return present(edges.get(edge * EDGE_FIELDS + NEXT_OUT), NEXT_OUT);
  }

  private int present(int from, int next) {
    int edge = from;
    while (edge != END && !isPresent(edge)) {
      edge = edges.get(edge * EDGE_FIELDS + next);
    }
    return edge;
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
