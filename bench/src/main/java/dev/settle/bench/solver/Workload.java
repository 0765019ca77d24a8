package dev.settle.bench.solver;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;

/** A value graph from generate.py: one node per SSA value, edges in flow direction. */
@SuppressWarnings("ArrayRecordComponent") // The peers must read raw arrays to be fair to them.
record Workload(int size, int[] src, int[] dst, long[] definedOn, long[] usedOn) {
  static Workload read(Path file) throws IOException {
    ByteBuffer in = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
    int size = in.getInt();
    int edges = in.getInt();
    return new Workload(size, ints(in, edges), ints(in, edges), longs(in, size), longs(in, size));
  }

  long[] own(boolean forward) {
    return forward ? definedOn : usedOn;
  }

  private static int[] ints(ByteBuffer in, int count) {
    int[] column = new int[count];
    in.asIntBuffer().get(column);
    in.position(in.position() + count * Integer.BYTES);
    return column;
  }

  private static long[] longs(ByteBuffer in, int count) {
    long[] column = new long[count];
    in.asLongBuffer().get(column);
    in.position(in.position() + count * Long.BYTES);
    return column;
  }
}
