package dev.settle.properties.reference;

import dev.settle.dataflow.Analysis;
import dev.settle.graph.Value;

/** A fact for each value in each analysis. */
public interface Facts {
  /** Returns the fact of one value. */
  <T> T get(Analysis<T> analysis, InContext<Value> value);
}
