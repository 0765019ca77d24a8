package dev.settle.jit.deadness;

import dev.settle.jit.graph.JitGraph;
import dev.settle.placer.Cluster;
import dev.settle.placer.workgraph.WorkGraph;
import dev.settle.tensorflow.Model;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Takes models to the input of the analysis. */
final class Graphs {
  private static final Cluster ONE_CPU =
      Cluster.of(List.of("/job:w/replica:0/task:0/device:CPU:0"));

  private Graphs() {}

  static Model parse(String text) {
    try {
      Path file = Files.createTempFile("deadness", ".pbtxt");
      try {
        return Model.read(Files.writeString(file, text));
      } finally {
        Files.delete(file);
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  static WorkGraph imported(Model model) {
    return JitGraph.of(model, model.main(), ONE_CPU, node -> 0).edges();
  }

  /** Returns the predicate of each node of the main graph, by name. */
  static Map<String, Predicate> predicates(Model model) {
    WorkGraph graph = imported(model);
    Deadness deadness = Deadness.of(graph);
    Map<String, Predicate> byName = new HashMap<>();
    for (int vertex = 0; vertex < graph.size(); vertex++) {
      byName.put(graph.vertex(vertex).name, deadness.of(vertex));
    }
    return byName;
  }
}
