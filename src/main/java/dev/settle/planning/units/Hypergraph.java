package dev.settle.planning.units;

import dev.settle.graph.algo.EdgeList;
import dev.settle.planning.Device;
import dev.settle.planning.Edge;
import dev.settle.planning.Problem;
import dev.settle.planning.Tensor;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * The units as a hypergraph, in the terms of hypergraph partitioning: a tensor that joins several
 * units is a <em>net</em>, and those units are its <em>pins</em>. An accelerator pays for a net if
 * it has some of the net's pins but not all. The arrays are shared among threads: do not change
 * them.
 */
public final class Hypergraph {
  /** The units that make or read each net. */
  public final int[][] pins;

  /** The nets of each unit. */
  public final int[][] ofUnit;

  /** By kind of device and net, what the device pays. */
  public final double[][] cost;

  /** Finds the nets among {@code units}. Tensors with the same pins make one net. */
  public Hypergraph(Units units) {
    Problem problem = units.problem;
    EdgeList ends = new EdgeList(problem.tensors().size());
    for (Edge edge : problem.edges()) {
      ends.add(edge.tensor().id(), units.unitOf[edge.source()]);
      ends.add(edge.tensor().id(), units.unitOf[edge.target()]);
    }
    int[][] pinsOfTensor = ends.toSortedRows();
    Map<IntArrayList, double[]> costs = new LinkedHashMap<>();
    for (Tensor tensor : problem.tensors()) {
      if (pinsOfTensor[tensor.id()].length > 1) {
        IntArrayList key = IntArrayList.newListWith(pinsOfTensor[tensor.id()]);
        double[] byKind = costs.computeIfAbsent(key, unused -> new double[problem.kindCount()]);
        for (int kind = 0; kind < byKind.length; kind++) {
          Device device = problem.device(problem.firstOfKind(kind));
          byKind[kind] += device.accelerator() ? device.host().time(tensor.bytes()) : 0;
        }
      }
    }
    pins = costs.keySet().stream().map(IntArrayList::toArray).toArray(int[][]::new);
    ofUnit = EdgeList.reversed(pins, units.count).toSortedRows();
    cost = new double[problem.kindCount()][];
    Arrays.setAll(cost, kind -> costs.values().stream().mapToDouble(c -> c[kind]).toArray());
  }
}
