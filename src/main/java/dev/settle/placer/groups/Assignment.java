package dev.settle.placer.groups;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.kernels.DeviceTypes;
import dev.settle.placer.kernels.Devices;
import dev.settle.placer.workgraph.Request;
import dev.settle.placer.workgraph.Vertex;
import dev.settle.placer.workgraph.WorkGraph;
import dev.settle.tensorflow.registry.OpRegistry.Category;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.eclipse.collections.impl.map.mutable.primitive.LongObjectHashMap;

/** Gives each colocation group a device, in the two passes of TensorFlow's {@code Placer}. */
public final class Assignment {
  /** What chose among the devices that a group's constraint allows. */
  public enum Heuristic {
    /** The group had no candidate. */
    FAILED,
    /** It took the candidate that sorts first. */
    FIRST,
    /** It took the device of the function's call. */
    CALLER,
    /** A vertex that only reads a shape, or hands a tensor on, stayed with its input. */
    INPUT,
    /** A vertex without inputs went to its consumers. */
    CONSUMERS
  }

  /** What a group may choose from, and the candidate that sorts first. */
  private record Choice(DeviceName request, DeviceTypes types, int first) {}

  private final WorkGraph graph;
  private final Groups groups;
  private final Devices devices;
  private final Invocation invocation;

  /** The device of each vertex that has had its turn. */
  private final int[] assigned;

  // By root: the vertex that came first in its group, and the rule that it followed.
  private final int[] deciders;
  private final Heuristic[] rules;

  /** By kind and request, for the vertices that nothing else constrains. */
  private final LongObjectHashMap<Choice> plainChoices = new LongObjectHashMap<>();

  private final List<Vertex> failures = new ArrayList<>();

  public Assignment(WorkGraph graph, Groups groups, Devices devices, Invocation invocation) {
    this.graph = graph;
    this.groups = groups;
    this.devices = devices;
    this.invocation = invocation;
    assigned = new int[graph.size()];
    deciders = new int[graph.size()];
    rules = new Heuristic[graph.size()];
    Arrays.fill(assigned, Devices.NONE);
    graph.arguments.forEach(argument -> assigned[argument.id] = argument.pinned);
    graph.results.forEach(result -> assigned[result.id] = result.pinned);
    List<Vertex> generators = new ArrayList<>();
    for (int id = 0; id < assigned.length; id++) {
      Vertex vertex = graph.vertex(id);
      if (vertex.kind.isGenerator()) {
        generators.add(vertex);
      } else {
        assign(vertex);
      }
    }
    generators.forEach(this::assign);
  }

  /** Returns the device of a vertex, or {@link Devices#NONE}. */
  public int device(Vertex vertex) {
    return assigned[vertex.id];
  }

  /** Returns the member of a vertex's group for which the device was chosen. */
  public Vertex decider(Vertex vertex) {
    return graph.vertex(deciders[groups.root(vertex)]);
  }

  public Heuristic rule(Vertex vertex) {
    return rules[groups.root(vertex)];
  }

  /** Returns the first vertex of each group that has no candidate, in the order of assignment. */
  public List<Vertex> failures() {
    return failures;
  }

  /** Returns the types that a group may use. */
  public DeviceTypes types(Constraint constraint) {
    return devices.withoutXlaUnlessAsked(constraint.types(), constraint.request());
  }

  /** Returns the request that a group's candidates match, which soft placement may have relaxed. */
  public DeviceName effectiveRequest(Constraint constraint) {
    return invocation.soft() ? relaxedRequest(constraint) : constraint.request();
  }

  /** Returns the first request in soft placement's order that has a candidate, or else the last. */
  public DeviceName relaxedRequest(Constraint constraint) {
    DeviceTypes types = types(constraint);
    DeviceName request = constraint.request();
    if (devices.first(request, types) == Devices.NONE) {
      Iterator<DeviceName> weaker = constraint.relaxations().iterator();
      while (weaker.hasNext() && devices.first(request, types) == Devices.NONE) {
        request = weaker.next();
      }
    }
    return request;
  }

  private void assign(Vertex vertex) {
    if (vertex.isRemoved || vertex.pinned != Devices.NONE) {
      return;
    }
    int root = groups.root(vertex);
    if (rules[root] == null) {
      deciders[root] = vertex.id;
      rules[root] = decide(vertex);
    }
    assigned[vertex.id] = assigned[deciders[root]];
  }

  private Heuristic decide(Vertex vertex) {
    Choice choice = groups.isPlain(vertex) ? plainChoice(vertex) : choice(vertex);
    DeviceTypes types = choice.types;
    DeviceName request = choice.request;
    int neighbour = vertex.kind.isGenerator() ? deviceOfConsumers(vertex) : deviceOfInput(vertex);
    if (devices.isCandidate(neighbour, request, types)) {
      assigned[vertex.id] = neighbour;
      return vertex.kind.isGenerator() ? Heuristic.CONSUMERS : Heuristic.INPUT;
    }
    if (devices.isCandidate(invocation.device(), request, types)) {
      assigned[vertex.id] = invocation.device();
      return Heuristic.CALLER;
    }
    assigned[vertex.id] = choice.first;
    if (assigned[vertex.id] == Devices.NONE) {
      failures.add(vertex);
      return Heuristic.FAILED;
    }
    return Heuristic.FIRST;
  }

  private Choice choice(Vertex vertex) {
    Constraint constraint = groups.constraint(vertex);
    DeviceName request = effectiveRequest(constraint);
    return new Choice(request, types(constraint), devices.first(request, types(constraint)));
  }

  private Choice plainChoice(Vertex vertex) {
    long key = ((long) vertex.kind.id() << Integer.SIZE) | vertex.request.id();
    Choice choice = plainChoices.get(key);
    if (choice == null) {
      choice = choice(vertex);
      plainChoices.put(key, choice);
    }
    return choice;
  }

  private int deviceOfInput(Vertex vertex) {
    boolean follows =
        vertex.kind.has(Category.METADATA)
            || (vertex.kind.has(Category.IDENTITY) && isBetweenEquals(vertex));
    int edge = follows ? graph.firstIn(vertex.id) : WorkGraph.END;
    return edge == WorkGraph.END ? Devices.NONE : assigned[graph.source(edge)];
  }

  /** TensorFlow compares the requests of the two neighbours as text. */
  private boolean isBetweenEquals(Vertex vertex) {
    int in = graph.firstIn(vertex.id);
    int out = graph.firstOut(vertex.id);
    if (!vertex.request.isEmpty() || in == WorkGraph.END || out == WorkGraph.END) {
      return false;
    }
    if (graph.nextIn(in) != WorkGraph.END || graph.nextOut(out) != WorkGraph.END) {
      return false;
    }
    Request after =
        graph.target(out) == WorkGraph.SINK
            ? Request.NONE
            : graph.vertex(graph.target(out)).request;
    return graph.vertex(graph.source(in)).request.text().equals(after.text());
  }

  private int deviceOfConsumers(Vertex vertex) {
    int common = Devices.NONE;
    for (int edge = graph.firstOut(vertex.id); edge != WorkGraph.END; edge = graph.nextOut(edge)) {
      int device =
          graph.target(edge) == WorkGraph.SINK ? Devices.NONE : assigned[graph.target(edge)];
      if (device == Devices.NONE || (common != Devices.NONE && device != common)) {
        return Devices.NONE;
      }
      common = device;
    }
    return common;
  }
}
