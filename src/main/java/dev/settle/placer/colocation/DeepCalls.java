package dev.settle.placer.colocation;

import dev.settle.placer.diagnostics.Findings;
import dev.settle.placer.diagnostics.StructureReport;
import dev.settle.placer.groups.Conflict;
import dev.settle.placer.groups.Constraint;
import dev.settle.placer.groups.Groups;
import dev.settle.placer.groups.Invocation;
import dev.settle.placer.groups.Tie;
import dev.settle.placer.lowering.GraphImport;
import dev.settle.placer.lowering.Session;
import dev.settle.placer.workgraph.Vertex;
import dev.settle.placer.workgraph.WorkGraph;
import dev.settle.placer.workgraph.WorkGraph.Tensor;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.CallKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.tensorflow.proto.DataType;

/**
 * The calls of one work graph whose functions return a resource. Only the body can tell where that
 * resource is, so TensorFlow looks into these calls, and carries what it finds to {@code Identity}
 * nodes that it adds round them.
 */
public final class DeepCalls {
  /**
   * What a function needs of its caller.
   *
   * @param classes the class of each argument and then of each result; those of one class are in
   *     one group inside the function
   * @param constraints the constraint of each class
   */
  private record Summary(List<Integer> classes, List<Constraint> constraints) {}

  /** Looks into each function once, where TensorFlow does so for every call. */
  public static final class Summaries {
    private final Map<Invocation, Summary> known = new HashMap<>();
    private final Set<Body> open = new HashSet<>();

    public Summaries() {}

    private Summary of(Session session, Invocation invocation, Findings findings) {
      Summary summary = known.get(invocation);
      if (summary == null) {
        open.add(invocation.body());
        Session.requireShallow(session.model, open.size());
        summary = summarise(session, this, invocation, findings);
        open.remove(invocation.body());
        known.put(invocation, summary);
      }
      return summary;
    }
  }

  private final Session session;
  private final Summaries summaries;
  private final WorkGraph graph;
  private final Map<Vertex, Body> functions = new LinkedHashMap<>();
  private final Set<String> names = new HashSet<>();
  private final Map<String, Integer> nextSuffix = new HashMap<>();

  private DeepCalls(Session session, Summaries summaries, WorkGraph graph) {
    this.session = session;
    this.summaries = summaries;
    this.graph = graph;
  }

  /** Finds the deep calls of a graph, and puts an {@code Identity} on each of their tensors. */
  public static DeepCalls isolate(Session session, Summaries summaries, WorkGraph graph) {
    DeepCalls calls = new DeepCalls(session, summaries, graph);
    for (Vertex vertex : graph.select(kind -> kind.callKind() == CallKind.PARTITIONED)) {
      session
          .model
          .function(vertex.kind.attribute("f").getFunc().getName())
          .filter(DeepCalls::returnsResource)
          .ifPresent(function -> calls.functions.put(vertex, function));
    }
    for (int id = 0; id < graph.size() && !calls.functions.isEmpty(); id++) {
      calls.names.add(graph.vertex(id).name);
    }
    for (Vertex call : calls.functions.keySet()) {
      calls.isolateInputs(call);
      calls.isolateOutputs(call);
    }
    return calls;
  }

  private static boolean returnsResource(Body function) {
    return function.definition().orElseThrow().getOutputArgList().stream()
        .anyMatch(result -> result.getType() == DataType.DT_RESOURCE);
  }

  boolean contains(Vertex vertex) {
    return functions.containsKey(vertex);
  }

  private void isolateInputs(Vertex call) {
    for (int edge : graph.dataInputs(call)) {
      Tensor input = graph.tensor(edge);
      reroute(edge, addIdentity(call, input.vertex().name + "_" + call.name, input));
    }
  }

  private void isolateOutputs(Vertex call) {
    BitSet used = new BitSet();
    for (int edge : graph.dataOutputs(call)) {
      used.set(graph.sourcePort(edge));
      String name = call.name + "_" + graph.vertex(graph.target(edge)).name;
      reroute(edge, addIdentity(call, name, graph.tensor(edge)));
    }
    for (int port = used.nextClearBit(0);
        port < call.kind.outputs().size();
        port = used.nextClearBit(port + 1)) {
      addIdentity(call, call.name, new Tensor(call, port));
    }
  }

  private Vertex addIdentity(Vertex call, String stem, Tensor input) {
    String name = stem;
    while (!names.add(name)) {
      name = stem + "_" + (nextSuffix.merge(stem, 1, Integer::sum) - 1);
    }
    return graph.addFor(
        call, name, session.kinds.forwarding("Identity", input.type()), List.of(input));
  }

