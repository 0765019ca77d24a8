package dev.settle.lattice;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.lattice.device.DeviceId;
import dev.settle.lattice.device.DeviceSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class AtomsTest {
  private static final MeetLattice<Subset<Integer>> SETS = Lattices.powerset();

  private static Subset<Integer> set(Integer... members) {
    return Subset.copyOf(List.of(members));
  }

  private static <T> void assertAtoms(int count, Lattice<T> lattice, T fact) {
    List<T> atoms = lattice.atoms(fact);
    assertTrue(lattice.isDistributive());
    assertEquals(count, atoms.size());
    assertEquals(fact, atoms.stream().reduce(lattice.bottom(), lattice::join));
    assertEquals(List.of(), lattice.atoms(lattice.bottom()));
  }

  @Test
  void aFactIsTheJoinOfItsAtoms() {
    assertAtoms(1, Lattices.ANY, true);
    assertAtoms(1, Lattices.EVERY, false);
    assertAtoms(3, SETS, set(1, 2, 3));
    assertAtoms(1, SETS, SETS.top());
    assertAtoms(2, Lattices.bitSet(9), Bits.of(0, 8));
    assertAtoms(2, DeviceSet.UNION, DeviceSet.of(new DeviceId(0)).insert(new DeviceId(70)));
    assertAtoms(1, DeviceSet.UNION, DeviceSet.ALL);
    assertAtoms(3, Lattices.product(SETS, Lattices.ANY), new Pair<>(set(1, 2), true));
    assertAtoms(3, Lattices.lifted(SETS), Optional.of(set(1, 2)));
    Lattice<FactMap<String, Subset<Integer>>> maps = Lattices.map(SETS);
    assertAtoms(3, maps, maps.bottom().with("x", set(1, 2)).with("y", set(1)));
    assertAtoms(2, maps, maps.top().with("x", set(1)));
  }

  @Test
  void otherLatticesDoNotDeclareThatTheyDistribute() {
    assertFalse(Lattices.flat().isDistributive());
    assertFalse(Lattices.boundedPowerset(2).isDistributive());
    assertFalse(Lattices.dual(SETS).isDistributive());
    assertFalse(Lattices.product(SETS, Lattices.intervals()).isDistributive());
    assertFalse(Lattices.lifted(Lattices.intervals()).isDistributive());
    assertFalse(Lattices.map(Lattices.intervals()).isDistributive());
  }

  @Test
  void onlyAFiniteSupersetHasAnExcess() {
    assertEquals(Optional.of(set(3)), SETS.excess(set(1, 2, 3), set(1, 2)));
    assertEquals(Optional.empty(), SETS.excess(set(1, 3), set(1, 2)));
    assertEquals(Optional.empty(), SETS.excess(SETS.top(), set(1)));
  }

  @Test
  void largeSetsThatRememberTheirUnionsAgreeWithHashSets() {
    Random random = new Random(1);
    List<Subset<Integer>> sets = new ArrayList<>();
    for (int i = 0; i < 6; i++) {
      sets.add(Subset.copyOf(random.ints(300, 0, 5000).boxed().toList()));
    }
    for (int i = 0; i < 200; i++) {
      Subset<Integer> a = sets.get(random.nextInt(sets.size())).with(random.nextInt(5000));
      Subset<Integer> b = sets.get(random.nextInt(sets.size()));
      Set<Integer> expected = new HashSet<>(a.elements().castToSet());
      assertEquals(!expected.addAll(b.elements().castToSet()), a.containsAll(b));
      assertEquals(Subset.copyOf(expected), a.union(b));
      sets.add(a.union(b));
    }
  }
}
