package dev.settle.properties.trials;

import dev.settle.lattice.Lattice;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/**
 * What a law must have met in some try, or else it tested nothing. A try says what it {@linkplain
 * #needed needs}, and whether it met it. Outside a law, that has no effect.
 */
public enum Evidence {
  VALUE(
      "no run defined a value. Supply runnablePrograms() with a public function that has values, and a semantics() that reports them"),
  INFORMATIVE_FACT(
      "every fact that a run met was top. Supply programs with the ops that the analysis knows, as with programs().with(...)"),
  DEMANDING_RUN(
      "covers accepts bottom for all that the runs did. Supply programs with the ops that facts come from, and a covers that can be false"),
  MOMENT("no run came to an op. Supply runnablePrograms() with a public function"),
  WALK("no run started. Supply a start() that gives a state at some vertex"),
  THREAD_PAIR(
      "no value differed between two threads. Supply programs with an op that gives a thread's number, and name it in Interpreter.withThreadId"),
  UNIFORM_VALUE(
      "every value was said to differ between threads. Supply programs with values that the analysis finds uniform"),
  GUARD("no branch was taken or closed under a guard. Supply programs() with conditional branches"),
  REFINEMENT(
      "no guard narrowed a fact. Supply programs() that make the tests which the analysis refines on, and use the tested value under them"),
  PAIR(
      "no function was given two different facts. Supply programs or graphs that pass values on, and a fit() that keeps facts apart"),
  WIDENING(
      "the lattice widens, but no chain of facts kept growing. Override grow(fact) to move each bound on by a step"),
  MATCHED_CALL(
      "no fact came to a call or a return. Supply programs or graphs in which facts pass through calls"),
  CHAIN(
      "every fact was bottom, so nothing was explained. Supply programs with the ops that facts come from");

  private static final ThreadLocal<Map<Evidence, Boolean>> LEDGER = new ThreadLocal<>();

  private final String advice;

  Evidence(String advice) {
    this.advice = advice;
  }

  /** Notes that the running law needs this evidence. */
  public void needed() {
    metIf(() -> false);
  }

  /** Notes that the running law needs this evidence, and has met it. */
  public void met() {
    metIf(() -> true);
  }

  /** Notes that the running law needs this evidence. Until it has been met, asks whether it is. */
  public void metIf(BooleanSupplier isMet) {
    Map<Evidence, Boolean> ledger = LEDGER.get();
    if (ledger != null && !ledger.getOrDefault(this, false)) {
      ledger.put(this, isMet.getAsBoolean());
    }
  }

  /** Runs all tries of a law, and returns advice on the first evidence that they lacked. */
  public static Optional<String> lackingIn(Runnable tries) {
    Map<Evidence, Boolean> ledger = new EnumMap<>(Evidence.class);
    LEDGER.set(ledger);
    try {
      tries.run();
    } finally {
      LEDGER.remove();
    }
    return ledger.entrySet().stream()
        .filter(entry -> !entry.getValue())
        .map(entry -> entry.getKey().advice)
        .findFirst();
  }

  /** Notes whether a fact, and the run that it was held against, could have shown a fault. */
  public static <T> void ofJudgement(Lattice<T> lattice, T fact, Predicate<T> covers) {
    // In a lattice of knowledge, such as that of shapes, it is bottom that allows everything.
    INFORMATIVE_FACT.metIf(
        () -> !fact.equals(rejects(covers, lattice.top()) ? lattice.bottom() : lattice.top()));
    DEMANDING_RUN.metIf(() -> rejects(covers, lattice.bottom()) || rejects(covers, lattice.top()));
  }

  /** A user's test need not expect a fact that a sound analysis never gives it. */
  private static <T> boolean rejects(Predicate<T> covers, T fact) {
    try {
      return !covers.test(fact);
    } catch (RuntimeException unexpected) {
      return true;
    }
  }
}
