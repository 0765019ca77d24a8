package dev.settle.placer.repair;

import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;

/** The subsets of a list up to some size: the smaller first, and then in the list's order. */
final class Subsets<T> implements Iterator<List<T>> {
  private final List<T> items;
  private final int largest;
  private int[] positions = {};

  Subsets(List<T> items, int largest) {
    this.items = items;
    this.largest = Math.min(largest, items.size());
  }

  /** Returns the largest size up to which so many items have at most {@code limit} subsets. */
  static int largestWithin(int items, int limit) {
    long ofSize = 1;
    long total = 1;
    for (int size = 0; size < items; size++) {
      ofSize = ofSize * (items - size) / (size + 1);
      total += ofSize;
      if (total > limit) {
        return size;
      }
    }
    return items;
  }

  @Override
  public boolean hasNext() {
    return positions.length <= largest;
  }

  @Override
  public List<T> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    List<T> subset = Arrays.stream(positions).mapToObj(items::get).toList();
    advance();
    return subset;
  }

  private void advance() {
    int size = positions.length;
    int movable = size - 1;
    while (movable >= 0 && positions[movable] == items.size() - size + movable) {
      movable--;
    }
    if (movable < 0) {
      positions = IntStream.rangeClosed(0, size).toArray();
      return;
    }
    positions[movable]++;
    for (int later = movable + 1; later < size; later++) {
      positions[later] = positions[later - 1] + 1;
    }
  }
}
