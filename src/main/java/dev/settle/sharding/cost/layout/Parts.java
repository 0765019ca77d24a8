package dev.settle.sharding.cost.layout;

import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Mesh;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Arithmetic on lists of <em>parts</em>: sub-axes of prime size, from major to minor. */
public final class Parts {
  private Parts() {}

  /** Cuts axes into parts. */
  public static List<Axis> of(Iterable<Axis> axes) {
    List<Axis> parts = new ArrayList<>();
    for (Axis axis : axes) {
      Axis rest = axis;
      while (rest.size() > 1) {
        int prime = leastFactor(rest.size());
        parts.add(rest.major(prime));
        rest = rest.minor(prime);
      }
    }
    return parts;
  }

  private static int leastFactor(int size) {
    for (int factor = 2; factor <= size / factor; factor++) {
      if (size % factor == 0) {
        return factor;
      }
    }
    return size;
  }

  /** Returns the number of devices that the parts span. */
  public static long count(Collection<Axis> parts) {
    long product = 1;
    for (Axis part : parts) {
      product *= part.size();
    }
    return product;
  }

  /** Returns the most major parts whose sizes multiply to {@code count}, or to a divisor of it. */
  public static List<Axis> major(List<Axis> parts, long count) {
    List<Axis> taken = new ArrayList<>();
    long missing = count;
    for (Axis part : parts) {
      if (missing % part.size() == 0) {
        taken.add(part);
        missing /= part.size();
      }
    }
    return taken;
  }

  /** Returns the parts that {@link #major} leaves. */
  public static List<Axis> minor(List<Axis> parts, long majorCount) {
    return without(parts, major(parts, majorCount));
  }

  /** Returns the parts that are not among {@code removed}, in their order. */
  public static List<Axis> without(List<Axis> parts, Collection<Axis> removed) {
    List<Axis> kept = new ArrayList<>(parts);
    kept.removeAll(removed);
    return kept;
  }

  /** Returns one list after the other. */
  public static List<Axis> concat(List<Axis> major, List<Axis> minor) {
    List<Axis> both = new ArrayList<>(major);
    both.addAll(minor);
    return both;
  }

  /** Returns whether the lists have the same parts, in any order. */
  public static boolean sameSet(List<Axis> a, List<Axis> b) {
    return a.size() == b.size() && a.containsAll(b);
  }

  /** Returns whether {@code whole} starts with {@code prefix}. */
  public static boolean startsWith(List<Axis> whole, List<Axis> prefix) {
    return whole.size() >= prefix.size() && whole.subList(0, prefix.size()).equals(prefix);
  }

  /** Returns how far apart in the mesh's order two devices are that are neighbours along a part. */
  public static long stride(Mesh mesh, Axis part) {
    List<Axis> later = mesh.axes().subList(mesh.indexOf(part.name()) + 1, mesh.axes().size());
    return count(later) * (part.fullSize() / part.nextPreSize());
  }

  /** Returns the size of one of {@code shards} equal shards, padded if they do not divide. */
  public static long shardSize(long size, long shards) {
    return -Math.floorDiv(-size, shards);
  }
}
