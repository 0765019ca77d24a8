package dev.settle.planning.baselines;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Dice;
import org.jspecify.annotations.Nullable;

/**
 * The idle periods of one device, in a treap ordered by time. Each node knows the longest gap below
 * it, so the first gap that is long enough is found in logarithmic time, which is also the depth of
 * the recursion.
 */
final class IdleGaps {
  private static final class Gap {
    final double start;
    final int priority;
    double end;
    double longest;
    @Nullable Gap earlier;
    @Nullable Gap later;

    Gap(double start, double end, int priority) {
      this.start = start;
      this.end = end;
      this.priority = priority;
      longest = end - start;
    }

    Gap refreshed() {
      longest = Math.max(end - start, Math.max(longest(earlier), longest(later)));
      return this;
    }
  }

  private final Dice dice = new Dice(0);
  private Gap root = new Gap(0, POSITIVE_INFINITY, 0);

  /**
   * Returns the first time from {@code ready} on at which the device is idle for {@code length}.
   */
  double earliestStart(double ready, double length) {
    return earliestStart(root, ready, length);
  }

  /** Makes the device busy during a period that {@link #earliestStart} offered. */
  void occupy(double start, double length) {
    double end = shorten(root, start);
    root = insert(root, new Gap(start + length, end, dice.below(Integer.MAX_VALUE)));
  }

  private static double longest(@Nullable Gap gap) {
    return gap == null ? -1 : gap.longest;
  }

  private static double earliestStart(@Nullable Gap gap, double ready, double length) {
    if (gap == null || gap.longest < length) {
      return POSITIVE_INFINITY;
    }
    double found =
        gap.start > ready ? earliestStart(gap.earlier, ready, length) : POSITIVE_INFINITY;
    if (found < POSITIVE_INFINITY) {
      return found;
    }
    double start = Math.max(ready, gap.start);
    return start + length <= gap.end ? start : earliestStart(gap.later, ready, length);
  }

  /** Ends at {@code time} the last gap that starts by then. Returns its old end, or -1 for none. */
  private static double shorten(@Nullable Gap gap, double time) {
    if (gap == null) {
      return -1;
    }
    double end = shorten(gap.start > time ? gap.earlier : gap.later, time);
    if (end < 0 && gap.start <= time) {
      end = gap.end;
      gap.end = time;
    }
    gap.refreshed();
    return end;
  }

  private static Gap insert(@Nullable Gap gap, Gap added) {
    if (gap == null) {
      return added;
    }
    if (added.start < gap.start || (added.start == gap.start && added.end < gap.end)) {
      Gap child = insert(gap.earlier, added);
      gap.earlier = child;
      if (child.priority > gap.priority) {
        gap.earlier = child.later;
        child.later = gap.refreshed();
        return child.refreshed();
      }
    } else {
      Gap child = insert(gap.later, added);
      gap.later = child;
      if (child.priority > gap.priority) {
        gap.later = child.earlier;
        child.earlier = gap.refreshed();
        return child.refreshed();
      }
    }
    return gap.refreshed();
  }
}
