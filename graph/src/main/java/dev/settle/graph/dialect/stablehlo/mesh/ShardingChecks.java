package dev.settle.graph.dialect.stablehlo.mesh;

import dev.settle.graph.ShapedType;
import dev.settle.graph.Type;
import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Sharding;
import java.util.List;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.primitive.LongList;

/** Checks that a sharding fits its value. Each check throws {@link IllegalArgumentException}. */
final class ShardingChecks {
  private ShardingChecks() {}

  static void requireFit(Sharding sharding, Type type) {
    if (sharding.mesh().isSingleDevice() && sharding.rank() == 0) {
      return;
    }
    LongList shape = type instanceof Type.Tensor tensor ? tensor.shape() : null;
    int rank = shape == null ? 0 : shape.size();
    if (sharding.rank() != rank) {
      throw new IllegalArgumentException(
          "it has %d %s, but %s has %d"
              .formatted(
                  sharding.rank(), sharding.rank() == 1 ? "dimension" : "dimensions", type, rank));
    }
    for (int d = 0; shape != null && d < rank; d++) {
      if (shape.get(d) == 0 && sharding.axes(d).shards() > 1) {
        throw new IllegalArgumentException("it divides dimension " + d + ", whose size is 0");
      }
    }
  }

  /** Checks that cutting {@code whole} along the manual axes gives the type in the body. */
  static void requireLocalType(Sharding sharding, List<String> manual, Type whole, Type local) {
    if (!sharding.mesh().isEmpty()) {
      for (String name : manual) {
        if (sharding.mesh().axis(name).isEmpty()) {
          throw new IllegalArgumentException("its mesh lacks the manual axis \"" + name + "\"");
        }
      }
    }
    Type expected = localType(sharding, manual, whole);
    if (!expected.equals(local)) {
      throw new IllegalArgumentException(
          "it cuts %s to %s, but the body has %s".formatted(whole, expected, local));
    }
  }

  /** Returns the part of a tensor that the body of a manual computation sees. */
  static Type localType(Sharding sharding, List<String> manual, Type whole) {
    if (!(whole instanceof Type.Tensor tensor) || sharding.isReplicated()) {
      return whole;
    }
    ShapedType shaped = ShapedType.of(tensor).orElseThrow();
    long[] sizes = shaped.sizes().toArray();
    for (int d = 0; d < sizes.length; d++) {
      long parts = manualParts(sharding.axes(d).list(), manual);
      if (sizes[d] == Type.Tensor.DYNAMIC) {
        continue;
      }
      if (sizes[d] % parts != 0) {
        throw new IllegalArgumentException(
            "its manual axes cut dimension %d of %s into %d parts, which do not divide it"
                .formatted(d, whole, parts));
      }
      sizes[d] /= parts;
    }
    return shaped.withShape(LongLists.immutable.of(sizes), shaped.scalable()).type();
  }

  private static long manualParts(List<Axis> axes, List<String> manual) {
    long parts = 1;
    boolean afterFree = false;
    for (Axis axis : axes) {
      if (!manual.contains(axis.name())) {
        afterFree = true;
      } else if (afterFree) {
        throw new IllegalArgumentException(
            "the manual axis " + axis.toSdy() + " must come before the free axes of its dimension");
      } else {
        parts *= axis.size();
      }
    }
    return parts;
  }
}
