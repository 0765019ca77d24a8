package dev.settle.jit;

import static dev.settle.jit.contraction.Clusters.NONE;

import dev.settle.io.Utf8Order;
import dev.settle.jit.contraction.Clusters;
import dev.settle.jit.graph.JitGraph;
import dev.settle.lattice.device.DeviceName;
import dev.settle.tensorflow.Node;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The clusters of one run of the pass, named under the path of one call. */
final class GraphClusters {
  static final Comparator<XlaCluster> LARGEST_FIRST =
      Comparator.comparingInt(XlaCluster::size)
          .reversed()
          .thenComparing(XlaCluster::name, Utf8Order::compare);

  private final ClusteringPass pass;
  private final Explainer explainer;
  private final @Nullable XlaCluster[] byNumber;
  private final List<XlaCluster> all = new ArrayList<>();

  GraphClusters(ClusteringPass pass, String path) {
    this.pass = pass;
    explainer = new Explainer(pass, path);
    JitGraph graph = pass.graph();
    Clusters clusters = pass.clusters();
    int[] sizes = new int[graph.size()];
    String[] firstNames = new String[graph.size()];
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      int number = clusters.clusterOf(vertex);
      if (number != NONE) {
        String name = graph.name(vertex);
        if (sizes[number]++ == 0 || Utf8Order.compare(name, firstNames[number]) < 0) {
          firstNames[number] = name;
        }
      }
    }
    byNumber = new XlaCluster[graph.size()];
    for (int number = 0; number < sizes.length; number++) {
      if (sizes[number] > 0) {
        DeviceName device = clusters.deviceOf(number);
        XlaCluster cluster = new XlaCluster(path + firstNames[number], device, sizes[number]);
        byNumber[number] = cluster;
        all.add(cluster);
      }
    }
    all.sort(LARGEST_FIRST);
  }

  ClusteringPass pass() {
    return pass;
  }

  Explainer explainer() {
    return explainer;
  }

  List<XlaCluster> all() {
    return List.copyOf(all);
  }

  @Nullable XlaCluster of(Node node) {
    int number = pass.clusters().clusterOf(pass.graph().vertex(node));
    return number == NONE ? null : byNumber[number];
  }
}
