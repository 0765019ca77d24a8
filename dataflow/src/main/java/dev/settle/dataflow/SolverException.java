package dev.settle.dataflow;

import org.jspecify.annotations.Nullable;

/** Says why a solve gave no answer. The message names the analysis, the op and the facts. */
public final class SolverException extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final int LONGEST_FACT = 200;

  /** What went wrong. */
  public enum Kind {
    /** One of the analysis's own functions threw the exception's cause, or returned null. */
    TRANSFER_FAILED,
    /** In checked mode, a transfer function gave a smaller fact for greater inputs. */
    NOT_MONOTONE,
    /** A fact on a cycle kept changing until the budget was spent. */
    NOT_CONVERGING,
    /** The graph would need too many copies of its functions at the depth of context asked for. */
    TOO_MANY_CONTEXTS,
    /** The thread was interrupted. Its interrupt flag stays set. */
    INTERRUPTED
  }

  private final Kind kind;

  SolverException(Kind kind, String message) {
    this(kind, message, null);
  }

  private SolverException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  static SolverException failed(String analysis, Object place, Throwable cause) {
    if (cause instanceof SolverException known) {
      return known;
    }
    String message = analysis + " failed while visiting " + place + ": " + cause;
    return new SolverException(Kind.TRANSFER_FAILED, message, cause);
  }

  static void throwIfInterrupted() {
    if (Thread.currentThread().isInterrupted()) {
      throw new SolverException(Kind.INTERRUPTED, "the solve was interrupted");
    }
  }

  /** Keeps both ends of a long fact, since a growing one usually differs at an end. */
  static String brief(String fact) {
    if (fact.length() <= LONGEST_FACT) {
      return fact;
    }
    int half = LONGEST_FACT / 2;
    return fact.substring(0, half) + " ... " + fact.substring(fact.length() - half);
  }

  /** Returns what went wrong. */
  public Kind kind() {
    return kind;
  }
}
