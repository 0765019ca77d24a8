package dev.settle.jit.graph;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Cluster;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.Placement;
import dev.settle.placer.PlacerOptions;
import dev.settle.placer.kernels.NodeKind;
import dev.settle.placer.lowering.GraphImport;
import dev.settle.placer.lowering.Session;
import dev.settle.placer.workgraph.Vertex;
import dev.settle.placer.workgraph.WorkGraph;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One body as TensorFlow imports it, with a device for each node.
 *
 * <p>Vertices are numbered from 0 in TensorFlow's node order, and {@link #edges} has its edge
 * order. Nothing is lowered or removed, so each vertex is a node of the body, or the {@code _Arg}
 * or {@code _Retval} of a function. A vertex without consumers has an edge to {@link
 * WorkGraph#SINK}, and those edges come last.
 */
public final class JitGraph {
  /** The device of a function's {@code _Arg} and {@code _Retval}, which are never clustered. */
  public static final int NO_DEVICE = -1;

  private final Model model;
  private final Body body;
  private final Cluster cluster;
  private final WorkGraph edges;
  private final int[] devices;

  private JitGraph(Model model, Body body, Cluster cluster, ToIntFunction<Node> deviceOf) {
    this.model = model;
    this.body = body;
    this.cluster = cluster;
    edges = GraphImport.read(new Session(model, cluster, PlacerOptions.DEFAULT), body);
    devices = new int[edges.size()];
    Arrays.fill(devices, NO_DEVICE);
    for (Node node : body.nodes()) {
      devices[vertex(node)] = deviceOf.applyAsInt(node);
    }
  }

  /** Imports one body of a placement. */
  public static JitGraph of(Placement placement, PlacedBody placed) {
    return of(
        placement.model(),
        placed.body(),
        placement.cluster(),
        node -> placed.deviceIndex(node).orElse(NO_DEVICE));
  }

  /** Imports a body, given the index in {@code cluster} of each node's device. */
  public static JitGraph of(Model model, Body body, Cluster cluster, ToIntFunction<Node> deviceOf) {
    return new JitGraph(model, body, cluster, deviceOf);
  }

  public Model model() {
    return model;
  }

  public Body body() {
    return body;
  }

  /** Returns the devices, whose indexes {@link #device} gives. */
  public Cluster cluster() {
    return cluster;
  }

  /** Returns the edges, by the same vertex numbers. They must not be edited. */
  public WorkGraph edges() {
    return edges;
  }

  /** Returns the number of vertices. */
  public int size() {
    return devices.length;
  }

  public int vertex(Node node) {
    return edges.top.vertex(node.index()).id;
  }

  /** Returns the node of a vertex, or null for an argument or result of a function. */
  public @Nullable Node node(int vertex) {
    return at(vertex).node;
  }

  public String name(int vertex) {
    return at(vertex).name;
  }

  /**
   * Returns a vertex's op and types. Many vertices share a kind, so what depends on it alone can be
   * kept by its id. Read attributes whose names start with an underscore from the node instead.
   */
  public NodeKind kind(int vertex) {
    return at(vertex).kind;
  }

  /** Returns the vertices whose kinds pass a test, which is asked once for each kind. */
  public BitSet select(Predicate<NodeKind> test) {
    BitSet selected = new BitSet();
    for (Vertex vertex : edges.select(test)) {
      selected.set(vertex.id);
    }
    return selected;
  }

  /** Returns the index in the cluster of a vertex's device, or {@link #NO_DEVICE}. */
  public int device(int vertex) {
    return devices[vertex];
  }

  /** Returns the device of a vertex that has one. */
  public DeviceName deviceName(int vertex) {
    return cluster.device(devices[vertex]).name();
  }

  private Vertex at(int vertex) {
    return edges.vertex(vertex);
  }
}
