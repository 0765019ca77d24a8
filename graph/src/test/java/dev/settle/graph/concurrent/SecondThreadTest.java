package dev.settle.graph.concurrent;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SecondThreadTest {
  @Test
  void eachTaskIsDoneOnce() {
    AtomicIntegerArray times = new AtomicIntegerArray(100_000);
    try (SecondThread second = SecondThread.start(times.length(), times::incrementAndGet)) {
      for (int task = 0; task < times.length(); task++) {
        if (!second.hasDone(task)) {
          times.incrementAndGet(task);
        }
      }
    }
    assertEquals(0, IntStream.range(0, times.length()).filter(i -> times.get(i) != 1).count());
  }

  @Test
  void aTaskThatFailsIsLeftToTheCallerWithAllBeforeIt() {
    Semaphore failing = new Semaphore(0);
    try (SecondThread second =
        SecondThread.start(
            5,
            task -> {
              if (task == 2) {
                failing.release();
                throw new IllegalStateException();
              }
            })) {
      failing.acquireUninterruptibly();
      List<Boolean> done = IntStream.range(0, 5).mapToObj(second::hasDone).toList();
      assertEquals(List.of(false, false, false, true, true), done);
    }
  }

  @Test
  void batchesHoldEveryItemInOrder() {
    for (int size : new int[] {0, 1, 127, 128, 129, 1000}) {
      List<Integer> items = IntStream.range(0, size).boxed().toList();
      assertEquals(items, SecondThread.batches(items).stream().flatMap(List::stream).toList());
    }
  }
}
