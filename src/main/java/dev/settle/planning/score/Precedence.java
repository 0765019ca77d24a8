package dev.settle.planning.score;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Steps that wait for one another, and the earliest time at which each can start. */
final class Precedence {
  private static final int LONGEST_CYCLE_SHOWN = 8;

  private static final int NONE = -1;

  private final double[] duration;
  private final double[] start;
  private final int[] waiting;

  /** The newest of the waits for each step. They form a list through {@link #olderWait}. */
  private final int[] newestWait;

  // By wait.
  private final int[] olderWait;
  private final int[] follower;
  private final double[] delay;
  private int waitCount;

  /** Takes the duration of each step, and the most times that {@link #add} will be called. */
  Precedence(double[] duration, int mostWaits) {
    this.duration = duration;
    start = new double[duration.length];
    waiting = new int[duration.length];
    newestWait = new int[duration.length];
    Arrays.fill(newestWait, NONE);
    olderWait = new int[mostWaits];
    follower = new int[mostWaits];
    delay = new double[mostWaits];
  }

  /** Makes {@code later} start at least {@code gap} after {@code earlier} has finished. */
  void add(int earlier, int later, double gap) {
    int wait = waitCount++;
    follower[wait] = later;
    delay[wait] = gap;
    olderWait[wait] = newestWait[earlier];
    newestWait[earlier] = wait;
    waiting[later]++;
  }

  /** Works out the start times, and returns whether every step has one. Call this once. */
  boolean solve() {
    int[] ready = new int[waiting.length];
    int readyCount = 0;
    for (int step = 0; step < waiting.length; step++) {
      if (waiting[step] == 0) {
        ready[readyCount++] = step;
      }
    }
    for (int i = 0; i < readyCount; i++) {
      double finish = finish(ready[i]);
      for (int wait = newestWait[ready[i]]; wait != NONE; wait = olderWait[wait]) {
        int later = follower[wait];
        start[later] = Math.max(start[later], finish + delay[wait]);
        if (--waiting[later] == 0) {
          ready[readyCount++] = later;
        }
      }
    }
    return readyCount == waiting.length;
  }

  double start(int step) {
    return start[step];
  }

  private double finish(int step) {
    return start[step] + duration[step];
  }

  double end() {
    return IntStream.range(0, start.length).mapToDouble(this::finish).max().orElse(0);
  }

  /** Describes a cycle, after {@link #solve} has failed. */
  String cycle(IntFunction<String> name) {
    int[] blocker = new int[waiting.length];
    int step = 0;
    for (int stuck = 0; stuck < waiting.length; stuck++) {
      if (waiting[stuck] > 0) {
        step = stuck;
        for (int wait = newestWait[stuck]; wait != NONE; wait = olderWait[wait]) {
          blocker[follower[wait]] = stuck;
        }
      }
    }
    for (int i = 0; i < waiting.length; i++) {
      step = blocker[step];
    }
    Deque<String> names = new ArrayDeque<>(List.of(name.apply(step)));
    for (int other = blocker[step]; other != step; other = blocker[other]) {
      if (names.size() == LONGEST_CYCLE_SHOWN) {
        names.addFirst("...");
        break;
      }
      names.addFirst(name.apply(other));
    }
    names.addFirst(name.apply(step));
    return String.join(" -> ", names);
  }
}
