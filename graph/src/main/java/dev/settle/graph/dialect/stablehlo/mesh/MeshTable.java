package dev.settle.graph.dialect.stablehlo.mesh;

import static java.util.stream.Collectors.joining;

import dev.settle.lattice.sharding.Mesh;
import dev.settle.lattice.sharding.ShardingParser;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A module's meshes by name. Of equal meshes, the first stands for all. */
final class MeshTable implements ShardingParser.Meshes {
  private final Map<String, Mesh> byName = new LinkedHashMap<>();
  private final List<Mesh> distinct = new ArrayList<>();

  void define(Mesh mesh) {
    if (byName.containsKey(mesh.name())) {
      throw new IllegalArgumentException("@" + mesh.name() + " is defined twice");
    }
    byName.put(mesh.name(), intern(mesh));
  }

  @Override
  public Mesh named(String name) {
    Mesh mesh = byName.get(name);
    if (mesh == null) {
      String cure =
          byName.isEmpty()
              ? "Keep the module's `sdy.mesh` line, or add one such as `sdy.mesh @%s = <[\"x\"=4]>`"
                  .formatted(name)
              : "The module has @" + String.join(", @", byName.keySet());
      throw new IllegalArgumentException("there is no mesh @" + name + ". " + cure);
    }
    return mesh;
  }

  @Override
  public Mesh inline(Mesh mesh) {
    String name = "mesh";
    for (int i = 0; byName.containsKey(name); i++) {
      name = "mesh_" + i;
    }
    Mesh known = intern(new Mesh(name, mesh.axes(), mesh.deviceIds()));
    byName.putIfAbsent(known.name(), known);
    return known;
  }

  List<Mesh> all() {
    return List.copyOf(distinct);
  }

  /** Returns the mesh of a sharding that names none. */
  Mesh usual() {
    List<Mesh> withAxes = distinct.stream().filter(mesh -> !mesh.axes().isEmpty()).toList();
    if (withAxes.size() > 1) {
      String names = withAxes.stream().map(mesh -> "@" + mesh.name()).collect(joining(" or "));
      throw new IllegalArgumentException("there are several meshes, so end it with " + names);
    }
    return withAxes.isEmpty() ? Mesh.EMPTY : withAxes.get(0);
  }

  private Mesh intern(Mesh written) {
    Mesh mesh = written;
    if (!written.axes().isEmpty() && isNaturalOrder(written.deviceIds())) {
      mesh = new Mesh(written.name(), written.axes(), List.of());
    }
    for (Mesh known : distinct) {
      if (known.sameDevicesAs(mesh)) {
        return known;
      }
    }
    distinct.add(mesh);
    return mesh;
  }

  private static boolean isNaturalOrder(List<Integer> ids) {
    boolean natural = true;
    for (int i = 0; i < ids.size(); i++) {
      if (ids.get(i) >= ids.size()) {
        throw new IllegalArgumentException(
            "device id %d is not below the number of devices, %d"
                .formatted(ids.get(i), ids.size()));
      }
      natural &= ids.get(i) == i;
    }
    return natural;
  }
}
