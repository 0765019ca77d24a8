package dev.settle.passes.builtin.variables;

import dev.settle.dataflow.GraphAnalysis;
import dev.settle.dataflow.GraphSolution;
import dev.settle.dataflow.Solver;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.tensorflow.TfDialect;
import dev.settle.graph.flow.Flow;
import dev.settle.lattice.Subset;
import dev.settle.passes.PassException;
import dev.settle.passes.Remark;
import dev.settle.passes.builtin.variables.DeviceAssignment.Site;
import dev.settle.passes.resources.Callees;
import dev.settle.passes.resources.Identities;
import dev.settle.passes.resources.Resource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.graph.DirectedPseudograph;

/**
 * The device of each resource. It is solved on a graph whose vertices are resources, and whose
 * edges go from a caller's resource to the argument that it becomes.
 */
final class ResourceDevices {
  /** An edge: at {@code site}, a {@code handle} that may be {@code from} becomes {@code to}. */
  private record Binding(Site site, Value handle, Resource from, Resource to) {}

  private record Declaration(Resource resource, DeviceAssignment assignment) {}

  private final Identities identities;
  private final Graph<Resource, Binding> graph = new DirectedPseudograph<>(null, null, false);
  private final List<Declaration> declarations = new ArrayList<>();
  private GraphSolution<Resource, DeviceAssignment> solution;
  private int sites;

  /**
   * Solves the devices of the resources in the given functions.
   *
   * @throws PassException if a resource has two
   */
  ResourceDevices(List<Func> functions, Identities identities) {
    this.identities = identities;
    for (int turn = 0; turn < functions.size(); turn++) {
      collect(functions.get(functions.size() - 1 - turn), turn);
    }
    // A handle that may be on either of two devices passes on neither, which is not monotone.
    do {
      solution = solve();
    } while (graph.removeAllEdges(graph.edgeSet().stream().filter(this::isMixed).toList()));
    requireOneDeviceEach();
  }

  /** Returns the one device that the resources of a handle are known to be on. */
  Optional<String> of(Value handle) {
    List<String> devices = devices(handle);
    return devices.size() == 1 ? Optional.of(devices.get(0)) : Optional.empty();
  }

  private List<String> devices(Value handle) {
    return resources(handle).stream()
        .filter(graph::containsVertex)
        .map(solution::after)
        .filter(DeviceAssignment::exists)
        .map(DeviceAssignment::device)
        .distinct()
        .toList();
  }

  private boolean isMixed(Binding binding) {
    return devices(binding.handle()).size() > 1;
  }

  private void collect(Func function, int turn) {
    for (Value argument : function.arguments()) {
      Optional<String> device =
          function.argumentAttributes(argument.index()).text(TfDialect.DEVICE);
      declare(argument, device.orElse(""), new Site(function.op(), turn, sites++));
    }
    for (Op op : function.op().preOrder()) {
      if (op.is("tf.VarHandleOp") && op.resultCount() == 1) {
        declare(op.result(0), op.device().orElse(""), new Site(op, turn, sites++));
      }
      Callees.flowOf(op).ifPresent(flow -> collectCalls(flow, turn));
    }
  }

  private void collectCalls(Flow.Declared flow, int turn) {
    // The senders are the op's operands, and what a loop's body returns.
    Map<Value, List<Use>> senders = Callees.senders(flow);
    for (Func callee : flow.callees()) {
      for (Value argument : callee.arguments()) {
        for (Use sender : senders.getOrDefault(argument, List.of())) {
          bind(sender.value(), argument, new Site(flow.op(), turn, sites++));
        }
      }
    }
  }

  private void declare(Value handle, String device, Site site) {
    if (!device.isEmpty()) {
      for (Resource resource : resources(handle)) {
        graph.addVertex(resource);
        declarations.add(new Declaration(resource, DeviceAssignment.declared(device, site)));
      }
    }
  }

  private void bind(Value handle, Value argument, Site site) {
    for (Resource to : resources(argument)) {
      for (Resource from : resources(handle)) {
        Graphs.addAllVertices(graph, List.of(from, to));
        graph.addEdge(from, to, new Binding(site, handle, from, to));
      }
    }
  }

  /** A handle that is unknown, or another resource in each replica, has no device. */
  private List<Resource> resources(Value handle) {
    Subset<Resource> all = identities.of(handle);
    if (all.isAll() || all.elements().anySatisfy(one -> one.kind() == Resource.Kind.PER_REPLICA)) {
      return List.of();
    }
    return all.elements().toSortedList();
  }

  private GraphSolution<Resource, DeviceAssignment> solve() {
    Map<Resource, DeviceAssignment> declared = new HashMap<>();
    declarations.forEach(
        each ->
            declared.merge(each.resource(), each.assignment(), DeviceAssignment.EARLIEST::join));
    GraphAnalysis<Resource, Binding, DeviceAssignment> assignments =
        GraphAnalysis.<Resource, Binding, DeviceAssignment>forward(
                "resource-devices", DeviceAssignment.EARLIEST, (resource, assignment) -> assignment)
            .boundary(
                resource -> declared.getOrDefault(resource, DeviceAssignment.EARLIEST.bottom()))
            .along((binding, assignment) -> assignment.passedOnAt(binding.site()));
    return new Solver().solve(graph, assignments);
  }

  private void requireOneDeviceEach() {
    List<Declaration> all = new ArrayList<>(declarations);
    for (Binding edge : graph.edgeSet()) {
      all.add(new Declaration(edge.to(), solution.after(edge.from()).passedOnAt(edge.site())));
    }
    Optional<Declaration> refused =
        all.stream()
            .filter(each -> each.assignment().exists())
            .filter(
                each ->
                    !each.assignment().device().equals(solution.after(each.resource()).device()))
            .min(Comparator.comparing(Declaration::assignment, DeviceAssignment.ORDER));
    if (refused.isPresent()) {
      DeviceAssignment assignment = refused.get().assignment();
      List<Remark> notes = new ArrayList<>(solution.after(refused.get().resource()).chain());
      notes.addAll(assignment.chain());
      throw PassException.at(assignment.op(), "Conflicting device assignment for resource", notes);
    }
  }
}
