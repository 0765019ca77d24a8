package dev.settle.io;

/** What to tell a person about a failure that can strike anywhere. */
public final class Advice {
  /** For an {@link OutOfMemoryError}. */
  public static final String OUT_OF_MEMORY =
      "out of memory; give the JVM more, as in SETTLE_JAVA_OPTS=-Xmx16g";

  /** For a model in one of Keras's own formats. */
  public static final String EXPORT_KERAS =
      "load it in Keras and write a SavedModel with model.export(\"folder\")";

  /** For a part of a checkpoint. */
  public static final String FIND_GRAPH =
      "give the .meta file or SavedModel that goes with it, or write one with tf.saved_model.save";

  /** For weights or data without a graph. */
  static final String EXPORT_MODEL =
      "export the model itself as a SavedModel, as with tf.saved_model.save";

  /** How to get the text of a JAX program. */
  public static final String LOWER_JAX = "save the text of jax.jit(f).lower(*arguments).as_text()";

  private Advice() {}
}
