package dev.settle.sharding.explain;

import dev.settle.lattice.sharding.Axis;
import dev.settle.lattice.sharding.Sharding;
import dev.settle.sharding.program.Program;
import dev.settle.sharding.propagation.Propagation;
import dev.settle.sharding.propagation.Shardings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Explains the shardings of a program. It runs the schedule once more and records it, so a
 * propagation that nobody asks about records nothing. Asking about every value takes linear time.
 */
public final class Explainer {
  private final Provenance provenance;
  private final Shardings shardings;
  private @Nullable Obstacles obstacles;

  private Explainer(Provenance provenance, Shardings shardings) {
    this.provenance = provenance;
    this.shardings = shardings;
  }

  /** Propagates a program, and records where each axis goes. */
  public static Explainer of(Program program) {
    Provenance provenance = new Provenance(program);
    return new Explainer(provenance, Propagation.run(program, provenance));
  }

  /** Explains the shardings of another order of ops, as {@link Propagation#run} takes it. */
  public static Explainer of(Program program, int[] rank) {
    Program reordered = program.inOrder(rank);
    Provenance provenance = new Provenance(reordered);
    return new Explainer(provenance, Propagation.run(reordered, provenance, rank));
  }

  /** Returns the shardings that it explains. */
  public Shardings shardings() {
    return shardings;
  }

  /** Returns the last link for each axis of a value, by dimension and then from major to minor. */
  public List<Link> links(int value) {
    Sharding sharding = shardings.of(value);
    List<Link> links = new ArrayList<>();
    for (int dimension = 0; dimension < sharding.rank(); dimension++) {
      for (Axis axis : sharding.axes(dimension)) {
        links.add(provenance.find(value, dimension, axis).orElseThrow());
      }
    }
    return links;
  }

  /**
   * Returns what stopped propagation, by dimension. Each dimension with no axes has at least one
   * blocker: those at the value's own ops or, if there are none, the nearest.
   */
  public List<Blocker> blockers(int value) {
    if (obstacles == null) {
      obstacles = new Obstacles(shardings, provenance);
    }
    Sharding sharding = shardings.of(value);
    List<Blocker> blockers = new ArrayList<>();
    for (int index = 0; index < sharding.rank(); index++) {
      Dimension dimension = new Dimension(value, index);
      if (sharding.axes(index).isEmpty()) {
        for (Obstacle obstacle : obstacles.of(dimension)) {
          blockers.add(obstacle.blocking(dimension, shardings.program()));
        }
      }
    }
    return blockers;
  }
}
