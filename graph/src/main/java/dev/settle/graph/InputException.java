package dev.settle.graph;

import org.jspecify.annotations.Nullable;

/**
 * Says that a file or an argument cannot be used. The message is complete and meant for a person:
 * it gives the file, the line and column or the node, and the cause.
 */
public class InputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Makes one whose message is {@code where: problem}. */
  public InputException(Object where, String problem) {
    this(where, problem, null);
  }

  /** Makes one whose message is {@code where: problem}, and that keeps the underlying failure. */
  public InputException(Object where, String problem, @Nullable Throwable cause) {
    super(where + ": " + problem, cause);
  }
}
