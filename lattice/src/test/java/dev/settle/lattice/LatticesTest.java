package dev.settle.lattice;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class LatticesTest {
  private final MeetLattice<Integer> ceiling = new Ceiling();
  private final Lattice<Integer> joinOnly = ceiling;

  @Test
  void anyIsOrAndEveryIsAnd() {
    assertDiamond(Lattices.ANY, false, false, true, true);
    assertDiamond(Lattices.EVERY, true, true, false, false);
    assertFalse(Lattices.ANY.narrow(true, false));
    assertTrue(Lattices.ANY.narrow(true, true));
  }

  @Test
  void differentFlatValuesJoinToTop() {
    MeetLattice<Flat<String>> flat = Lattices.flat();
    assertDiamond(flat, Flat.bottom(), Flat.of("a"), Flat.of("b"), Flat.top());
    assertEquals(Flat.of("a"), flat.narrow(Flat.top(), Flat.of("a")));
  }

  @Test
  void aBoundedPowersetGivesUpPastItsLimit() {
    MeetLattice<Subset<Integer>> sets = Lattices.boundedPowerset(2);
    Subset<Integer> two = sets.join(Subset.of(1), Subset.of(2));
    assertEquals(Subset.copyOf(List.of(1, 2)), two);
    assertEquals(two, sets.join(two, Subset.of(2)));
    assertEquals(sets.top(), sets.join(two, Subset.of(3)));
    assertThrows(IllegalArgumentException.class, () -> Lattices.boundedPowerset(0));
  }

  @Test
  void powersetsJoinByUnion() {
    MeetLattice<Subset<Integer>> sets = Lattices.powerset();
    assertEquals(Subset.copyOf(List.of(1, 2)), sets.join(Subset.of(1), Subset.of(2)));
    assertEquals(sets.bottom(), sets.meet(Subset.of(1), Subset.of(2)));
    assertEquals(Subset.of(1), sets.narrow(sets.top(), Subset.of(1)));
  }

  @Test
  void aBitSetHasItsSizeInBits() {
    assertDiamond(Lattices.bitSet(3), Bits.EMPTY, Bits.of(0, 2), Bits.of(1), Bits.of(0, 1, 2));
    assertEquals(Bits.of(1), Lattices.bitSet(3).narrow(Bits.below(3), Bits.of(1)));
  }

  @Test
  void aProductWorksPartByPart() {
    assertDiamond(
        Lattices.product(ceiling, Lattices.ANY),
        new Pair<>(0, false),
        new Pair<>(100, false),
        new Pair<>(0, true),
        new Pair<>(100, true));
    Lattice<Pair<Integer, Integer>> pairs = Lattices.product(joinOnly, joinOnly);
    assertEquals(new Pair<>(100, 5), pairs.widen(new Pair<>(1, 5), new Pair<>(2, 5)));
    assertEquals(new Pair<>(5, 100), pairs.widen(new Pair<>(5, 1), new Pair<>(5, 2)));
    assertEquals(new Pair<>(2, 5), pairs.narrow(new Pair<>(100, 5), new Pair<>(2, 4)));
  }

  @Test
  void aMapWorksKeyByKey() {
    FactMap<String, Integer> low = FactMap.constant(0);
    FactMap<String, Integer> high = FactMap.constant(100);
    assertDiamond(Lattices.map(ceiling), low, low.with("x", 100), high.with("x", 0), high);
    Lattice<FactMap<String, Integer>> maps = Lattices.map(joinOnly);
    FactMap<String, Integer> widened = maps.widen(low.with("y", 5), low.with("x", 1));
    assertEquals(low.with("x", 100).with("y", 5), widened);
    assertEquals(low.with("x", 1).with("y", 5), maps.narrow(widened, low.with("x", 1)));
  }

  @Test
  void liftingAddsABottom() {
    assertDiamond(
        Lattices.lifted(ceiling),
        Optional.empty(),
        Optional.empty(),
        Optional.of(100),
        Optional.of(100));
    assertEquals(Optional.of(1), Lattices.lifted(ceiling).meet(Optional.of(2), Optional.of(1)));
    Lattice<Optional<Integer>> lifted = Lattices.lifted(joinOnly);
    assertFalse(lifted.leq(Optional.of(0), Optional.empty()));
    assertEquals(Optional.of(1), lifted.widen(Optional.empty(), Optional.of(1)));
    assertEquals(Optional.of(100), lifted.widen(Optional.of(1), Optional.of(2)));
    assertEquals(Optional.of(2), lifted.narrow(Optional.of(100), Optional.of(2)));
  }

  @Test
  void theDualOfADualIsTheOriginal() {
    assertDiamond(
        Lattices.dual(Lattices.bitSet(2)), Bits.of(0, 1), Bits.of(0), Bits.of(1), Bits.EMPTY);
    assertSame(ceiling, Lattices.dual(Lattices.dual(ceiling)));
  }

  /** Checks that {@code left} and {@code right} join to the top and meet at the bottom. */
  private static <T> void assertDiamond(MeetLattice<T> lattice, T bottom, T left, T right, T top) {
    assertEquals(bottom, lattice.bottom());
    assertEquals(top, lattice.top());
    assertEquals(top, lattice.join(left, right));
    assertEquals(top, lattice.join(right, left));
    assertEquals(bottom, lattice.meet(left, right));
    assertEquals(bottom, lattice.meet(right, left));
    assertEquals(left, lattice.meet(top, left));
    assertSame(right, lattice.join(right, bottom));
    assertTrue(lattice.leq(left, top));
    assertFalse(lattice.leq(top, bottom));
  }
}
