package dev.settle.report.calls;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.settle.jit.AutoClustering;
import dev.settle.jit.ClusteredBody;
import dev.settle.jit.JitOptions;
import dev.settle.jit.XlaCluster;
import dev.settle.placer.PlacedBody;
import dev.settle.placer.PlacedCalls;
import dev.settle.placer.PlacedCalls.Call;
import dev.settle.placer.PlacedNode;
import dev.settle.tensorflow.Node;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The XLA cluster that each box has within its own body. A call that is in a cluster takes its
 * function along instead. That differs from call to call, so {@code calls.js} applies it.
 */
public final class ClusterColumn {
  /**
   * A box's XLA cluster.
   *
   * @param cluster the cluster's name, or the empty string
   * @param reason why it is in none, without the box's name that starts the sentence
   */
  public record Membership(String cluster, String reason) {}

  private static final Membership UNSEEN = new Membership("", "");

  private final BodyBoxes boxes;
  private final AutoClustering clustering;
  private final Membership[] memberships;
  private final Legend legend = new Legend();
  private boolean passFails;

  /** For each body, how many paths lead to it through no cluster. */
  private final BigInteger[] freePaths;

  /** For each box, its own op and those of all the calls that it leads to. */
  private final BigInteger[] weights;

  /** Clusters each body that some path of calls leads to through no cluster. */
  private ClusterColumn(BodyBoxes boxes, AutoClustering clustering) {
    this.boxes = boxes;
    this.clustering = clustering;
    memberships = new Membership[boxes.size()];
    Arrays.fill(memberships, UNSEEN);
    freePaths = new BigInteger[boxes.graph().bodies().size()];
    weights = weightsOf(boxes);
    boxes.graph().callersFirst().forEachOrdered(this::addBody);
  }

  /** Returns nothing if the placement or the pass fails, as {@code jit} then gives no clusters. */
  public static Optional<ClusterColumn> of(BodyBoxes boxes, AutoClustering clustering) {
    if (clustering.placement().hasErrors()) {
      return Optional.empty();
    }
    return Optional.of(new ClusterColumn(boxes, clustering)).filter(column -> !column.passFails);
  }

  /** Returns a row for each box. */
  public List<Membership> memberships() {
    return List.of(memberships);
  }

  Legend legend() {
    return legend;
  }

  JitOptions options() {
    return clustering.options();
  }

  private static BigInteger[] weightsOf(BodyBoxes boxes) {
    PlacedCalls graph = boxes.graph();
    BigInteger[] weights = new BigInteger[boxes.size()];
    Arrays.fill(weights, ONE);
    int[] order = graph.callersFirst().toArray();
    for (int i = order.length - 1; i > 0; i--) {
      BigInteger size = ZERO;
      for (Node node : graph.bodies().get(order[i]).body().nodes()) {
        size = size.add(weights[boxes.of(order[i], node)]);
      }
      for (Call call : graph.callsTo(order[i])) {
        weights[boxes.of(call)] = weights[boxes.of(call)].add(size);
      }
    }
    return weights;
  }

  private void addBody(int body) {
    freePaths[body] =
        boxes.graph().callsTo(body).stream()
            .filter(call -> memberships[boxes.of(call)].cluster.isEmpty())
            .map(call -> freePaths[call.caller()])
            .reduce(body == 0 ? ONE : ZERO, BigInteger::add);
    if (freePaths[body].equals(ZERO)) {
      return;
    }
    PlacedBody placed = boxes.graph().bodies().get(body);
    ClusteredBody clustered = clustering.outsideClusters(placed);
    passFails |= clustered.error().isPresent();
    for (Node node : placed.body().nodes()) {
      int box = boxes.of(body, node);
      memberships[box] = membershipOf(clustered, node);
      String cluster = memberships[box].cluster;
      legend.add(cluster, box, freePaths[body].multiply(cluster.isEmpty() ? ONE : weights[box]));
    }
  }

  private static Membership membershipOf(ClusteredBody body, Node node) {
    int afterName = ("'" + new PlacedNode(body.placed(), node).name() + "'").length();
    return new Membership(
        body.cluster(node).map(XlaCluster::name).orElse(""),
        body.whyUnclustered(node).map(why -> why.text().substring(afterName)).orElse(""));
  }
}
