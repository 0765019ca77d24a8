package dev.settle.dataflow;

import org.jspecify.annotations.Nullable;

/** Says why a solve gave no answer. The message names the analysis, the op and the facts. */
public final class SolverException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What went wrong. */
  public enum Kind {
    /** One of the analysis's own functions threw the exception's cause, or returned null. */
    TRANSFER_FAILED,
    /** In checked mode, a transfer function gave a smaller fact for greater inputs. */
    NOT_MONOTONE,

    /** In checked mode, the lattice's join broke one of its laws. */
    UNLAWFUL_JOIN,
    /** In checked mode, an analysis that is declared to distribute did not. */
    NOT_DISTRIBUTIVE,
    /** A fact on a cycle kept changing until the budget was spent. */
    NOT_CONVERGING,
    /** The graph would need too many copies of its functions at the depth of context asked for. */
    TOO_MANY_CONTEXTS,
    /** The thread was interrupted. Its interrupt flag stays set. */
    INTERRUPTED
  }

  private final Kind kind;

  /** Makes a failure with no cause. */
  public SolverException(Kind kind, String message) {
    this(kind, message, null);
  }

  /** Makes a failure. */
  public SolverException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  /** Returns what went wrong. */
  public Kind kind() {
    return kind;
  }
}
