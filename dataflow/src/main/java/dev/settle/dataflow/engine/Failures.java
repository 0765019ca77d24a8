package dev.settle.dataflow.engine;

import dev.settle.dataflow.SolverException;

/** Words the ways in which a solve can fail. */
public final class Failures {
  private static final int LONGEST_FACT = 200;

  private Failures() {}

  /** Returns the failure for something that an analysis's own code threw. */
  public static SolverException thrownBy(String analysis, Object place, Throwable cause) {
    if (cause instanceof SolverException known) {
      return known;
    }
    String message = analysis + " failed while visiting " + place + ": " + cause;
    return new SolverException(SolverException.Kind.TRANSFER_FAILED, message, cause);
  }

  /** Ends the solve if its thread was interrupted. */
  public static void throwIfInterrupted() {
    if (Thread.currentThread().isInterrupted()) {
      throw new SolverException(SolverException.Kind.INTERRUPTED, "the solve was interrupted");
    }
  }

  /** Keeps both ends of a long fact, since a growing one usually differs at an end. */
  public static String brief(String fact) {
    if (fact.length() <= LONGEST_FACT) {
      return fact;
    }
    int half = LONGEST_FACT / 2;
    return fact.substring(0, half) + " ... " + fact.substring(fact.length() - half);
  }
}
