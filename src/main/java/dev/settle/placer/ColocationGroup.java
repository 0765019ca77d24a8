package dev.settle.placer;

import dev.settle.lattice.device.DeviceName;
import dev.settle.tensorflow.Node;
import java.util.List;
import java.util.OptionalInt;

/**
 * Nodes of one body that TensorFlow keeps on one device. Devices are indexes into the cluster, from
 * the one that TensorFlow likes best to the one that it likes least.
 *
 * @param nodes the members, in file order
 * @param request their merged request
 * @param feasible the devices that can run every member, whatever the members ask for
 * @param candidates those that also match the request, as soft placement relaxes it if it is on
 * @param device the one that TensorFlow picks, unless there is no candidate
 */
public record ColocationGroup(
    List<Node> nodes,
    DeviceName request,
    List<Integer> feasible,
    List<Integer> candidates,
    OptionalInt device) {
  /** Copies the lists. */
  public ColocationGroup {
    nodes = List.copyOf(nodes);
    feasible = List.copyOf(feasible);
    candidates = List.copyOf(candidates);
  }
}
