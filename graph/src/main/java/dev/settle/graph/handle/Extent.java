package dev.settle.graph.handle;

import dev.settle.graph.Value;
import java.util.List;

/** How much of what a handle points to an op is certain to read or write. */
public sealed interface Extent {
  /** All of it. */
  record Whole() implements Extent {}

  /** The one element at these indices. */
  record Element(List<Value> indices) implements Extent {
    /** Copies the list. */
    public Element {
      indices = List.copyOf(indices);
    }
  }

  /** Any part of it, or none. */
  record Unknown() implements Extent {}
}
