package dev.settle.dataflow;

/**
 * What the analyses that a {@link GraphAnalysis} is {@linkplain GraphAnalysis#reading reading} know
 * at one vertex. "Before" and "after" follow the edges, whichever way an analysis runs.
 */
public interface GraphFacts {
  /** The view of an analysis that reads no other. It refuses every question. */
  GraphFacts NONE =
      new GraphFacts() {
        @Override
        public <U> U before(GraphAnalysis<?, ?, U> other) {
          throw new IllegalArgumentException("declare reading(" + other + ") to read its facts");
        }

        @Override
        public <U> U after(GraphAnalysis<?, ?, U> other) {
          return before(other);
        }
      };

  /** Returns the fact of {@code other} on the side of the vertex's incoming edges. */
  <U> U before(GraphAnalysis<?, ?, U> other);

  /** Returns the fact of {@code other} on the side of the vertex's outgoing edges. */
  <U> U after(GraphAnalysis<?, ?, U> other);
}
