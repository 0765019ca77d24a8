package dev.settle.placer;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.groups.Invocation;
import dev.settle.placer.groups.PlacedGraph;
import dev.settle.placer.kernels.DeviceTypes;
import dev.settle.placer.workgraph.Vertex;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Nodes whose requests meet in one colocation group, and so must agree. Unlike a {@link
 * ColocationGroup} it follows the requests that lowering copies to the nodes it adds, and it may
 * span a caller and the functions inlined in it.
 *
 * @param askers the nodes that wrote the requests. An inlined node with none goes by its call.
 * @param feasible the indexes of the devices that can run the whole group
 */
public record RequestGroup(List<Node> askers, List<Integer> feasible) {
  /** Copies the lists. */
  public RequestGroup {
    askers = List.copyOf(askers);
    feasible = List.copyOf(feasible);
  }

  static List<RequestGroup> of(PlacedGraph placed) {
    if (placed.invocation().mode() != Invocation.Mode.PLACED) {
      return List.of();
    }
    Map<Integer, Set<Node>> askers = new LinkedHashMap<>();
    for (int id = 0; id < placed.graph().size(); id++) {
      Vertex vertex = placed.graph().vertex(id);
      if (!vertex.isRemoved && vertex.requester.node != null) {
        askers
            .computeIfAbsent(placed.groups().root(vertex), unused -> new LinkedHashSet<>())
            .add(vertex.requester.node);
      }
    }
    List<RequestGroup> groups = new ArrayList<>();
    askers.forEach(
        (root, nodes) -> {
          DeviceTypes types = placed.groups().constraint(placed.graph().vertex(root)).types();
          groups.add(
              new RequestGroup(List.copyOf(nodes), placed.devices().all(DeviceName.ANY, types)));
        });
    return groups;
  }
}
