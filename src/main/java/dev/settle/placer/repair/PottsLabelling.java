package dev.settle.placer.repair;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.flow.PushRelabelMFImpl;
import org.jgrapht.alg.interfaces.MinimumSTCutAlgorithm;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.SimpleDirectedWeightedGraph;

/**
 * Gives each item a label, so as to minimise the labels' costs plus a penalty for each link between
 * items with different labels.
 *
 * <p>This is the Potts model, which is NP-hard with three labels. The method is Boykov, Veksler and
 * Zabih's alpha-expansion: one minimum cut finds the best set of items to switch to one label.
 */
final class PottsLabelling {
  /** Each expansion takes a minimum cut, so on a pod only the most promising labels get one. */
  private static final int MOST_EXPANSIONS = 32;

  private static final int SOURCE = -1;
  private static final int SINK = -2;

  /** Two items that are better off with the same label. */
  record Neighbours(int one, int other) {}

  private final double[][] costs;
  private final List<Neighbours> links;
  private final double linkCost;

  private PottsLabelling(double[][] costs, List<Neighbours> links, double linkCost) {
    this.costs = costs;
    this.links = links;
    this.linkCost = linkCost;
  }

  /**
   * Returns the label of each item. Of labels that are equally good, the lowest wins.
   *
   * @param costs for each item, the finite cost of each label
   * @param links pairs of different items
   */
  static int[] solve(double[][] costs, List<Neighbours> links, double linkCost) {
    int[] alone = Arrays.stream(costs).mapToInt(PottsLabelling::cheapest).toArray();
    return links.isEmpty() ? alone : new PottsLabelling(costs, links, linkCost).improve(alone);
  }

  private static int cheapest(double[] costs) {
    int best = 0;
    for (int label = 1; label < costs.length; label++) {
      if (costs[label] < costs[best]) {
        best = label;
      }
    }
    return best;
  }

  private int[] improve(int[] start) {
    List<Integer> promising =
        IntStream.range(0, costs[0].length)
            .boxed()
            .sorted(Comparator.comparingDouble(this::costIfAllTake))
            .limit(MOST_EXPANSIONS)
            .toList();
    int[] best = start;
    double before;
    do {
      before = total(best);
      for (int label : promising) {
        int[] expanded = expand(best, label);
        if (total(expanded) < total(best)) {
          best = expanded;
        }
      }
    } while (total(best) < before);
    return best;
  }

  private double costIfAllTake(int label) {
    return Arrays.stream(costs).mapToDouble(item -> item[label]).sum();
  }

  private double total(int[] labels) {
    double total = 0;
    for (int item = 0; item < labels.length; item++) {
      total += costs[item][labels[item]];
    }
    for (Neighbours link : links) {
      total += apart(labels[link.one], labels[link.other]);
    }
    return total;
  }

  private double apart(int label, int otherLabel) {
    return label == otherLabel ? 0 : linkCost;
  }

  /** The items on the sink's side of the cut switch to {@code label}. */
  private int[] expand(int[] labels, int label) {
    Graph<Integer, DefaultWeightedEdge> network =
        new SimpleDirectedWeightedGraph<>(DefaultWeightedEdge.class);
    IntStream.range(SINK, labels.length).forEach(network::addVertex);
    double[] toSwitch = new double[labels.length];
    Arrays.setAll(toSwitch, item -> costs[item][label] - costs[item][labels[item]]);
    for (Neighbours link : links) {
      double ifNeither = apart(labels[link.one], labels[link.other]);
      double ifOne = apart(label, labels[link.other]);
      double ifOther = apart(labels[link.one], label);
      toSwitch[link.one] += ifOne - ifNeither;
      toSwitch[link.other] -= ifOne;
      addCapacity(network, link.one, link.other, ifOne + ifOther - ifNeither);
    }
    for (int item = 0; item < labels.length; item++) {
      addCapacity(network, SOURCE, item, toSwitch[item]);
      addCapacity(network, item, SINK, -toSwitch[item]);
    }
    MinimumSTCutAlgorithm<Integer, DefaultWeightedEdge> cut = new PushRelabelMFImpl<>(network);
    cut.calculateMinCut(SOURCE, SINK);
    Set<Integer> staying = cut.getSourcePartition();
    int[] expanded = new int[labels.length];
    Arrays.setAll(expanded, item -> staying.contains(item) ? labels[item] : label);
    return expanded;
  }

  /** JGraphT's flows want at most one edge from one vertex to another. */
  private static void addCapacity(
      Graph<Integer, DefaultWeightedEdge> network, int from, int to, double capacity) {
    if (capacity <= 0) {
      return;
    }
    DefaultWeightedEdge edge = network.getEdge(from, to);
    if (edge == null) {
      Graphs.addEdge(network, from, to, capacity);
    } else {
      network.setEdgeWeight(edge, network.getEdgeWeight(edge) + capacity);
    }
  }
}
