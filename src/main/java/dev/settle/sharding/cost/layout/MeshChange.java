package dev.settle.sharding.cost.layout;

import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Mesh;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Moves a tensor to another mesh over the same devices. */
public final class MeshChange {
  private MeshChange() {}

  /**
   * Returns the tensor on the mesh of {@code devices}. That is free where both meshes have parts
   * that step through the devices alike, a permute if they order the devices differently, and
   * otherwise a gather.
   */
  public static Tensor apply(Tensor tensor, Layout devices) {
    Layout source = tensor.layout();
    Optional<Layout> renamed = renamed(source, devices);
    if (renamed.isEmpty()) {
      return tensor.replicate().as(devices.replicated(tensor.rank()));
    }
    if (source.isReplicated() || source.mesh().deviceIds().equals(devices.mesh().deviceIds())) {
      return tensor.as(renamed.get());
    }
    return tensor.after(
        CollectiveKind.COLLECTIVE_PERMUTE, devices.allParts(), tensor.tileBytes(), renamed.get());
  }

  private static Optional<Layout> renamed(Layout source, Layout devices) {
    List<List<Axis>> dimensions = new ArrayList<>();
    for (List<Axis> parts : source.dimensions()) {
      List<Axis> partners =
          parts.stream().flatMap(part -> partner(source.mesh(), part, devices).stream()).toList();
      if (partners.size() < parts.size()) {
        return Optional.empty();
      }
      dimensions.add(partners);
    }
    return Optional.of(devices.with(dimensions));
  }

  private static Optional<Axis> partner(Mesh mesh, Axis part, Layout devices) {
    return devices.allParts().stream()
        .filter(other -> other.size() == part.size())
        .filter(other -> Parts.stride(devices.mesh(), other) == Parts.stride(mesh, part))
        .findFirst();
  }
}