  private void reroute(int edge, Vertex identity) {
    graph.disconnect(edge);
    graph.connect(identity.id, 0, graph.target(edge), graph.targetPort(edge));
  }

  /**
   * Ties and limits the vertices round each call as its function demands. TensorFlow keeps the
   * calls in a hash set of addresses, which yields the last one first unless two share a bucket.
   */
  void apply(Colocation colocation, Findings findings) {
    List<Map.Entry<Vertex, Body>> calls = new ArrayList<>(functions.entrySet());
    Collections.reverse(calls);
    for (Map.Entry<Vertex, Body> entry : calls) {
      Vertex call = entry.getKey();
      if (summaries.open.contains(entry.getValue())) {
        StructureReport.reportRecursion(call, entry.getValue(), findings);
      } else {
        Invocation inner = Invocation.entry(entry.getValue(), colocation.soft);
        Findings inside = findings.within(call.shownName() + "/");
        apply(call, summaries.of(session, inner, inside), colocation);
      }
    }
  }

  private void apply(Vertex call, Summary summary, Colocation colocation) {
    SortedMap<Integer, List<Tie>> ties = new TreeMap<>();
    Map<Integer, Vertex> firsts = new HashMap<>();
    Set<Vertex> resources = new HashSet<>();
    int arguments =
        Objects.requireNonNull(functions.get(call)).definition().orElseThrow().getInputArgCount();
    List<Map.Entry<Integer, Vertex>> ports = new ArrayList<>();
    for (int edge : graph.dataInputs(call)) {
      if (graph.targetPort(edge) < arguments) {
        ports.add(Map.entry(graph.targetPort(edge), graph.vertex(graph.source(edge))));
      }
    }
    for (int edge : graph.dataOutputs(call)) {
      Vertex identity = graph.vertex(graph.target(edge));
      if (arguments + graph.sourcePort(edge) < summary.classes.size()) {
        ports.add(Map.entry(arguments + graph.sourcePort(edge), identity));
      }
      if (graph.tensor(edge).type() == DataType.DT_RESOURCE) {
        resources.add(identity);
      }
    }
    for (Map.Entry<Integer, Vertex> port : ports) {
      Integer group = summary.classes.get(port.getKey());
      Vertex first = firsts.computeIfAbsent(group, unused -> port.getValue());
      ties.computeIfAbsent(group, unused -> new ArrayList<>())
          .add(new Tie.ThroughCall(first, port.getValue(), call));
    }
    for (List<Tie> ofClass : ties.values()) {
      for (Tie tie : ofClass) {
        if (resources.contains(tie.second())) {
          colocation.bind(tie);
        } else {
          colocation.join(tie, tie.first(), tie.first());
        }
      }
    }
    ties.forEach(
        (group, ofClass) ->
            limit(call, ofClass.get(0).first(), summary.constraints.get(group), colocation));
  }

  private static void limit(Vertex call, Vertex port, Constraint needed, Colocation colocation) {
    Constraint inner =
        needed.withWitnesses(
            needed.witnesses().stream().map(witness -> witness.through(call, port)).toList());
    Constraint outer = colocation.groups.constraint(port);
    Optional<Constraint> named = outer.mergeNames(inner, colocation.soft, false);
    if (named.isPresent()) {
      colocation.groups.constrain(port, named.get().mergeTypes(inner).orElse(named.get()));
    } else {
      Conflict conflict = Conflict.between(Groups.Outcome.NAMES_CONFLICT, outer, inner);
      colocation.conflicts.failedJoin(new Tie.ThroughCall(port, port, call), call, conflict);
    }
  }

  private static Summary summarise(
      Session session, Summaries summaries, Invocation invocation, Findings findings) {
    WorkGraph graph = GraphImport.read(session, invocation.body(), findings);
    DeepCalls calls = isolate(session, summaries, graph);
    Colocation colocation = new Colocation(session, graph, invocation, findings);
    colocation.checkVertices();
    colocation.tie(calls, false);
    List<Vertex> ports = new ArrayList<>(graph.arguments);
    ports.addAll(graph.results);
    Map<Integer, Integer> classOfRoot = new HashMap<>();
    Summary summary = new Summary(new ArrayList<>(), new ArrayList<>());
    for (Vertex port : ports) {
      Integer root = colocation.groups.root(port);
      if (classOfRoot.putIfAbsent(root, classOfRoot.size()) == null) {
        summary.constraints.add(colocation.groups.constraint(port));
      }
      summary.classes.add(classOfRoot.get(root));
    }
    return summary;
  }
}
