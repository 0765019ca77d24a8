package dev.settle.lattice;

/** Whether an update changed a fact, and so whether what depends on it must be visited again. */
public enum ChangeResult {
  NO_CHANGE,
  CHANGE;

  /** Returns {@link #CHANGE} if {@code changed}, else {@link #NO_CHANGE}. */
  public static ChangeResult of(boolean changed) {
    return changed ? CHANGE : NO_CHANGE;
  }

  /** Returns {@link #CHANGE} if either result is. */
  public ChangeResult or(ChangeResult other) {
    return this == CHANGE ? CHANGE : other;
  }
}
