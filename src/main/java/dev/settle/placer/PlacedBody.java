package dev.settle.placer;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.diagnostics.Naming;
import dev.settle.placer.diagnostics.Reasons;
import dev.settle.placer.groups.Assignment;
import dev.settle.placer.groups.Constraint;
import dev.settle.placer.groups.Invocation;
import dev.settle.placer.groups.PlacedGraph;
import dev.settle.placer.kernels.DeviceTypes;
import dev.settle.placer.kernels.Devices;
import dev.settle.placer.workgraph.Scope;
import dev.settle.placer.workgraph.Vertex;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.usage.Purpose;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The placement of the main graph, or of a function for one call. A method that takes a node throws
 * {@link IllegalArgumentException} if the node is of another body.
 */
public final class PlacedBody {
  private final CallPlacer calls;
  private final PlacedGraph placed;
  private final Scope scope;
  private final Naming naming;
  private final String path;
  private final @Nullable PlacedBody caller;

  PlacedBody(
      CallPlacer calls,
      PlacedGraph placed,
      Scope scope,
      Naming naming,
      @Nullable PlacedBody caller) {
    this.calls = calls;
    this.placed = placed;
    this.scope = scope;
    this.naming = naming;
    this.path = naming.prefix() + scope.path;
    this.caller = caller;
  }

  /** Returns the main graph or function. */
  public Body body() {
    return scope.body;
  }

  /**
   * Returns what stands before the names of its nodes: nothing for the main graph, {@code call/}
   * for a call, and for example {@code loop/body/} where a node runs several functions.
   */
  public String path() {
    return path;
  }

  /** Returns the path under which {@link Placement#distinctBodies} lists this placement. */
  public String firstPath() {
    return calls.paths().get(placed.invocation()) + scope.path;
  }

  /** Returns what a node is run for, in the calls that share this placement. */
  public Purpose purpose(Node node) {
    return calls.purpose(placed.invocation()).and(calls.usage().purpose(node));
  }

  /**
   * Returns whether XLA compiles this body, so that all its nodes are on the device of its call.
   */
  public boolean isCompiled() {
    return placed.invocation().mode() == Invocation.Mode.COMPILED;
  }

  /** Returns whether the body runs on the device of its call, whatever its nodes ask for. */
  public boolean followsCaller() {
    return placed.invocation().mode() != Invocation.Mode.PLACED;
  }

  /** Returns the index in the cluster of a node's device, unless an error leaves it without one. */
  public OptionalInt deviceIndex(Node node) {
    return index(deviceOrNone(node));
  }

  int deviceOrNone(Node node) {
    return placed.assignment().device(vertex(node));
  }

  String name(Node node) {
    return path.isEmpty() ? node.name() : path + node.name();
  }

  /** Returns a node's device, unless an error leaves it without one. */
  public Optional<DeviceName> device(Node node) {
    int device = deviceOrNone(node);
    return device == Devices.NONE ? Optional.empty() : Optional.of(placed.devices().name(device));
  }

  /**
   * Returns the indexes of the devices that can run a node and all that is tied to it, the best
   * liked first. Requests play no part.
   */
  public List<Integer> supportedDevices(Node node) {
    return placed.devices().all(DeviceName.ANY, placed.groups().constraint(vertex(node)).types());
  }

  /** Returns whether a node is on the best liked of its {@link #supportedDevices}. */
  public boolean isOnDefaultDevice(Node node) {
    return supportedDevices(node).indexOf(deviceOrNone(node)) == 0;
  }

  /**
   * Returns the colocation groups, which hold each node once, in the order of their first nodes.
   */
  public List<ColocationGroup> groups() {
    Map<Integer, List<Vertex>> members = new LinkedHashMap<>();
    for (Node node : body().nodes()) {
      members
          .computeIfAbsent(placed.groups().root(vertex(node)), unused -> new ArrayList<>(1))
          .add(vertex(node));
    }
    return members.values().stream().map(this::group).toList();
  }

  private ColocationGroup group(List<Vertex> members) {
    Constraint constraint = placed.groups().constraint(members.get(0));
    Assignment assignment = placed.assignment();
    return new ColocationGroup(
        members.stream().map(member -> Objects.requireNonNull(member.node)).toList(),
        constraint.request(),
        placed.devices().all(DeviceName.ANY, constraint.types()),
        placed.devices().all(assignment.effectiveRequest(constraint), assignment.types(constraint)),
        index(assignment.device(members.get(0))));
  }

  /**
   * Returns the requests, ties, missing kernels and defaults that decided a node's device. The last
   * step says where the node is. The time taken does not grow with the graph.
   */
  public List<Step> why(Node node) {
    return new Reasons(placed, naming).of(vertex(node));
  }

  Optional<String> whyNotOn(Node node, DeviceName device) {
    Vertex vertex = vertex(node);
    String type = Objects.requireNonNull(device.type());
    DeviceTypes types = placed.groups().constraint(vertex).types();
    return placed.devices().names(types).contains(type)
        ? Optional.empty()
        : Optional.of(new Reasons(placed, naming).missingKernel(vertex, type));
  }

  /**
   * Returns the placements of the functions that a node runs. A recursive call is left out where it
   * would repeat a function that is already on the path.
   */
  public List<PlacedBody> calls(Node node) {
    vertex(node);
    List<PlacedBody> bodies = new ArrayList<>();
    for (Scope inner : scope.inlinedAt(node)) {
      bodies.add(new PlacedBody(calls, placed, inner, naming, this));
    }
    for (CallPlacer.Site site : calls.sites(scope, node)) {
      PlacedGraph callee = calls.graph(site.invocation());
      if (!isWithin(site.call().function())) {
        Naming inner = new Naming(path + site.call().path(node));
        bodies.add(new PlacedBody(calls, callee, callee.graph().top, inner, this));
      }
    }
    return bodies;
  }

  /** Returns the nodes that run a function, in file order. */
  public List<Node> callers() {
    return List.copyOf(scope.callers());
  }

  /** Returns the placements of the functions that all its nodes run, in file order. */
  public List<PlacedBody> calls() {
    List<PlacedBody> bodies = new ArrayList<>();
    scope.callers().forEach(node -> bodies.addAll(calls(node)));
    return bodies;
  }

  private boolean isWithin(Body function) {
    for (PlacedBody at = this; at != null; at = at.caller) {
      if (at.body().equals(function)) {
        return true;
      }
    }
    return false;
  }

  private Vertex vertex(Node node) {
    if (!node.body().equals(body())) {
      throw new IllegalArgumentException("'" + node + "' is not a node of " + body());
    }
    return scope.vertex(node.index());
  }

  private static OptionalInt index(int device) {
    return device == Devices.NONE ? OptionalInt.empty() : OptionalInt.of(device);
  }

  @Override
  public String toString() {
    return path.isEmpty() ? body().name() : path;
  }
}
