package dev.settle.graph.dialect.stablehlo.mesh;

import static java.util.stream.Collectors.joining;

import dev.settle.graph.Attribute;
import dev.settle.graph.ShapedType;
import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Mesh;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.primitive.LongList;

/** The groups of devices of a collective, or the pairs of a permute, as places in a mesh. */
final class DeviceGroups {
  /** Every device is listed, so the table grows with the mesh. */
  private static final int MOST_DEVICES = 1 << 20;

  private final Mesh mesh;
  private final ShapedType type;
  private final List<long[]> rows = new ArrayList<>();

  /** The axes along which the members of some group differ. */
  private final BitSet spanned = new BitSet();

  DeviceGroups(Attribute.Dense table, Mesh mesh) {
    this.mesh = mesh;
    type = ShapedType.of(table.type()).orElseThrow();
    LongList ids = table.integers();
    if (type.rank() != 2 || ids.size() != type.count() || ids.isEmpty()) {
      throw new IllegalArgumentException("its groups are no table of devices");
    }
    long[] all = ids.toArray();
    int width = (int) type.sizes().get(1);
    for (int start = 0; start < all.length; start += width) {
      long[] row = Arrays.copyOfRange(all, start, start + width);
      rows.add(row);
      for (int axis = 0; axis < mesh.axes().size(); axis++) {
        for (long id : row) {
          if (coordinate(mesh, id, axis) != coordinate(mesh, row[0], axis)) {
            spanned.set(axis);
          }
        }
      }
    }
  }

  /** Returns the number of devices in a group. */
  int size() {
    return rows.get(0).length;
  }

  /** Returns the spanned axes whose size differs in {@code next}. */
  List<Axis> resizedAxes(Mesh next) {
    return spanned.stream()
        .mapToObj(mesh.axes()::get)
        .filter(axis -> !next.axes().contains(axis))
        .toList();
  }

  /** Returns the number of devices in a group on {@code next}. */
  int sizeOn(Mesh next) {
    if (resizedAxes(next).isEmpty()) {
      return size();
    }
    if (size() != span(mesh)) {
      throw new IllegalArgumentException("its groups cover only a part of an axis");
    }
    return span(next);
  }

  /** Returns the same groups on {@code next}. */
  Attribute.Dense on(Mesh next) {
    if (next.devices() > MOST_DEVICES) {
      throw new IllegalArgumentException("its groups would list over " + MOST_DEVICES + " devices");
    }
    BitSet others = new BitSet();
    others.set(0, mesh.axes().size());
    others.andNot(spanned);
    List<long[]> pattern =
        resizedAxes(next).isEmpty() ? rowsAtOrigin(others, next) : List.of(offsets(next, spanned));
    List<String> table = new ArrayList<>();
    for (long offset : offsets(next, others)) {
      for (long[] row : pattern) {
        table.add(Arrays.toString(Arrays.stream(row).map(id -> id + offset).toArray()));
      }
    }
    LongList shape = LongLists.immutable.of(table.size(), sizeOn(next));
    return new Attribute.Dense(
        table.stream().collect(joining(", ", "[", "]")),
        type.withShape(shape.toImmutable(), type.scalable()).type());
  }

  /** Returns the rows that lie at 0 on all of {@code axes}, with their ids on {@code next}. */
  private List<long[]> rowsAtOrigin(BitSet axes, Mesh next) {
    return rows.stream()
        .filter(row -> axes.stream().allMatch(axis -> coordinate(mesh, row[0], axis) == 0))
        .map(row -> Arrays.stream(row).map(id -> moved(id, next)).toArray())
        .toList();
  }

  private long moved(long id, Mesh next) {
    return spanned.stream()
        .mapToLong(axis -> coordinate(mesh, id, axis) * stride(next, axis))
        .sum();
  }

  private int span(Mesh on) {
    return spanned.stream().map(axis -> on.axes().get(axis).size()).reduce(1, Math::multiplyExact);
  }

  /** Returns the ids of the devices that lie at 0 on all but {@code axes}, in ascending order. */
  private static long[] offsets(Mesh on, BitSet axes) {
    long[] offsets = {0};
    for (int axis : axes.stream().toArray()) {
      int size = on.axes().get(axis).size();
      long stride = stride(on, axis);
      long[] major = offsets;
      offsets = new long[major.length * size];
      Arrays.setAll(offsets, i -> major[i / size] + (i % size) * stride);
    }
    return offsets;
  }

  private static long coordinate(Mesh on, long id, int axis) {
    return id / stride(on, axis) % on.axes().get(axis).size();
  }

  private static long stride(Mesh on, int axis) {
    long stride = 1;
    for (Axis minor : on.axes().subList(axis + 1, on.axes().size())) {
      stride *= minor.size();
    }
    return stride;
  }
}
