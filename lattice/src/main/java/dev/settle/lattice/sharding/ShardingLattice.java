package dev.settle.lattice.sharding;

import dev.settle.lattice.MeetLattice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Shardings, ordered by prefix in each dimension: a greater fact divides the same shards further.
 *
 * <pre>
 *             conflict
 *           /    |     \
 *     [x*y,-]  [x,y]  [y,x]
 *           \  /   \    ...
 *          [x,-]  [-,y]
 *            |      |
 *     [x:(1)2,-]    |
 *             \    /
 *             [-,-]
 * </pre>
 *
 * <p>Two facts join to {@link Tiling#CONFLICT} if their axes diverge in a dimension, or if together
 * they would use an axis twice. A mesh has few axes, so chains are short and need no widening.
 */
public final class ShardingLattice implements MeetLattice<Tiling> {
  /** The lattice. It serves every mesh and rank. */
  public static final ShardingLattice INSTANCE = new ShardingLattice();

  private ShardingLattice() {}

  @Override
  public Tiling bottom() {
    return Tiling.NONE;
  }

  @Override
  public Tiling top() {
    return Tiling.CONFLICT;
  }

  @Override
  public Tiling join(Tiling a, Tiling b) {
    if (leq(b, a)) {
      return a;
    }
    if (leq(a, b)) {
      return b;
    }
    List<Axes> joined = new ArrayList<>();
    for (int d = 0; d < Math.max(a.length(), b.length()); d++) {
      Optional<Axes> both = a.axes(d).commonExtension(b.axes(d));
      if (both.isEmpty()) {
        return Tiling.CONFLICT;
      }
      joined.add(both.get());
    }
    return Tiling.of(joined);
  }

  /** Returns the greatest lower bound: the common prefix in each dimension. */
  @Override
  public Tiling meet(Tiling a, Tiling b) {
    if (a.isConflict() || b.isConflict()) {
      return a.isConflict() ? b : a;
    }
    List<Axes> common = new ArrayList<>();
    for (int d = 0; d < Math.min(a.length(), b.length()); d++) {
      common.add(a.axes(d).commonPrefix(b.axes(d)));
    }
    return Tiling.of(common);
  }

  @Override
  public boolean leq(Tiling a, Tiling b) {
    if (a.isConflict() || b.isConflict()) {
      return b.isConflict();
    }
    for (int d = 0; d < a.length(); d++) {
      if (!a.axes(d).isPrefixOf(b.axes(d))) {
        return false;
      }
    }
    return true;
  }
}
