package dev.settle.properties.reference;

import dev.settle.dataflow.Analysis;
import dev.settle.graph.Value;
import java.util.List;

/** A fact for each value in each analysis. */
public interface Facts {
  /** Returns the fact of one value. */
  <T> T get(Analysis<T> analysis, InContext<Value> value);

  /** Returns the join of the facts of some values. */
  default <T> T join(Analysis<T> analysis, List<InContext<Value>> values) {
    T joined = analysis.lattice().bottom();
    for (InContext<Value> value : values) {
      joined = analysis.lattice().join(joined, get(analysis, value));
    }
    return joined;
  }
}
