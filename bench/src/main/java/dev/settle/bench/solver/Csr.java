package dev.settle.bench.solver;

/** Row v is {@code items[start[v] .. start[v + 1])}. */
@SuppressWarnings("ArrayRecordComponent") // The peers must read raw arrays to be fair to them.
record Csr(int[] start, int[] items) {
  /** Groups values by key, keeping their order. */
  static Csr of(int size, int[] keys, int[] values) {
    int[] start = new int[size + 1];
    for (int key : keys) {
      start[key]++;
    }
    for (int v = 1; v <= size; v++) {
      start[v] += start[v - 1];
    }
    int[] items = new int[keys.length];
    for (int e = keys.length - 1; e >= 0; e--) {
      items[--start[keys[e]]] = values[e];
    }
    return new Csr(start, items);
  }
}
