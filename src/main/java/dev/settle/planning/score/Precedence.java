package dev.settle.planning.score;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** Steps that wait for one another, and the earliest time at which each can start. */
final class Precedence {
  private static final int LONGEST_CYCLE_SHOWN = 8;

  private record Wait(int step, double delay) {}

  private final double[] duration;
  private final double[] start;
  private final int[] waiting;
  private final List<List<Wait>> followers = new ArrayList<>();

  Precedence(double[] duration) {
    this.duration = duration;
    start = new double[duration.length];
    waiting = new int[duration.length];
    for (int step = 0; step < duration.length; step++) {
      followers.add(new ArrayList<>(2));
    }
  }

  /** Makes {@code later} start at least {@code delay} after {@code earlier} has finished. */
  void add(int earlier, int later, double delay) {
    followers.get(earlier).add(new Wait(later, delay));
    waiting[later]++;
  }

  /** Works out the start times, and returns whether every step has one. Call this once. */
  boolean solve() {
    IntArrayList ready = new IntArrayList();
    IntStream.range(0, waiting.length).filter(step -> waiting[step] == 0).forEach(ready::add);
    for (int i = 0; i < ready.size(); i++) {
      int step = ready.get(i);
      for (Wait wait : followers.get(step)) {
        start[wait.step()] = Math.max(start[wait.step()], finish(step) + wait.delay());
        if (--waiting[wait.step()] == 0) {
          ready.add(wait.step());
        }
      }
    }
    return ready.size() == waiting.length;
  }

  double start(int step) {
    return start[step];
  }

  double finish(int step) {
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
        for (Wait wait : followers.get(stuck)) {
          blocker[wait.step()] = stuck;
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
