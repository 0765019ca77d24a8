package dev.settle.placer.groups;

import dev.settle.placer.workgraph.Vertex;
import dev.settle.placer.workgraph.Vertex.Label;

/** A reason why two vertices must share a device. */
public sealed interface Tie {
  Vertex first();

  Vertex second();

  /** Returns the end that is not the given vertex. */
  default Vertex other(int vertex) {
    return first().id == vertex ? second() : first();
  }

  /** The second vertex takes a resource, a reference or a dataset from the first. */
  record ResourceEdge(Vertex first, Vertex second, int port) implements Tie {}

  /**
   * The first vertex has the label in its {@code _class}. The second has it too, or is so named.
   */
  record SharedLabel(Vertex first, Vertex second, Label label) implements Tie {}

  /** The two stand for arguments or results that the function of a call keeps together. */
  record ThroughCall(Vertex first, Vertex second, Vertex call) implements Tie {}
}
