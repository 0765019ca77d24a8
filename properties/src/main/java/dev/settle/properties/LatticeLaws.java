package dev.settle.properties;

import static dev.settle.properties.trials.Checks.isBelow;
import static dev.settle.properties.trials.Checks.require;
import static dev.settle.properties.trials.Checks.requireBelow;
import static dev.settle.properties.trials.Checks.requireEqual;

import dev.settle.lattice.Cell;
import dev.settle.lattice.ChangeResult;
import dev.settle.lattice.Lattice;
import dev.settle.lattice.MeetLattice;
import dev.settle.properties.trials.Chains;
import dev.settle.properties.trials.WideningTrial;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;

/**
 * The laws of a lattice. A test class implements {@link #lattice} and {@link #facts}, and inherits
 * them all. A counterexample lists its facts in the order a, b, c.
 *
 * @param <T> the type of a fact
 */
public interface LatticeLaws<T> {
  /** Returns the lattice under test. */
  Lattice<T> lattice();

  /** Returns facts of the lattice. The kit adds bottom and top. */
  Arbitrary<T> facts();

  /** Returns the facts that the laws are tried on. */
  @Provide
  default Arbitrary<T> anyFact() {
    Arbitrary<T> bounds = Arbitraries.of(List.of(lattice().bottom(), lattice().top()));
    return Arbitraries.frequencyOf(Tuple.of(9, facts()), Tuple.of(1, bounds));
  }

  /** Returns short sequences of facts. */
  @Provide
  default Arbitrary<List<T>> someFacts() {
    return anyFact().list().ofMinSize(1).ofMaxSize(8);
  }

  @Law("join is commutative")
  default void joinCommutes(@ForAll("anyFact") T a, @ForAll("anyFact") T b) {
    requireEqual("join(a, b)", lattice().join(a, b), "join(b, a)", lattice().join(b, a));
  }

  @Law(value = "join is associative", tries = 500)
  default void joinAssociates(
      @ForAll("anyFact") T a, @ForAll("anyFact") T b, @ForAll("anyFact") T c) {
    Lattice<T> lattice = lattice();
    requireEqual(
        "join(join(a, b), c)",
        lattice.join(lattice.join(a, b), c),
        "join(a, join(b, c))",
        lattice.join(a, lattice.join(b, c)));
  }

  @Law("join is idempotent")
  default void joinIsIdempotent(@ForAll("anyFact") T a) {
    requireEqual("join(a, a)", lattice().join(a, a), "a", a);
  }

  @Law("bottom is the least fact")
  default void bottomIsLeast(@ForAll("anyFact") T a) {
    requireEqual("join(bottom, a)", lattice().join(lattice().bottom(), a), "a", a);
    requireEqual("join(a, bottom)", lattice().join(a, lattice().bottom()), "a", a);
  }

  @Law("top is the greatest fact")
  default void topIsGreatest(@ForAll("anyFact") T a) {
    T top = lattice().top();
    requireEqual("join(top, a)", lattice().join(top, a), "top", top);
    requireEqual("join(a, top)", lattice().join(a, top), "top", top);
  }

  @Law("leq holds exactly when a join adds nothing")
  default void orderAgreesWithJoin(@ForAll("anyFact") T a, @ForAll("anyFact") T b) {
    Lattice<T> lattice = lattice();
    T both = lattice.join(a, b);
    requireEqual("leq(a, b)", lattice.leq(a, b), "join(b, a).equals(b)", isBelow(lattice, a, b));
    require(
        lattice.leq(a, both), () -> "leq(a, join(a, b)) is false, with a join of " + both + ".");
    requireEqual(
        "leq(join(a, b), a)", lattice.leq(both, a), "join(a, b).equals(a)", both.equals(a));
  }

  @Law("facts that cover each other are equal, and equal facts have one hash code")
  default void equalityIsByValue(@ForAll("anyFact") T a, @ForAll("anyFact") T b) {
    Lattice<T> lattice = lattice();
    requireEqual(
        "a.equals(b)",
        a.equals(b),
        "leq(a, b) && leq(b, a)",
        lattice.leq(a, b) && lattice.leq(b, a));
    // Joining makes equal facts that are other objects, and were built in another order.
    T one = lattice.join(a, b);
    requireEqual("join(a, b)", one, "the same join, made again,", lattice.join(a, b));
    for (T other : List.of(a, b, lattice.join(a, b), lattice.join(b, a))) {
      require(
          !one.equals(other) || one.hashCode() == other.hashCode(),
          () -> "Two facts that equal " + one + " have different hash codes.");
    }
  }

