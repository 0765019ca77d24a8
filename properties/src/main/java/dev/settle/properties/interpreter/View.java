package dev.settle.properties.interpreter;

import dev.settle.properties.trace.Buffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;

/** The part of a buffer that a memref or a handle points to, as a strided layout. */
record View(Buffer buffer, long offset, List<Dimension> dimensions) {
  /** A run stops at a larger buffer, since a trace lists the elements of each access. */
  private static final long MOST_ELEMENTS = 1 << 16;

  record Dimension(long size, long stride) {}

  /** Returns the whole of a buffer, in row-major order. */
  static View dense(Buffer buffer, List<Long> sizes) {
    List<Dimension> dimensions = new ArrayList<>();
    long stride = 1;
    for (int i = sizes.size() - 1; i >= 0; i--) {
      long size = sizes.get(i);
      Execution.stopUnless(size >= 0 && size <= MOST_ELEMENTS && size * stride <= MOST_ELEMENTS);
      dimensions.add(0, new Dimension(size, stride));
      stride *= size;
    }
    return new View(buffer, 0, dimensions);
  }

  /** Returns the position of one element in the buffer. */
  int element(List<Long> indices) {
    long position = offset;
    for (int i = 0; i < indices.size(); i++) {
      Execution.stopUnless(indices.get(i) >= 0 && indices.get(i) < dimensions.get(i).size());
      position += indices.get(i) * dimensions.get(i).stride();
    }
    return (int) position;
  }

  /** Returns the positions of all elements, in row-major order. */
  ImmutableIntList elements() {
    LongStream positions = LongStream.of(offset);
    for (Dimension dimension : dimensions) {
      positions =
          positions.flatMap(
              start ->
                  LongStream.range(0, dimension.size()).map(i -> start + i * dimension.stride()));
    }
    return IntLists.immutable.ofAll(positions.mapToInt(Math::toIntExact));
  }

  /** Returns a part of this view, without as many dimensions of size one as leave {@code rank}. */
  View slice(List<Long> offsets, List<Long> sizes, List<Long> steps, int rank) {
    List<Dimension> kept = new ArrayList<>();
    int toDrop = dimensions.size() - rank;
    for (int i = 0; i < dimensions.size(); i++) {
      long size = sizes.get(i);
      long last = offsets.get(i) + (size - 1) * steps.get(i);
      Execution.stopUnless(size >= 0 && size <= dimensions.get(i).size());
      Execution.stopUnless(size == 0 || (last >= 0 && last < dimensions.get(i).size()));
      if (size == 1 && toDrop > 0) {
        toDrop--;
      } else {
        kept.add(new Dimension(size, steps.get(i) * dimensions.get(i).stride()));
      }
    }
    return new View(buffer, element(offsets), kept);
  }
}
