package dev.settle.properties.generators;

import dev.settle.lattice.sharding.Axes;
import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Mesh;
import dev.settle.lattice.sharding.Tiling;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** Generates facts of the sharding lattice. */
public final class Tilings {
  /** A small mesh, so that facts often meet. Its axis of 12 has sub-axes that do not nest. */
  public static final Mesh MESH = Mesh.of("mesh", Axis.of("x", 12), Axis.of("y", 2));

  private Tilings() {}

  /** Returns the tilings of a matrix on {@link #MESH}. */
  public static Arbitrary<Tiling> tilings() {
    return tilings(MESH, 2);
  }

  /** Returns tilings with up to two axes or sub-axes in a dimension. None is the conflict. */
  public static Arbitrary<Tiling> tilings(Mesh mesh, int rank) {
    return Arbitraries.of(parts(mesh))
        .list()
        .ofMaxSize(2)
        .list()
        .ofSize(rank)
        .map(Tilings::withoutConflicts);
  }

  /** Returns every axis and sub-axis of a mesh that has more than one device. */
  public static List<Axis> parts(Mesh mesh) {
    List<Axis> parts = new ArrayList<>();
    for (Axis whole : mesh.axes()) {
      for (int preSize = 1; preSize < whole.size(); preSize++) {
        for (int size = 2; size <= whole.size() / preSize; size++) {
          if (whole.size() % (preSize * size) == 0) {
            parts.add(new Axis(whole.name(), preSize, size, whole.size()));
          }
        }
      }
    }
    return parts;
  }

  private static Tiling withoutConflicts(List<List<Axis>> wanted) {
    List<Axis> used = new ArrayList<>();
    List<Axes> dimensions = new ArrayList<>();
    for (List<Axis> axes : wanted) {
      int start = used.size();
      for (Axis axis : axes) {
        if (used.stream().noneMatch(axis::conflictsWith)) {
          used.add(axis);
        }
      }
      dimensions.add(Axes.of(used.subList(start, used.size())));
    }
    return Tiling.of(dimensions);
  }
}
