package dev.settle.tensorflow.usage;

import java.util.Locale;

/** What a node is run for, from the most important to the least. */
public enum Purpose {
  /** A signature needs it. In a model without signatures, all does that is not for checkpoints. */
  REQUEST,
  /** A loader runs it once, for example to fill a table. */
  INITIALIZING,
  /** It is needed only to restore a checkpoint. */
  RESTORING,
  /** It is needed only to save a checkpoint. */
  SAVING,
  /** Nothing above needs it. */
  UNUSED,
  /** It is in a function that the main graph never leads to, such as Keras 2's cuDNN variants. */
  SPARE;

  /** Returns whether this is saving or restoring. */
  public boolean isCheckpoint() {
    return this == RESTORING || this == SAVING;
  }

  /** Returns the more important of the two: the purpose of what serves either. */
  public Purpose or(Purpose other) {
    return compareTo(other) <= 0 ? this : other;
  }

  /** Returns the less important of the two: the purpose of a node within a call. */
  public Purpose and(Purpose other) {
    return compareTo(other) >= 0 ? this : other;
  }

  /** Returns the name as it is printed. */
  public String id() {
    return name().toLowerCase(Locale.ROOT);
  }
}
