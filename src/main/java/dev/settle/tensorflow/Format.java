package dev.settle.tensorflow;

/** The message that a model file holds. Each can be stored as binary or as text. */
public enum Format {
  /** A graph and its function library. */
  GRAPH_DEF("GraphDef"),
  /** A graph with its signatures and collections, as in a checkpoint's {@code .meta} file. */
  META_GRAPH_DEF("MetaGraphDef"),
  /** One or more meta graphs, usually in a folder with variables and assets. */
  SAVED_MODEL("SavedModel");

  private final String message;

  Format(String message) {
    this.message = message;
  }

  /** Returns TensorFlow's name for the format. */
  @Override
  public String toString() {
    return message;
  }
}
