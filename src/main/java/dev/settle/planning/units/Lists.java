package dev.settle.planning.units;

import java.util.Arrays;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** Builds, for each of several keys, a sorted array of distinct numbers: an adjacency list. */
public final class Lists {
  private final IntArrayList keys = new IntArrayList();
  private final IntArrayList values = new IntArrayList();
  private final int[] sizes;

  /** Starts an empty list for each key below {@code keyCount}. */
  public Lists(int keyCount) {
    sizes = new int[keyCount];
  }

  /** Adds a value to the list of a key. */
  public void add(int key, int value) {
    keys.add(key);
    values.add(value);
    sizes[key]++;
  }

  /** Returns the lists. */
  public int[][] build() {
    int[][] lists = new int[sizes.length][];
    Arrays.setAll(lists, key -> new int[sizes[key]]);
    int[] filled = new int[sizes.length];
    for (int i = 0; i < keys.size(); i++) {
      lists[keys.get(i)][filled[keys.get(i)]++] = values.get(i);
    }
    Arrays.setAll(lists, key -> sortedDistinct(lists[key]));
    return lists;
  }

  /** Returns, for each value below {@code valueCount}, the keys whose lists hold it. */
  public static int[][] invert(int[][] lists, int valueCount) {
    Lists inverse = new Lists(valueCount);
    for (int key = 0; key < lists.length; key++) {
      for (int value : lists[key]) {
        inverse.add(value, key);
      }
    }
    return inverse.build();
  }

  private static int[] sortedDistinct(int[] list) {
    Arrays.sort(list);
    int size = 0;
    for (int value : list) {
      if (size == 0 || list[size - 1] != value) {
        list[size++] = value;
      }
    }
    return size == list.length ? list : Arrays.copyOf(list, size);
  }
}
