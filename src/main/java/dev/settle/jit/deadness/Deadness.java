package dev.settle.jit.deadness;

import dev.settle.dataflow.Solver;
import dev.settle.placer.workgraph.WorkGraph;
import java.util.Collections;
import java.util.List;

/**
 * When each vertex of a placed graph runs. Two with the same predicate are dead or alive together,
 * which XLA demands of the ops of a cluster. Two with different predicates may be so too.
 */
public final class Deadness {
  /** The name of the analysis on the command line. */
  public static final String NAME = "deadness";

  private final List<Predicate> predicates;

  private Deadness(List<Predicate> predicates) {
    this.predicates = predicates;
  }

  /** Solves a graph. If its frames are malformed, the predicates are only less precise. */
  public static Deadness of(WorkGraph graph) {
    if (graph.select(VertexSignals::isControlFlow).isEmpty()) {
      return new Deadness(Collections.nCopies(graph.size(), new Predicates().constant(true)));
    }
    return new Deadness(DeadnessEquations.solve(VertexSignals.read(graph), new Solver()));
  }

  /** Returns the predicate of a vertex's control output. */
  public Predicate of(int vertex) {
    return predicates.get(vertex);
  }

  /** Returns a vertex's predicate as text of bounded length. */
  public String describe(int vertex) {
    return of(vertex).toString();
  }
}
