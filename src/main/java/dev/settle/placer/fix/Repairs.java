package dev.settle.placer.fix;

import dev.settle.placer.Edit;
import dev.settle.tensorflow.MetaGraph;
import dev.settle.tensorflow.Model;
import java.util.List;

/**
 * The repairs of all the graphs of one file: the meta graphs of a SavedModel, or its only graph.
 *
 * @param graphs each graph with its repair
 */
public record Repairs(List<Graph> graphs) {
  /** One graph, and what the {@link Fixer} did to it. */
  public record Graph(Model model, Repair repair) {
    /** Returns the tags of its meta graph, if it has one. */
    public List<String> tags() {
      return model.metaGraph().map(MetaGraph::tags).orElse(List.of());
    }
  }

  /** Copies the list. */
  public Repairs {
    graphs = List.copyOf(graphs);
  }

  /** Returns whether every graph is now sound. */
  public boolean isSound() {
    return graphs.stream().allMatch(graph -> graph.repair.isSound());
  }

  /** Returns whether one of the {@link #models} is now sound. */
  public boolean isSound(Model model) {
    return graphs.stream().anyMatch(graph -> graph.model.equals(model) && graph.repair.isSound());
  }

  /** Returns the models for {@code ModelWriter}. One that is not sound is as it was read. */
  public List<Model> models() {
    return graphs.stream().map(Graph::model).toList();
  }

  /** Returns the moves that matched nothing in any graph. */
  public List<Move> idleMoves() {
    return graphs.get(0).repair.idleMoves().stream()
        .filter(move -> graphs.stream().allMatch(graph -> graph.repair.idleMoves().contains(move)))
        .toList();
  }

  /**
   * Returns whether an edit gives an object of the object graph a device. {@code
   * tf.saved_model.load} heeds that only under the variable policy {@code SAVE_VARIABLE_DEVICES}.
   */
  public boolean placesSavedObjects() {
    return graphs.stream()
        .flatMap(graph -> graph.repair.changes().stream())
        .anyMatch(
            change -> change.edit() instanceof Edit.SetObjectDevice set && !set.device().isEmpty());
  }
}
