package dev.settle.placer.diagnostics;

import dev.settle.placer.Diagnostic.Step;
import dev.settle.placer.workgraph.Vertex;

/**
 * Names the vertices of one work graph for a user.
 *
 * @param prefix the calls that lead to the graph's body, such as {@code call/}
 */
public record Naming(String prefix) {
  Naming within(String path) {
    return new Naming(prefix + path);
  }

  String name(Vertex vertex) {
    return prefix.isEmpty() ? vertex.shownName() : prefix + vertex.shownName();
  }

  String quote(Vertex vertex) {
    return "'" + name(vertex) + "'";
  }

  /** Returns the sentence that has the vertex as its subject. */
  Step step(Vertex vertex, String predicate) {
    return new Step(name(vertex), quote(vertex) + " " + predicate);
  }
}
