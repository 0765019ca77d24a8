package dev.settle.properties;

import dev.settle.dataflow.Analysis;
import dev.settle.graph.Value;

/** A fact for each value in each analysis. */
interface Facts {
  <T> T get(Analysis<T> analysis, At<Value> value);
}
