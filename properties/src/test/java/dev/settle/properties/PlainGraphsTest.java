package dev.settle.properties;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.EdgeRole;
import dev.settle.dataflow.GraphAnalysis;
import dev.settle.lattice.Bits;
import dev.settle.lattice.Interval;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.Lattices;
import dev.settle.properties.generators.Digraphs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Group;
import org.jgrapht.Graph;
import org.jgrapht.graph.DefaultEdge;
import org.junit.jupiter.api.Test;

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

  /** Every third edge is a call, and every third a return, of one of three sites. */
  private static EdgeRole roleOf(Graph<Integer, DefaultEdge> graph, DefaultEdge edge) {
    int source = graph.getEdgeSource(edge);
    int target = graph.getEdgeTarget(edge);
    return switch ((2 * source + target) % 3) {
      case 0 -> new EdgeRole.Call(source % 3);
      case 1 -> new EdgeRole.Return(target % 3);
      default -> EdgeRole.LOCAL;
    };
  }

  /**
   * Which of four variables may be set. A vertex sets, clears or copies one, and an edge to a
   * multiple of five is an exception, which leaves before the vertex has had its effect.
   */
  private abstract static class Variables extends Numbered<Bits>
      implements GraphSoundnessLaws<Integer, DefaultEdge, Bits, Bits> {
    @Override
    public Lattice<Bits> lattice() {
      return Lattices.bitSet(4);
    }

    @Override
    public Arbitrary<Bits> facts() {
      return Samples.bits(4);
    }

    static Bits step(Integer vertex, Bits set) {
      Bits own = Bits.of(vertex % 4);
      boolean copiesSetOne = vertex >= 8 && set.contains((vertex + 1) % 4);
      return vertex < 3 || copiesSetOne ? set.union(own) : set.without(own);
    }

    @Override
    public GraphAnalysis<Integer, DefaultEdge, Bits> analysis(Graph<Integer, DefaultEdge> graph) {
      return GraphAnalysis.<Integer, DefaultEdge, Bits>forward("set", lattice(), Variables::step)
          .along((edge, before, after) -> graph.getEdgeTarget(edge) % 5 == 0 ? before : after)
          .matchingCalls(edge -> roleOf(graph, edge))
          .distributive();
    }

    @Override
    public Optional<Bits> start(Graph<Integer, DefaultEdge> graph, Integer vertex, Random random) {
      return Optional.of(Bits.EMPTY);
    }

    @Override
    public Bits execute(Integer vertex, Bits state, Random random) {
      return step(vertex, state);
    }

    @Override
    public Optional<Bits> cross(
        Graph<Integer, DefaultEdge> graph, DefaultEdge edge, Bits entered, Bits left) {
      return Optional.of(graph.getEdgeTarget(edge) % 5 == 0 ? entered : left);
    }

    @Override
    public boolean covers(Bits fact, Bits state) {
      return lattice().leq(state, fact);
    }
  }

  @Group
  class AcrossCalls extends Variables {}

  @Group
  class BackwardAcrossCalls extends Variables {
    @Override
    public GraphAnalysis<Integer, DefaultEdge, Bits> analysis(Graph<Integer, DefaultEdge> graph) {
      return GraphAnalysis.<Integer, DefaultEdge, Bits>backward("set", lattice(), Variables::step)
          .along((edge, before, after) -> graph.getEdgeTarget(edge) % 5 == 0 ? after : before)
          .matchingCalls(edge -> roleOf(graph, edge))
          .distributive();
    }
  }

  /** A forward and a backward analysis, each of which passes on a part of the other's fact. */
  @Group
  class ReadingEachOther extends Numbered<Bits> {
    @Override
    public Lattice<Bits> lattice() {
      return Lattices.bitSet(16);
    }

    @Override
    public Arbitrary<Bits> facts() {
      return Samples.bits(16);
    }

    @Override
    public GraphAnalysis<Integer, DefaultEdge, Bits> analysis(Graph<Integer, DefaultEdge> graph) {
      List<GraphAnalysis<Integer, DefaultEdge, Bits>> both = new ArrayList<>();
      both.add(
          GraphAnalysis.<Integer, DefaultEdge, Bits>forward(
                  "there",
                  lattice(),
                  (vertex, fact, others) ->
                      vertex % 3 == 0 ? others.after(both.get(1)) : fact.union(Bits.of(vertex)))
              .reading(() -> both.get(1)));
      both.add(
          GraphAnalysis.<Integer, DefaultEdge, Bits>backward(
                  "back",
                  lattice(),
                  (vertex, fact, others) -> vertex % 2 == 0 ? fact : others.before(both.get(0)))
              .reading(both.get(0)));
      return both.get(0);
    }
  }

  static class ForgetsExceptions extends Variables {
    @Override
    public GraphAnalysis<Integer, DefaultEdge, Bits> analysis(Graph<Integer, DefaultEdge> graph) {
      return super.analysis(graph).along((edge, fact) -> fact);
    }
  }

  static class NeverStarts extends Variables {
    @Override
    public Optional<Bits> start(Graph<Integer, DefaultEdge> graph, Integer vertex, Random random) {
      return Optional.empty();
    }
  }

  @Test
  void aWalkFindsAnEdgeThatCarriesTheWrongSide() {
    String message = Verdict.failure(ForgetsExceptions.class, "factsCoverEveryRun");

    assertTrue(message.contains("On the path [") && message.contains("the state before"), message);
  }

  @Test
  void aLawWithNoWalkSaysSo() {
    String message = Verdict.failure(NeverStarts.class, "factsCoverEveryRun");

    assertTrue(message.contains("Supply a start()"), message);
  }
}
