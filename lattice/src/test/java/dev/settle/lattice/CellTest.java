package dev.settle.lattice;

import static dev.settle.lattice.ChangeResult.CHANGE;
import static dev.settle.lattice.ChangeResult.NO_CHANGE;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.settle.lattice.device.DeviceSet;
import org.junit.jupiter.api.Test;

class CellTest {
  @Test
  void saysWhenItsFactMoves() {
    Cell<Integer> cell = new Ceiling().newCell();
    assertEquals(0, cell.get());
    assertEquals(CHANGE, cell.join(5));
    assertEquals(NO_CHANGE, cell.join(4));
    assertEquals(NO_CHANGE, cell.widen(5));
    assertEquals(CHANGE, cell.widen(6));
    assertEquals(100, cell.get());
    assertEquals(CHANGE, cell.narrow(9));
    assertEquals(NO_CHANGE, cell.narrow(8));
    assertEquals("9", cell.toString());
  }

  @Test
  void byDefaultWideningJoinsAndNarrowingKeeps() {
    assertEquals(DeviceSet.ALL, DeviceSet.UNION.widen(DeviceSet.EMPTY, DeviceSet.ALL));
    assertEquals(DeviceSet.ALL, DeviceSet.UNION.narrow(DeviceSet.ALL, DeviceSet.EMPTY));
  }

  @Test
  void changeResultsCombine() {
    assertEquals(CHANGE, ChangeResult.of(true).or(NO_CHANGE));
    assertEquals(CHANGE, ChangeResult.of(false).or(CHANGE));
    assertEquals(NO_CHANGE, ChangeResult.of(false).or(NO_CHANGE));
  }
}
