package dev.settle.lattice.sharding;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/**
 * How a tensor is divided over a mesh, and what an annotation allows propagation to add.
 *
 * <p>It has two notations. The short one is {@code [data*fsdp,-,x:(1)2]}, and the sdy dialect's is
 * <code>&lt;@mesh, [{"data", "fsdp"}, {}, {"x":(1)2, ?}]&gt;</code>.
 *
 * @param mesh the devices
 * @param dimensions one entry for each dimension of the tensor
 * @param replicated axes that may never divide the tensor
 * @param unreduced axes along which the devices hold partial sums
 */
public record Sharding(
    Mesh mesh, List<DimensionSharding> dimensions, List<Axis> replicated, List<Axis> unreduced) {
  /** Copies the lists. */
  public Sharding {
    dimensions = List.copyOf(dimensions);
    replicated = List.copyOf(replicated);
    unreduced = List.copyOf(unreduced);
  }

  /** Returns the sharding of a tensor with no annotation: every dimension is empty and open. */
  public static Sharding open(Mesh mesh, int rank) {
    return new Sharding(
        mesh, Collections.nCopies(rank, DimensionSharding.OPEN), List.of(), List.of());
  }

  /** Returns the sharding whose dimensions have exactly these axes. */
  public static Sharding closed(Mesh mesh, List<Axes> axes) {
    return new Sharding(
        mesh, axes.stream().map(DimensionSharding::closed).toList(), List.of(), List.of());
  }

  /** Returns the number of dimensions. */
  public int rank() {
    return dimensions.size();
  }

  /** Returns the axes of one dimension. */
  public Axes axes(int dimension) {
    return dimensions.get(dimension).axes();
  }

  /** Returns the axes of every dimension. */
  public List<Axes> axes() {
    return dimensions.stream().map(DimensionSharding::axes).toList();
  }

  /** Returns the sharding with other axes in one dimension. */
  public Sharding withAxes(int dimension, Axes axes) {
    List<DimensionSharding> next = new ArrayList<>(dimensions);
    next.set(dimension, dimensions.get(dimension).withAxes(axes));
    return withDimensions(next);
  }

  /** Returns the sharding with other dimensions. */
  public Sharding withDimensions(List<DimensionSharding> next) {
    return new Sharding(mesh, next, replicated, unreduced);
  }

  /** Returns whether no dimension is divided. */
  public boolean isReplicated() {
    for (int i = 0; i < dimensions.size(); i++) {
      if (!dimensions.get(i).axes().isEmpty()) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether no dimension may gain axes. */
  public boolean isClosed() {
    return dimensions.stream().noneMatch(DimensionSharding::open);
  }

  /** Returns the number of different shards. */
  public long shards() {
    long shards = 1;
    for (int i = 0; i < dimensions.size(); i++) {
      shards = Math.multiplyExact(shards, dimensions.get(i).axes().shards());
    }
    return shards;
  }

  /** Returns the size of a dimension on one device. An uneven division is padded. */
  public long localSize(int dimension, long size) {
    return -Math.floorDiv(-size, axes(dimension).shards());
  }

  /** Returns the sharding in the sdy dialect's notation, without {@code #sdy.sharding}. */
  public String toSdy() {
    return "<"
        + (mesh.name().isEmpty() ? "mesh" + mesh.toSdy() : "@" + mesh.name())
        + dimensions.stream().map(DimensionSharding::toSdy).collect(joining(", ", ", [", "]"))
        + sdyList("replicated", replicated)
        + sdyList("unreduced", unreduced)
        + ">";
  }

  /**
   * Returns the short notation, which leaves out openness, priorities and replicated axes.
   *
   * @param nameMesh whether to add {@code @mesh} to a sharding that has axes, as is needed in a
   *     program with several meshes
   */
  public String toString(boolean nameMesh) {
    if (mesh.isSingleDevice()) {
      return "device(" + mesh.deviceIds().get(0) + ")";
    }
    String text = dimensions.stream().map(d -> d.axes().toString()).collect(joining(",", "[", "]"));
    if (!unreduced.isEmpty()) {
      text += "+" + join(unreduced, Axis::toString, "*");
    }
    return nameMesh && !isReplicated() ? text + "@" + mesh.name() : text;
  }

  /** Returns the short notation, without the mesh. */
  @Override
  public String toString() {
    return toString(false);
  }

  private static String sdyList(String key, List<Axis> axes) {
    return axes.isEmpty() ? "" : ", " + key + "={" + join(axes, Axis::toSdy, ", ") + "}";
  }

  private static String join(List<Axis> axes, Function<Axis, String> print, String separator) {
    return axes.stream().map(print).collect(joining(separator));
  }
}
