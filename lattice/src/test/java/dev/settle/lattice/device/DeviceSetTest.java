package dev.settle.lattice.device;

import static dev.settle.lattice.device.DeviceSet.ALL;
import static dev.settle.lattice.device.DeviceSet.EMPTY;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.lattice.ChangeResult;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DeviceSetTest {
  private static DeviceSet set(int... ids) {
    DeviceSet set = EMPTY;
    for (int id : ids) {
      set = set.insert(new DeviceId(id));
    }
    return set;
  }

  @Test
  void unionAndIntersectionCrossWords() {
    assertEquals("{0, 63, 64, 128, 5000}", set(5000, 64, 0).union(set(63, 128, 64)).toString());
    assertEquals(set(1, 64), set(1, 2, 64, 129).intersection(set(1, 3, 64, 65, 130)));
    assertEquals(set(130), set(2, 64, 130).intersection(set(3, 65, 130, 200)));
    assertEquals(EMPTY, set(64).intersection(set(65)));
    assertEquals(5, set(0, 63, 64, 128, 5000).size());
  }

  @Test
  void anOperandThatIsTheAnswerIsReturnedItself() {
    DeviceSet small = set(70);
    DeviceSet large = set(1, 70);
    assertSame(large, large.union(small));
    assertSame(large, small.union(large));
    assertSame(small, large.intersection(small));
    assertSame(small, small.intersection(large));
    assertSame(large, large.insert(new DeviceId(70)));
  }

  @Test
  void membership() {
    assertTrue(set(64).contains(new DeviceId(64)));
    assertFalse(set(64).contains(new DeviceId(0)));
    assertFalse(set(64).contains(new DeviceId(128)));
    assertTrue(EMPTY.isEmpty());
    assertFalse(set(64).isEmpty());
    assertEquals(set(1), set(1).orElse(set(2)));
    assertEquals(set(2), EMPTY.orElse(set(2)));
  }

  @Test
  void allIsMoreThanAFullWord() {
    DeviceSet word = set(IntStream.range(0, 64).toArray());
    assertNotEquals(ALL, word);
    assertFalse(word.containsAll(ALL));
    assertSame(ALL, word.union(ALL));
    assertEquals(set(900), ALL.intersection(set(900)));
    assertTrue(ALL.contains(new DeviceId(900)));
    assertEquals("*", ALL.toString());
    assertThrows(IllegalStateException.class, ALL::size);
    assertThrows(IllegalStateException.class, ALL::iterator);
  }

  @Test
  void hashCodesTellSetsApart() {
    IntStream hashes = IntStream.range(0, 200).map(i -> set(i % 20, 64 + i / 20 * 64).hashCode());
    assertTrue(hashes.distinct().count() > 190);
  }

  @Test
  void iterationIsAscendingAndEnds() {
    Iterator<DeviceId> devices = set(300, 2).iterator();
    assertEquals(new DeviceId(2), devices.next());
    assertEquals(new DeviceId(300), devices.next());
    assertThrows(NoSuchElementException.class, devices::next);
  }

  @Test
  void allowedOnJoinsByIntersection() {
    assertEquals(ALL, DeviceSet.INTERSECTION.bottom());
    assertEquals(EMPTY, DeviceSet.INTERSECTION.top());
    assertEquals(set(2), DeviceSet.INTERSECTION.join(set(1, 2), set(2, 3)));
  }

  @Test
  void setDeviceGoesFromNoneToOneToAConflict() {
    DeviceLattice cell = (DeviceLattice) DeviceSet.UNION.newCell();
    assertFalse(cell.hasDevice());
    assertFalse(cell.isConflict());
    assertEquals(ChangeResult.CHANGE, cell.setDevice(new DeviceId(70)));
    assertEquals(ChangeResult.NO_CHANGE, cell.setDevice(new DeviceId(70)));
    assertEquals(Optional.of(new DeviceId(70)), cell.device());
    assertEquals(ChangeResult.CHANGE, cell.setDevice(new DeviceId(0)));
    assertTrue(cell.isConflict());
    assertEquals(Optional.empty(), cell.device());
    assertEquals(set(0, 70), cell.get());
    assertEquals(ChangeResult.CHANGE, cell.join(ALL));
    assertTrue(cell.isConflict());
  }

  @Test
  void anIdCannotBeNegative() {
    assertThrows(IllegalArgumentException.class, () -> new DeviceId(-1));
  }
}
