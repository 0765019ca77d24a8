package dev.settle.placer.check;

import static dev.settle.placer.check.Messages.quote;

import dev.settle.dataflow.GraphAnalysis;
import dev.settle.dataflow.GraphSolution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.Func;
import dev.settle.graph.flow.CallGraph;
import dev.settle.lattice.Lattices;
import dev.settle.lattice.Subset;
import dev.settle.lattice.device.DeviceInfoCache;
import dev.settle.lattice.device.DeviceName;
import dev.settle.lattice.device.DeviceSet;
import dev.settle.lattice.device.XlaDevicePicker;
import dev.settle.lattice.device.XlaDevicePicker.UnknownWithCpu;
import dev.settle.placer.Cluster;
import dev.settle.placer.Code;
import dev.settle.placer.Diagnostic;
import dev.settle.placer.Diagnostic.Fix;
import dev.settle.placer.Diagnostic.Severity;
import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.Diagnostics;
import dev.settle.placer.Edit;
import dev.settle.placer.Placement;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.usage.Demand;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.graph.AsSubgraph;
import org.jgrapht.traverse.BreadthFirstIterator;

/**
 * Checks the requests of the ops that one compiled call runs, which all get the call's device. XLA
 * ignores them, so long as those that are left after inlining are device names.
 */
final class CompiledRequests {
  private static final int NODES_EXPLAINED = 3;

  /** Calls that agree in this have the same findings. */
  private record Key(Body function, DeviceName device) {}

  private final CompiledCall call;
  private final List<Node> malformed = new ArrayList<>();
  private final List<Node> absent = new ArrayList<>();
  private final List<Node> conflicting = new ArrayList<>();
  private final List<Node> agreeing = new ArrayList<>();
  private final List<Node> ignored = new ArrayList<>();

  private CompiledRequests(CompiledCall call, List<Node> requesters, Cluster cluster) {
    this.call = call;
    Map<DeviceName, List<Node>> byDevice = new LinkedHashMap<>();
    for (Node node : requesters) {
      Optional<DeviceName> request = DeviceName.parse(node.device());
      if (request.isEmpty()) {
        malformed.add(node);
      } else if (cluster.has(request.get())) {
        byDevice.computeIfAbsent(complete(request.get()), unused -> new ArrayList<>()).add(node);
      } else {
        absent.add(node);
      }
    }
    sortOut(byDevice);
  }

  /** Checks each call. A request that could not be met even without XLA has the given severity. */
  static List<Diagnostic> find(Placement placement, List<CompiledCall> calls, Severity ifIgnored) {
    if (calls.isEmpty()) {
      return List.of();
    }
    Model model = placement.model();
    GraphSolution<Func, Subset<Node>> requesters =
        new Solver()
            .solve(
                callsBelow(model, calls),
                GraphAnalysis.<Func, CallGraph.Call, Subset<Node>>backward(
                    "requests",
                    Lattices.powerset(),
                    (function, below) -> below.union(requestersIn(model, function))));
    Set<Key> seen = new HashSet<>();
    List<Diagnostic> findings = new ArrayList<>();
    for (CompiledCall call : calls) {
      Body function = call.callee().body();
      if (seen.add(new Key(function, call.device()))) {
        Comparator<Node> order =
            Comparator.comparing((Node node) -> node.body().name()).thenComparing(Node::index);
        List<Node> nodes = requesters.before(function.function()).elements().toSortedList(order);
        findings.addAll(
            new CompiledRequests(call, nodes, placement.cluster()).findings(model, ifIgnored));
      }
    }
    return findings;
  }

  /** Returns the part of the call graph that the compiled calls lead to. */
  private static Graph<Func, CallGraph.Call> callsBelow(Model model, List<CompiledCall> calls) {
    CallGraph graph = CallGraph.of(model.graph());
    List<Func> roots = calls.stream().map(call -> call.callee().body().function()).toList();
    Set<Func> reached = new LinkedHashSet<>();
    new BreadthFirstIterator<>(graph, roots).forEachRemaining(reached::add);
    return new AsSubgraph<>(graph, reached);
  }

