package dev.settle.lattice;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FactsTest {
  @Test
  void flatFacts() {
    assertEquals(Optional.of(7), Flat.of(7).value());
    assertEquals(Optional.empty(), Flat.top().value());
    assertEquals("[-, 7, *]", List.of(Flat.bottom(), Flat.of(7), Flat.top()).toString());
    assertDistinct(Flat.bottom(), Flat.top(), Flat.of(7), Flat.of(8));
  }

  @Test
  void subsets() {
    Subset<String> both = Subset.copyOf(List.of("b", "a"));
    assertEquals("{a, b}", both.toString());
    assertTrue(both.contains("a"));
    assertFalse(both.contains("c"));
    assertTrue(Subset.empty().isEmpty());
    assertFalse(both.isEmpty() || both.isAll());
    assertSame(both, both.union(Subset.of("a")));
    assertDistinct(both, Subset.of("a"), Subset.of("b"));
  }

  @Test
  void theSetOfEverythingCannotBeListed() {
    Subset<String> all = Subset.all();
    assertTrue(all.isAll() && all.contains("anything"));
    assertFalse(all.isEmpty());
    assertEquals("*", all.toString());
    assertThrows(IllegalStateException.class, all::elements);
  }

  @Test
  void bits() {
    Bits bits = Bits.of(65, 0);
    assertEquals("{0, 65}", bits.toString());
    assertArrayEquals(new int[] {0, 65}, bits.stream().toArray());
    assertTrue(bits.contains(0) && bits.contains(65));
    assertFalse(bits.contains(1) || bits.contains(128) || Bits.of(63).contains(-1));
    assertEquals(Bits.of(0), bits.without(Bits.of(65, 7)));
    assertTrue(bits.without(bits).isEmpty());
    assertFalse(bits.isEmpty());
    assertSame(bits, bits.union(Bits.of(65)));
    assertDistinct(bits, Bits.of(0), Bits.EMPTY);
  }

  @Test
  void aMapListsOnlyTheKeysThatDiffer() {
    FactMap<String, Integer> zero = FactMap.constant(0);
    FactMap<String, Integer> map = zero.with("y", 2).with("x", 1);
    assertEquals("{x: 1, y: 2, else: 0}", map.toString());
    assertEquals(List.of(1, 0), List.of(map.get("x"), map.get("z")));
    assertEquals(zero, map.with("x", 0).with("y", 0));
    assertSame(map, map.with("x", 1));
  }

  @Test
  void aPairPrintsBothFacts() {
    assertEquals("(1, true)", new Pair<>(1, true).toString());
  }

  private static void assertDistinct(Object first, Object... others) {
    for (Object other : others) {
      assertNotEquals(first, other);
    }
    Stream<Object> all = Stream.concat(Stream.of(first), Stream.of(others));
    assertEquals(others.length + 1, all.map(Object::hashCode).distinct().count());
  }
}
