package dev.settle.lattice;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BitsTest {
  private static final int LIMIT = 400;

  @Test
  void agreesWithMembershipAcrossWords() {
    Random random = new Random(1);
    for (int round = 0; round < 500; round++) {
      int[] members = random.ints(random.nextInt(8), 0, 1 + random.nextInt(300)).toArray();
      Bits a = Bits.of(members);
      Bits b = Bits.below(random.nextInt(200)).without(Bits.of(random.nextInt(200)));
      int shift = random.nextInt(140) - 70;
      int extra = random.nextInt(300);

      assertHolds(i -> IntStream.of(members).anyMatch(member -> member == i), a);
      assertHolds(i -> a.contains(i) || b.contains(i), a.union(b));
      assertHolds(i -> a.contains(i) && b.contains(i), a.intersection(b));
      assertHolds(i -> a.contains(i) && !b.contains(i), a.without(b));
      assertHolds(i -> a.contains(i) || i == extra, a.with(extra));
      assertHolds(i -> a.contains(i - shift), a.map(i -> i + shift));
      assertEquals(a.stream().allMatch(b::contains), b.containsAll(a));
      assertSame(a, a.map(i -> i));
    }
  }

  @Test
  void refusesANegativeNumber() {
    assertThrows(IndexOutOfBoundsException.class, () -> Bits.of(-1));
    assertThrows(IndexOutOfBoundsException.class, () -> Bits.EMPTY.with(-1));
  }

  private static void assertHolds(IntPredicate isMember, Bits bits) {
    int[] members = IntStream.range(0, LIMIT).filter(isMember).toArray();
    assertArrayEquals(members, bits.stream().toArray());
    assertEquals(members.length, bits.size());
    assertEquals(Bits.of(members), bits);
    assertEquals(Bits.of(members).hashCode(), bits.hashCode());
  }
}
