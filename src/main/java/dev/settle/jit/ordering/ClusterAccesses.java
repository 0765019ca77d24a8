package dev.settle.jit.ordering;

import dev.settle.graph.Op;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a set of ops does to resources, which tells whether two clusters hold an {@link UnsafePair}
 * without listing any. It is immutable. Start from {@link ResourceOrder#accessesOf}.
 */
public final class ClusterAccesses {
  /** The accesses of ops that write nothing, and read nothing after a write. */
  public static final ClusterAccesses NONE = new ClusterAccesses(List.of(), IntSet.EMPTY, null);

  /** The reads of a cluster, as the tree of its merges. */
  private sealed interface Reads {
    /** Returns the writes that come before any of the reads. */
    IntSet earlier();
  }

  private record One(IntSet earlier, Op op) implements Reads {}

  private record Both(IntSet earlier, Reads first, Reads second) implements Reads {}

  /** Each write of the graph, by its number. */
  private final List<Op> allWrites;

  private final IntSet writes;
  private final @Nullable Reads reads;

  private ClusterAccesses(List<Op> allWrites, IntSet writes, @Nullable Reads reads) {
    this.allWrites = allWrites;
    this.writes = writes;
    this.reads = reads;
  }

  static ClusterAccesses of(Op op, IntSet own, IntSet beforeRead, List<Op> allWrites) {
    if (beforeRead.isEmpty()) {
      return own.isEmpty() ? NONE : new ClusterAccesses(allWrites, own, null);
    }
    return new ClusterAccesses(allWrites, own, new One(beforeRead, op));
  }

  /** Returns the accesses of both clusters together. */
  public ClusterAccesses merge(ClusterAccesses other) {
    if (equals(NONE) || other.equals(NONE)) {
      return equals(NONE) ? other : this;
    }
    return new ClusterAccesses(allWrites, writes.union(other.writes), merge(reads, other.reads));
  }

  /** Reads that add no earlier write are dropped, since the others can stand in every pair. */
  private static @Nullable Reads merge(@Nullable Reads first, @Nullable Reads second) {
    if (first == null || second == null) {
      return first == null ? second : first;
    }
    IntSet earlier = first.earlier().union(second.earlier());
    if (earlier.equals(first.earlier())) {
      return first;
    }
    return earlier.equals(second.earlier()) ? second : new Both(earlier, first, second);
  }

  /**
   * Returns whether a path, through any ops, leads from a write here to a read of {@code later}.
   */
  public boolean isUnsafeBefore(ClusterAccesses later) {
    return later.reads != null && writes.intersects(later.reads.earlier());
  }

  /**
   * Returns a pair that makes {@link #isUnsafeBefore} true. It may take a step for each read of
   * {@code later}.
   */
  public Optional<UnsafePair> unsafePairWith(ClusterAccesses later) {
    Reads part = later.reads;
    if (part == null || !isUnsafeBefore(later)) {
      return Optional.empty();
    }
    int write = writes.firstShared(part.earlier());
    IntSet wanted = IntSet.of(write);
    while (part instanceof Both both) {
      part = both.second().earlier().intersects(wanted) ? both.second() : both.first();
    }
    return Optional.of(new UnsafePair(allWrites.get(write), ((One) part).op()));
  }
}
