package dev.settle.passes.builtin.launches;

import dev.settle.graph.Block;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.tensorflow.TfDeviceDialect;
import dev.settle.passes.builtin.support.TfOps;
import dev.settle.passes.resources.Accesses;
import dev.settle.passes.resources.EffectOrder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jgrapht.Graph;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.traverse.TopologicalOrderIterator;

/**
 * Divides the ops of a block into groups, in one greedy sweep. When an op joins its device's open
 * cluster, the cluster sinks to that op, and all that needs the cluster's results sinks with it. So
 * the op may not join if it needs one of those, and a cluster closes as soon as sinking would take
 * an effect past one that must follow it.
 */
final class Clustering {
  private final EffectOrder effects;
  private final Map<Op, OpCluster> groupOf = new HashMap<>();
  private final Map<Op, Integer> positions = new HashMap<>();
  private final OpenClusters clusters = new OpenClusters();

  /** The groups, with an edge to each from those that must run before it. */
  private final Graph<OpCluster, DefaultEdge> order = new DefaultDirectedGraph<>(DefaultEdge.class);

  private Clustering(Accesses accesses) {
    effects = new EffectOrder(accesses);
  }

  /** Returns the groups of a block in their new order, which is the old one as far as may be. */
  static List<OpCluster> of(Block block, Accesses accesses) {
    Clustering clustering = new Clustering(accesses);
    block.forEach(clustering::add);
    List<OpCluster> groups = new ArrayList<>();
    new TopologicalOrderIterator<>(clustering.order, Comparator.comparingInt(OpCluster::position))
        .forEachRemaining(groups::add);
    return groups;
  }

  /**
   * Returns the device to cluster an op on. A terminator stays last, and a launch is one already.
   */
  static Optional<String> device(Op op) {
    boolean isLaunch = op.is(TfDeviceDialect.LAUNCH) || op.is("tf_device.launch_func");
    return isLaunch || op.next().isEmpty() ? Optional.empty() : TfOps.nonEmptyDevice(op);
  }

  private void add(Op op) {
    Set<OpCluster> inputs = groupsOf(producers(op));
    List<Op> awaited = effects.add(op);
    Optional<String> device = device(op);
    OpCluster group =
        device
            .flatMap(clusters::on)
            .filter(cluster -> mayJoin(cluster, inputs, awaited))
            .orElseGet(() -> start(device));
    inputs.remove(group);
    inputs.forEach(input -> clusters.addDependency(input, group));
    group.add(op, positions.size());
    positions.put(op, positions.size());
    groupOf.put(op, group);

    Set<OpCluster> earlier = groupsOf(awaited);
    earlier.remove(group);
    if (!earlier.isEmpty()) {
      clusters.closeThoseOvertaking(earlier, group);
    }
    inputs.forEach(input -> order.addEdge(input, group));
    earlier.forEach(other -> order.addEdge(other, group));
  }

  private boolean mayJoin(OpCluster cluster, Set<OpCluster> inputs, List<Op> awaited) {
    if (awaited.stream().anyMatch(op -> positions.getOrDefault(op, 0) > cluster.position())) {
      return false;
    }
    Set<OpCluster> before = groupsOf(awaited);
    before.addAll(inputs);
    before.remove(cluster);
    return !clusters.isNeededBy(cluster, before);
  }

  private OpCluster start(Optional<String> device) {
    OpCluster group = new OpCluster();
    device.ifPresent(name -> clusters.open(group, name));
    order.addVertex(group);
    return group;
  }

  /** Returns the ops that define what an op takes, or what its regions capture. */
  private static List<Op> producers(Op op) {
    List<Op> producers = new ArrayList<>();
    for (Op inner : op.preOrder()) {
      for (Value operand : inner.operands()) {
        operand.definingOp().ifPresent(producers::add);
      }
    }
    return producers;
  }

  /** Ops of other blocks have no group. */
  private Set<OpCluster> groupsOf(Collection<Op> ops) {
    Set<OpCluster> groups = new HashSet<>();
    ops.stream().filter(groupOf::containsKey).map(groupOf::get).forEach(groups::add);
    return groups;
  }
}
