package dev.settle.properties;

import dev.settle.dataflow.GraphAnalysis;
import dev.settle.lattice.Bits;
import dev.settle.lattice.Interval;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.Lattices;
import dev.settle.properties.generators.Digraphs;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Group;
import org.jgrapht.Graph;
import org.jgrapht.graph.DefaultEdge;

/** The solver on JGraphT graphs. */
@SuppressWarnings("ClassCanBeStatic") // A jqwik group is an inner class.
class PlainGraphsTest {
  private abstract static class Numbered<T> implements GraphAnalysisLaws<Integer, DefaultEdge, T> {
    @Override
    public Arbitrary<Graph<Integer, DefaultEdge>> graphs() {
      return Digraphs.of(Arbitraries.integers().between(0, 15));
    }
  }

  /** Each vertex generates one bit and kills another, and so does each edge. */
  @Group
  class GenKill extends Numbered<Bits> {
    @Override
    public Lattice<Bits> lattice() {
      return Lattices.bitSet(17);
    }

    @Override
    public Arbitrary<Bits> facts() {
      return Samples.bits(17);
    }

    @Override
    public GraphAnalysis<Integer, DefaultEdge, Bits> analysis(Graph<Integer, DefaultEdge> graph) {
      return GraphAnalysis.<Integer, DefaultEdge, Bits>backward(
              "gen/kill",
              lattice(),
              (vertex, fact) -> fact.without(Bits.of(vertex / 2)).union(Bits.of(vertex)))
          .boundary(vertex -> graph.outDegreeOf(vertex) == 0 ? Bits.of(16) : Bits.EMPTY)
          .along((edge, fact) -> fact.without(Bits.of(graph.getEdgeSource(edge) / 3)));
    }
  }

  /** Even vertices add one, and odd ones put a cap on the count. */
  @Group
  class Counter extends Numbered<Interval> {
    @Override
    public Lattice<Interval> lattice() {
      return Lattices.intervals();
    }

    @Override
    public Arbitrary<Interval> facts() {
      return Samples.intervals();
    }

    @Override
    public GraphAnalysis<Integer, DefaultEdge, Interval> analysis(
        Graph<Integer, DefaultEdge> graph) {
      return GraphAnalysis.<Integer, DefaultEdge, Interval>forward(
              "counter", lattice(), Counter::step)
          .boundary(vertex -> vertex < 5 ? Interval.of(0) : Interval.EMPTY);
    }

    private static Interval step(int vertex, Interval count) {
      if (vertex % 2 == 1) {
        return count.intersection(Interval.below(100L * vertex));
      }
      return count.isEmpty() ? count : Samples.grown(count);
    }
  }
}