  private static Subset<Node> requestersIn(Model model, Func function) {
    List<Node> nodes = model.function(function.name()).map(Body::nodes).orElse(List.of());
    return Subset.copyOf(nodes.stream().filter(node -> !node.device().isEmpty()).toList());
  }

  /** A request takes what it leaves open from the call, but an id only together with its type. */
  private DeviceName complete(DeviceName request) {
    return (request.type() == null ? call.device() : call.device().addressSpace()).overlay(request);
  }

  /** Keeps the devices that most ops ask for, for as long as XLA can pick one of them. */
  private void sortOut(Map<DeviceName, List<Node>> byDevice) {
    DeviceInfoCache cache = new DeviceInfoCache();
    DeviceSet kept = DeviceSet.EMPTY;
    List<Map.Entry<DeviceName, List<Node>>> groups = new ArrayList<>(byDevice.entrySet());
    groups.sort(Comparator.comparing(group -> !call.device().refines(group.getKey())));
    groups.sort(Comparator.comparingInt(group -> -group.getValue().size()));
    for (Map.Entry<DeviceName, List<Node>> group : groups) {
      DeviceSet more = kept.union(cache.canonicalSetOf(group.getKey().toString()));
      if (XlaDevicePicker.tryPick(cache, more, UnknownWithCpu.ALLOW).isEmpty()) {
        conflicting.addAll(group.getValue());
        continue;
      }
      kept = more;
      agreeing.add(group.getValue().get(0));
      if (!call.device().refines(group.getKey())) {
        ignored.addAll(group.getValue());
      }
    }
  }

  private List<Diagnostic> findings(Model model, Severity ifIgnored) {
    boolean isRefused = !malformed.isEmpty() && survivesInlining(model, malformed);
    return Stream.of(
            finding(
                isRefused ? Severity.ERROR : ifIgnored,
                Code.MALFORMED_DEVICE,
                malformed,
                "has a request that is no device name"),
            finding(
                ifIgnored,
                Code.XLA_NO_SINGLE_DEVICE,
                conflicting,
                "is one program, but its ops ask for several devices"),
            finding(
                ifIgnored,
                Code.REQUEST_DROPPED,
                absent,
                "ignores requests that no device of the cluster matches"),
            finding(
                Severity.WARNING,
                Code.REQUEST_OVERRIDDEN,
                ignored,
                "runs on " + call.device() + ", whatever its ops ask for"))
        .flatMap(Optional::stream)
        .toList();
  }

  /** Inlining a call overwrites the requests in its function. A branch or a loop keeps its own. */
  private boolean survivesInlining(Model model, List<Node> requesters) {
    Body function = call.callee().body();
    Demand demand = Demand.ofCompiled(model, function);
    return requesters.stream()
        .map(Node::body)
        .distinct()
        .anyMatch(
            body ->
                body.equals(function)
                    || !demand.callersOf(body).stream().allMatch(VaryingValues::isPlainCall));
  }

  private Optional<Diagnostic> finding(
      Severity severity, Code code, List<Node> culprits, String predicate) {
    if (culprits.isEmpty()) {
      return Optional.empty();
    }
    List<Node> rivals = code == Code.XLA_NO_SINGLE_DEVICE ? agreeing : List.of();
    List<Step> cause = new ArrayList<>(List.of(call.explain()));
    Stream.concat(rivals.stream(), culprits.stream().limit(NODES_EXPLAINED))
        .forEach(
            node -> cause.add(Messages.step(call.name(node), "asks for " + node.device() + ".")));
    List<String> nodes =
        Stream.concat(cause.stream().map(Step::node), culprits.stream().map(call::name))
            .distinct()
            .toList();
    String names =
        Diagnostics.abridged(culprits.stream().map(node -> quote(call.name(node))).toList());
    Fix fix =
        new Fix(
            "Clear the device of " + names + ".",
            culprits.stream().map(node -> Edit.setDevice(node, "")).toList());
    String message = "The compiled call %s %s.".formatted(quote(call.placed()), predicate);
    return Optional.of(
        new Diagnostic(severity, code, message, nodes, cause, fix, call.placed().purpose()));
  }
}
