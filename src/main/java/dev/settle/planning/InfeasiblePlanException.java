package dev.settle.planning;

/**
 * Says that a method's placement breaks a rule that a {@link Plan} cannot, as by leaving a task out
 * or by using more devices than there are.
 */
public final class InfeasiblePlanException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Makes one with the first violation, in words that are meant for a person. */
  public InfeasiblePlanException(String violation) {
    super(violation);
  }
}
