package dev.settle.planning;

/**
 * A placement method. To add one, list its class in a jar's {@code
 * META-INF/services/dev.settle.planning.Planner}. One instance may serve several threads at once.
 */
public interface Planner {
  /** Returns the name that {@code --method} selects it by. */
  String name();

  /**
   * Returns a plan, which the caller checks and scores. All chance must come from the budget's
   * seed, and a method that searches must stop when the budget says so.
   *
   * @throws NoPlanException if the method does not apply to the problem or finds no plan
   */
  Plan plan(Problem problem, Budget budget);
}
