package dev.settle.lattice;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Sets and maps that share their structure behave as plain ones do. */
class SharedFactsTest {
  /** Three keys share each hash. */
  private record Key(int id) {
    @Override
    public int hashCode() {
      return id / 3;
    }
  }

  @Test
  void setsAgreeWithHashSets() {
    Random random = new Random(1);
    List<Subset<Key>> sets = new ArrayList<>(List.of(Subset.empty()));
    for (int i = 0; i < 5000; i++) {
      Subset<Key> a = sets.get(Math.max(0, sets.size() - 1 - random.nextInt(8)));
      Subset<Key> b = sets.get(random.nextInt(sets.size()));
      Key key = new Key(random.nextInt(60));
      Set<Key> expected = new HashSet<>(a.elements().castToSet());
      Set<Key> other = b.elements().castToSet();
      assertEquals(expected.containsAll(other), a.containsAll(b));
      Subset<Key> actual;
      switch (random.nextInt(9)) {
        case 0 -> {
          actual = a.minus(b);
          expected.removeAll(other);
        }
        case 1 -> {
          actual = a.intersection(b);
          expected.retainAll(other);
        }
        case 2 -> {
          actual = a.without(key);
          expected.remove(key);
        }
        case 3, 4 -> {
          actual = a.union(b);
          expected.addAll(other);
        }
        default -> {
          actual = a.with(key);
          expected.add(key);
        }
      }
      assertEquals(expected, actual.elements().castToSet());
      assertEquals(Subset.copyOf(expected), actual);
      assertEquals(Subset.copyOf(expected).hashCode(), actual.hashCode());
      sets.add(actual);
    }
  }

  @Test
  void mapsAreJoinedKeyByKey() {
    Random random = new Random(2);
    Lattice<FactMap<Key, Boolean>> maps = Lattices.map(Lattices.ANY);
    List<FactMap<Key, Boolean>> known = new ArrayList<>(List.of(maps.bottom(), maps.top()));
    for (int i = 0; i < 1000; i++) {
      FactMap<Key, Boolean> a = known.get(random.nextInt(known.size()));
      FactMap<Key, Boolean> b = a.with(new Key(random.nextInt(30)), random.nextBoolean());
      FactMap<Key, Boolean> c = known.get(random.nextInt(known.size()));
      FactMap<Key, Boolean> joined = maps.join(b, c);
      for (int id = 0; id < 31; id++) {
        Key key = new Key(id);
        assertEquals(b.get(key) || c.get(key), joined.get(key));
      }
      assertEquals(new FactMap<>(joined.entries(), joined.otherwise()), joined);
      known.add(b);
      known.add(joined);
    }
  }

  @Test
  void joiningNeighboursLooksOnlyAtWhatDiffers() {
    AtomicInteger comparisons = new AtomicInteger();
    record Counted(int id, AtomicInteger counter) {
      @Override
      public boolean equals(Object other) {
        counter.incrementAndGet();
        return other instanceof Counted it && it.id == id;
      }

      @Override
      public int hashCode() {
        return id;
      }
    }
    Subset<Counted> set = Subset.empty();
    for (int id = 0; id < 5000; id++) {
      set = set.union(set.with(new Counted(id, comparisons)));
    }
    assertEquals(5000, set.size());
    assertTrue(comparisons.get() < 50_000, comparisons + " comparisons");
  }
}
