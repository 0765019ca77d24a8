package dev.settle.graph.concurrent;

import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

class SideTaskTest {
  @Test
  void onlyALargeStepGetsAThread() {
    Thread caller = Thread.currentThread();
    assertSame(caller, SideTask.start(SideTask.FEWEST_ITEMS - 1, Thread::currentThread).join());
    assertNotSame(caller, SideTask.start(SideTask.FEWEST_ITEMS, Thread::currentThread).join());
  }

  @Test
  void aFailureComesOutOfJoinWhateverTheSize() {
    for (int items : new int[] {0, SideTask.FEWEST_ITEMS}) {
      RuntimeException failure = new IllegalStateException();
      SideTask<?> failing =
          SideTask.start(
              items,
              () -> {
                throw failure;
              });
      assertSame(failure, assertThrows(RuntimeException.class, failing::join));

      Error error = new OutOfMemoryError();
      SideTask<?> exhausted =
          SideTask.start(
              items,
              () -> {
                throw error;
              });
      assertSame(error, assertThrows(Error.class, exhausted::join));
    }
  }
}
