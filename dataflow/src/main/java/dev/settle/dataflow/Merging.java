package dev.settle.dataflow;

import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * How a two-way analysis combines <em>alternatives</em>, of which a run takes only one. It is for
 * facts that are knowledge: all that the ops around a value demand adds up, by the join, but of two
 * branches or two callers, only what both say is sure.
 *
 * <p>Going forward, the alternatives are the ways in which a value gets defined: each link into it,
 * its boundary and its op's transfer. Going backward, they are the places to which one use may hand
 * it, such as each call of a function that returns it. One in dead code does not count.
 *
 * @param common gives what is sure if either of two facts holds. It must be monotone, commutative,
 *     associative and idempotent, as a meet is.
 * @param isAlternative is false for the links whose facts are simply joined to the rest
 * @param start what is known beforehand of the values at which several links meet
 * @param <T> the type of a fact
 */
public record Merging<T>(
    BinaryOperator<T> common, Predicate<Link> isAlternative, Optional<Start<?, T>> start) {
  /** The arguments of {@link #startingFrom}. */
  public record Start<U, T>(Analysis<U> other, Function<U, T> fact) {}

  /** Returns the merging in which every link is an alternative. */
  public static <T> Merging<T> by(BinaryOperator<T> common) {
    return new Merging<>(common, link -> true, Optional.empty());
  }

  /** Leaves out the links whose facts hold whichever way a run goes. */
  public Merging<T> except(Predicate<Link> holdsOnEveryPath) {
    return new Merging<>(common, isAlternative.and(holdsOnEveryPath.negate()), start);
  }

  /**
   * Adds what another analysis knows of a value to each of the links that meet at it, if there are
   * several. Knowledge cannot enter a loop by itself, because the back edge has none until the
   * header has. A forward analysis, which starts from "not reached", can prove it.
   */
  public <U> Merging<T> startingFrom(Analysis<U> other, Function<U, T> fact) {
    return new Merging<>(common, isAlternative, Optional.of(new Start<>(other, fact)));
  }

  List<Analysis<?>> reads() {
    return start.isPresent() ? List.of(start.get().other()) : List.of();
  }
}
