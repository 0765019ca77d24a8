package dev.settle.dataflow;

import dev.settle.graph.Value;
import java.util.List;
import org.eclipse.collections.api.list.primitive.IntList;

/** A way for a fact to reach a node other than through a transfer function. */
sealed interface Crossing {
  /** Returns the node that gets the fact. */
  int to();

  /** Returns the gate that must be open. */
  int gate();

  /**
   * A flow edge carries the fact.
   *
   * @param tested the values that a {@link LinkTransfer} may ask about
   * @param testedNodes their nodes
   */
  record OverLink(Link link, int from, int to, int gate, List<Value> tested, IntList testedNodes)
      implements Crossing {}

  /** The fact comes from code that the solver cannot see. */
  record AtBoundary(Boundary boundary, int to, int gate) implements Crossing {}

  /** A junction gathers the inputs of a site. */
  record Gathering(int site, int to, int gate) implements Crossing {}
}
