package dev.settle.properties.reference;

import dev.settle.dataflow.Analysis;
import dev.settle.dataflow.DenseAnalysis;
import dev.settle.graph.Value;

/** A fact for each value in each analysis. */
public interface Facts {
  /** Returns the fact of one value. */
  <T> T get(Analysis<T> analysis, InContext<Value> value);

  /** Returns the fact before or after an op. */
  <T> T get(DenseAnalysis<T> analysis, Point point);
}
