package dev.settle.tutorial;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.dataflow.EdgeRole;
import dev.settle.dataflow.GraphAnalysis;
import dev.settle.dataflow.GraphChain;
import dev.settle.dataflow.GraphSolution;
import dev.settle.dataflow.Solver;
import dev.settle.lattice.Lattices;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.graph.DirectedPseudograph;
import org.junit.jupiter.api.Test;

/** The code of docs/own-graphs.md on calls and exceptions in a graph of one's own. */
class OwnGraphTest {
  record Arrow(String from, String to, EdgeRole role, boolean isThrow) {}

  private final Graph<String, Arrow> cfg = new DirectedPseudograph<>(null, null, false);
  private final Set<String> sources = new HashSet<>(Set.of("read"));

  private final GraphAnalysis<String, Arrow, Boolean> taint =
      GraphAnalysis.<String, Arrow, Boolean>forward(
              "taint",
              Lattices.ANY,
              (at, in) -> sources.contains(at) || (in && !at.equals("escape")))
          .along((arrow, before, after) -> arrow.isThrow() ? before : after)
          .matchingCalls(Arrow::role)
          .distributive();

  private void connect(String from, String to, EdgeRole role, boolean isThrow) {
    Graphs.addAllVertices(cfg, List.of(from, to));
    cfg.addEdge(from, to, new Arrow(from, to, role, isThrow));
  }

  private void call(String from, String callee, String back) {
    connect(from, callee, new EdgeRole.Call(from), false);
    connect(callee, back, new EdgeRole.Return(from), false);
  }

  @Test
  void callsExceptionsWhyAndUpdate() {
    call("read", "format", "escape");
    connect("escape", "catch", EdgeRole.LOCAL, true);
    call("escape", "format", "send");
    GraphSolution<String, Boolean> tainted = new Solver().withAllContexts().solve(cfg, taint);

    assertFalse(tainted.before("send"));
    assertEquals(
        List.of("read", "format", "escape", "catch"),
        tainted.whyBefore("catch").get(0).steps().stream().map(GraphChain.Hop::vertex).toList());

    sources.add("format");
    assertTrue(tainted.update(Set.of("format")).before("send"));
  }

  @Test
  void oneAnalysisReadsAnother() {
    call("read", "format", "escape");
    call("escape", "format", "send");
    GraphAnalysis<String, Arrow, Boolean> leaksLater =
        GraphAnalysis.<String, Arrow, Boolean>backward(
                "leaks later",
                Lattices.ANY,
                (at, later, others) -> later || (at.equals("send") && others.before(taint)))
            .reading(taint);

    assertTrue(new Solver().solve(cfg, leaksLater).before("read"));
    assertFalse(
        new Solver()
            .withContext(1)
            .solve(cfg, leaksLater.matchingCalls(Arrow::role))
            .before("read"));
  }
}