  @Law("joining and widening leave their arguments as they were")
  default void factsAreImmutable(@ForAll("anyFact") T a, @ForAll("anyFact") T b) {
    String before = List.of(a, b).toString();
    lattice().widen(a, lattice().join(a, b));
    requireEqual("[a, b] before", before, "afterwards it", List.of(a, b).toString());
  }

  @Law("meet, where there is one, is the greatest lower bound and absorbs join")
  default void meetAbsorbs(@ForAll("anyFact") T a, @ForAll("anyFact") T b, @ForAll("anyFact") T c) {
    if (lattice() instanceof MeetLattice<T> lattice) {
      requireEqual("meet(a, join(a, b))", lattice.meet(a, lattice.join(a, b)), "a", a);
      requireEqual("join(a, meet(a, b))", lattice.join(a, lattice.meet(a, b)), "a", a);
      requireEqual("meet(a, b)", lattice.meet(a, b), "meet(b, a)", lattice.meet(b, a));
      requireBelow(
          lattice,
          "c",
          c,
          "meet(join(a, c), join(b, c))",
          lattice.meet(lattice.join(a, c), lattice.join(b, c)));
    }
  }

  @Law("widening covers the join")
  default void wideningCoversTheJoin(@ForAll("anyFact") T a, @ForAll("anyFact") T b) {
    requireBelow(
        lattice(), "join(a, b)", lattice().join(a, b), "widen(a, b)", lattice().widen(a, b));
  }

  @Law(value = "widening ends", tries = 50)
  default void wideningEnds(@ForAll("someFacts") List<T> facts) {
    Chains.requireEnd("widening", lattice().bottom(), facts, lattice()::widen);
  }

  @Law(value = "widening ends on a chain that keeps growing", tries = 40)
  default void wideningEndsOnAGrowingChain(@ForAll("anyFact") T start, @ForAll("anyFact") T other) {
    new WideningTrial<>(lattice(), this::grow).requireEnd(start, other);
  }

  /**
   * Returns a fact a little above {@code fact}, as a loop's {@code i + 1} would make. If the
   * lattice widens, the kit itself moves each number that it finds in a fact's fields. Override
   * this for other endless chains, and move every bound: random facts seldom climb a chain for
   * long.
   */
  default T grow(T fact) {
    return fact;
  }

  @Law("narrowing stays between its two facts, and ends")
  default void narrowingStaysBetween(@ForAll("anyFact") T a, @ForAll("anyFact") T b) {
    Lattice<T> lattice = lattice();
    T old = lattice.join(a, b);
    requireBelow(lattice, "a", a, "narrow(join(a, b), a)", lattice.narrow(old, a));
    requireBelow(lattice, "narrow(join(a, b), a)", lattice.narrow(old, a), "join(a, b)", old);
    Chains.requireEnd("narrowing", old, List.of(a), lattice::narrow);
  }

  @Law("a cell holds the join of what it was given, and reports CHANGE exactly when its fact grew")
  default void cellsReportChange(@ForAll("someFacts") List<T> facts) {
    Cell<T> cell = lattice().newCell();
    requireEqual("a new cell's fact", cell.get(), "bottom", lattice().bottom());
    for (T fact : Stream.concat(facts.stream(), facts.stream()).toList()) {
      T before = cell.get();
      ChangeResult result = cell.join(fact);
      String step = "joining " + fact + " into a cell that held " + before;
      requireEqual("the fact after " + step, cell.get(), "the join", lattice().join(before, fact));
      requireEqual(
          "the result of " + step,
          result,
          "the right one",
          ChangeResult.of(!cell.get().equals(before)));
    }
  }

  @Law(
      value =
          "a fact is the join of its atoms, and in a distributive lattice no join makes a new one",
      tries = 50)
  default void atomsMakeUpAFact(@ForAll("anyFact") T a, @ForAll("anyFact") T b) {
    Lattice<T> lattice = lattice();
    T both = lattice.join(a, b);
    List<T> atoms = lattice.atoms(both);
    requireEqual(
        "the join of the atoms " + atoms,
        atoms.stream().reduce(lattice.bottom(), lattice::join),
        "the fact",
        both);
    for (T atom : atoms) {
      require(
          !lattice.isDistributive() || isBelow(lattice, atom, a) || isBelow(lattice, atom, b),
          () -> "join(a, b) has the atom " + atom + ", which neither a nor b covers.");
    }
  }
}
