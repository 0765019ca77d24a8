package dev.settle.sharding.cost.layout;

import dev.settle.lattice.sharding.Axes;
import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Mesh;
import dev.settle.lattice.sharding.Sharding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Which device holds which tile of a tensor. It stands for XLA's array of device ids, but lists
 * {@link Parts} of the mesh's axes, so its size does not grow with the number of devices.
 *
 * <p>Each part either divides a dimension or is <em>spare</em>: the tiles are copied along it. A
 * part that is in neither list is out of sight, as a manual axis is in a {@code shard_map}, or as
 * the axes that tell groups of devices apart are {@linkplain #within within a group}. It never
 * changes, but keeps what it derives, so it is for one thread.
 */
public final class Layout {
  private final Mesh mesh;
  private final List<List<Axis>> dimensions;
  private final List<Axis> spare;
  private final int hash;

  /** The number of shards of each dimension, and last the number of copies. */
  private final long[] shards;

  // Every layer of a model derives the same layouts, so each is made once.
  private final Map<List<List<Axis>>, Layout> rearranged = new HashMap<>();
  private final Map<List<Axis>, Layout> pieces = new HashMap<>();

  private Layout(Mesh mesh, List<List<Axis>> dimensions, List<Axis> spare) {
    this.mesh = mesh;
    this.dimensions = dimensions.stream().map(List::copyOf).toList();
    List<Axis> sorted = new ArrayList<>(spare);
    sorted.sort(
        Comparator.comparingInt((Axis part) -> mesh.indexOf(part.name()))
            .thenComparingInt(Axis::preSize));
    this.spare = List.copyOf(sorted);
    this.hash = this.dimensions.hashCode();
    shards = new long[dimensions.size() + 1];
    for (int d = 0; d < dimensions.size(); d++) {
      shards[d] = Parts.count(dimensions.get(d));
    }
    shards[dimensions.size()] = Parts.count(spare);
  }

  /** Returns the layout of a sharding, in a region where the named axes are manual. */
  public static Layout of(Sharding sharding, Collection<String> manualAxes) {
    List<List<Axis>> dimensions = new ArrayList<>();
    for (Axes axes : sharding.axes()) {
      List<Axis> parts = Parts.of(axes);
      parts.removeIf(part -> manualAxes.contains(part.name()));
      dimensions.add(parts);
    }
    List<Axis> used = dimensions.stream().flatMap(List::stream).toList();
    List<Axis> spare = new ArrayList<>();
    for (Axis axis : sharding.mesh().axes()) {
      if (!manualAxes.contains(axis.name())) {
        spare.addAll(Parts.of(gaps(axis, used)));
      }
    }
    return new Layout(sharding.mesh(), dimensions, spare);
  }

  /** Returns the stretches of a whole axis that no used part covers. */
  private static List<Axis> gaps(Axis axis, List<Axis> used) {
    List<Axis> inside =
        used.stream()
            .filter(part -> part.name().equals(axis.name()))
            .sorted(Comparator.comparingInt(Axis::preSize))
            .toList();
    List<Axis> gaps = new ArrayList<>();
    int covered = 1;
    for (Axis part : inside) {
      gaps.add(new Axis(axis.name(), covered, part.preSize() / covered, axis.size()));
      covered = part.nextPreSize();
    }
    gaps.add(new Axis(axis.name(), covered, axis.size() / covered, axis.size()));
    return gaps;
  }

  /** Returns the mesh. */
  public Mesh mesh() {
    return mesh;
  }

  /** Returns the number of dimensions. */
  public int rank() {
    return dimensions.size();
  }

  /** Returns the parts that divide each dimension. */
  public List<List<Axis>> dimensions() {
    return dimensions;
  }

  /** Returns the parts that divide a dimension. Dimension {@link #rank} has the spare ones. */
  public List<Axis> parts(int dimension) {
    return dimension == rank() ? spare : dimensions.get(dimension);
  }

  /** Returns the parts of several dimensions, one after the other. */
  public List<Axis> parts(int... several) {
    List<Axis> parts = new ArrayList<>();
    for (int dimension : several) {
      parts.addAll(parts(dimension));
    }
    return parts;
  }

  /** Returns the parts along which tiles are copied, in the mesh's order. */
  public List<Axis> spare() {
    return spare;
  }

  /** Returns all the parts in sight: those of each dimension, then the spare ones. */
  public List<Axis> allParts() {
    List<Axis> all = new ArrayList<>();
    dimensions.forEach(all::addAll);
    all.addAll(spare);
    return all;
  }

  /** Returns the number of shards along a dimension. */
  public long shards(int dimension) {
    return shards[dimension];
  }

  /** Returns the number of shards along several dimensions together. */
  public long shards(int... several) {
    long product = 1;
    for (int dimension : several) {
      product *= shards(dimension);
    }
    return product;
  }

  /** Returns the number of shards along each dimension. */
  public long[] shardCounts() {
    return Arrays.copyOf(shards, rank());
  }

  /** Returns the number of different tiles. */
  public long tiles() {
    long product = 1;
    for (int d = 0; d < rank(); d++) {
      product *= shards[d];
    }
    return product;
  }

  /** Returns the number of devices that hold each tile. */
  public long copies() {
    return shards[rank()];
  }

  /** Returns the number of devices in sight. */
  public long devices() {
    return tiles() * copies();
  }

  /** Returns whether every device holds the whole tensor. */
  public boolean isReplicated() {
    return tiles() == 1;
  }

  /** Returns whether the tensor is divided, and several devices hold each tile. */
  public boolean isPartiallyReplicated() {
    return !spare.isEmpty() && !isReplicated();
  }

  /** Returns a layout of any rank over the same devices. What it does not use is spare. */
  public Layout with(List<List<Axis>> next) {
    Layout layout = rearranged.get(next);
    if (layout == null) {
      List<Axis> unused = allParts();
      next.forEach(unused::removeAll);
      layout = new Layout(mesh, next, unused);
      rearranged.put(layout.dimensions, layout);
    }
    return layout;
  }

  /** Returns the layout with these parts in one dimension. Any other that has them loses them. */
  public Layout with(int dimension, List<Axis> parts) {
    List<List<Axis>> next = new ArrayList<>();
    for (int d = 0; d < rank(); d++) {
      next.add(d == dimension ? parts : Parts.without(parts(d), parts));
    }
    return with(next);
  }

  /** Returns the replicated layout of a rank, over the same devices. */
  public Layout replicated(int rank) {
    return with(Collections.nCopies(rank, List.of()));
  }

  /** Returns the layout in which these dimensions are whole. */
  public Layout replicate(int... whole) {
    List<List<Axis>> next = new ArrayList<>(dimensions);
    for (int dimension : whole) {
      if (dimension < rank()) {
        next.set(dimension, List.of());
      }
    }
    return with(next);
  }

  /**
   * Returns the layout whose dimension {@code d} is divided as {@code sources[d]}, or not if -1.
   */
  public Layout project(int... sources) {
    List<List<Axis>> next = new ArrayList<>(sources.length);
    for (int source : sources) {
      next.add(source < 0 ? List.of() : parts(source));
    }
    return with(next);
  }

  /**
   * Returns the layout with the devices in the same order, but cut into other numbers of shards.
   */
  public Layout retiled(long... counts) {
    if (Arrays.equals(counts, shardCounts())) {
      return this;
    }
    List<Axis> rest = allParts();
    List<List<Axis>> next = new ArrayList<>();
    for (long count : counts) {
      List<Axis> taken = Parts.major(rest, count);
      rest.removeAll(taken);
      next.add(taken);
    }
    return new Layout(mesh, next, rest);
  }

  /** Returns the layout within each group of devices that agree along the parts {@code group}. */
  public Layout within(List<Axis> group) {
    return pieces.computeIfAbsent(List.copyOf(group), this::without);
  }

  private Layout without(List<Axis> group) {
    return new Layout(
        mesh,
        dimensions.stream().map(parts -> Parts.without(parts, group)).toList(),
        Parts.without(spare, group));
  }

  /**
   * Returns the layout in which the groups of devices that {@code group} tells apart are those that
   * {@code wanted} tells apart in {@code reference}. If they already are, the tiles keep their
   * devices within each group. Otherwise the devices take the reference's order.
   *
   * @param anyOrder whether groups that differ only in their order count as the same
   */
  public Layout aligned(List<Axis> group, Layout reference, List<Axis> wanted, boolean anyOrder) {
    if (group.equals(wanted)) {
      return this;
    }
    Map<Axis, Axis> renamed = new HashMap<>();
    pair(group, wanted, renamed);
    if (!anyOrder || !Parts.sameSet(group, wanted)) {
      pair(Parts.without(allParts(), group), Parts.without(reference.allParts(), wanted), renamed);
    }
    return new Layout(
        mesh,
        dimensions.stream().map(parts -> rename(parts, renamed)).toList(),
        rename(spare, renamed));
  }

  private static void pair(List<Axis> from, List<Axis> to, Map<Axis, Axis> renamed) {
    List<Axis> rest = new ArrayList<>(to);
    for (Axis part : from) {
      for (Axis partner : Parts.major(rest, part.size())) {
        renamed.put(part, partner);
        rest.remove(partner);
      }
    }
  }

  private static List<Axis> rename(List<Axis> parts, Map<Axis, Axis> renamed) {
    return parts.stream().map(part -> renamed.getOrDefault(part, part)).toList();
  }

  /** Returns the dimensions that have exactly the parts {@code group} between them, if any do. */
  public Optional<int[]> dimensionsWith(List<Axis> group) {
    int[] inside =
        IntStream.rangeClosed(0, rank())
            .filter(d -> !parts(d).isEmpty() && group.containsAll(parts(d)))
            .toArray();
    boolean found = !isReplicated() && Parts.sameSet(parts(inside), group);
    return found ? Optional.of(inside) : Optional.empty();
  }

  /** Returns whether each device's tile lies within its tile in {@code coarser}. */
  public boolean refines(Layout coarser) {
    return IntStream.range(0, rank()).allMatch(d -> Parts.startsWith(parts(d), coarser.parts(d)));
  }

  /** Returns the shape of one tile of a tensor, with its padding. */
  public long[] tileShape(long[] shape) {
    long[] tile = new long[shape.length];
    for (int d = 0; d < tile.length; d++) {
      tile[d] = Parts.shardSize(shape[d], shards(d));
    }
    return tile;
  }

  /** Returns the closed sharding with the same tiles. */
  public Sharding toSharding() {
    return Sharding.closed(mesh, dimensions.stream().map(Axes::of).toList());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Layout layout
            && hash == layout.hash
            && dimensions.equals(layout.dimensions));
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return toSharding().toString();
  }
}
