package dev.settle.planning;

/** Says why a method has no plan for a problem. Another method may have one. */
public final class NoPlanException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Makes one with a reason that is meant for a person. */
  public NoPlanException(String reason) {
    super(reason);
  }
}
