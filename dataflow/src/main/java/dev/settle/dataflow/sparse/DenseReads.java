package dev.settle.dataflow.sparse;

import dev.settle.dataflow.DenseAnalysis;
import dev.settle.dataflow.dense.DenseEquations;
import dev.settle.dataflow.engine.Equations.Dependency;
import dev.settle.dataflow.index.Terms;
import dev.settle.graph.algo.IntGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The dense analyses that one sparse analysis reads, and how it depends on them. */
final class DenseReads {
  private final Map<DenseAnalysis<?>, DenseEquations<?>> read = new HashMap<>();
  private final List<DenseEquations<?>> solvedTogether = new ArrayList<>();

  void add(DenseEquations<?> other, boolean isSolvedTogether) {
    read.put(other.analysis(), other);
    if (isSolvedTogether) {
      solvedTogether.add(other);
    }
  }

  @SuppressWarnings("unchecked") // The map pairs each analysis with equations of its own type.
  <U> DenseEquations<U> of(DenseAnalysis<U> other) {
    DenseEquations<U> found = (DenseEquations<U>) read.get(other);
    if (found == null) {
      throw new IllegalStateException("declare that it reads " + other + ", with reading()");
    }
    return found;
  }

  /** A transfer function may read the facts before and after its op. */
  List<Dependency> dependencies(Terms terms) {
    List<Dependency> all = new ArrayList<>();
    for (DenseEquations<?> other : solvedTogether) {
      IntGraph.Rows points =
          (node, row) -> {
            for (int term = terms.start(node); term < terms.end(node); term++) {
              if (!terms.isEdgeTerm(term)) {
                other.addNodesAt(terms.instance(term), row);
              }
            }
          };
      all.add(new Dependency(other, IntGraph.of(terms.size(), 2 * terms.size(), points)));
    }
    return all;
  }
}
