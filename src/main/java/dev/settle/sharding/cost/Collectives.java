package dev.settle.sharding.cost;

import dev.settle.sharding.propagation.Shardings;
import java.util.List;

/** The collectives that XLA's SPMD partitioner is predicted to put into a program. */
public final class Collectives {
  private final List<Collective> list;

  private Collectives(List<Collective> list) {
    this.list = List.copyOf(list);
  }

  /** Predicts the collectives of a program with these shardings. */
  public static Collectives of(Shardings shardings) {
    CollectiveAttribution blame = new CollectiveAttribution(shardings.program());
    return new Collectives(new Partitioner(shardings).run().stream().map(blame::describe).toList());
  }

  /** Returns the collectives, in the order of their ops. One in a loop is listed once. */
  public List<Collective> list() {
    return list;
  }

  /** Returns the sum of the collectives' bytes on one device, each counted for all its trips. */
  public long totalBytes() {
    return (long) list.stream().mapToDouble(Collective::totalBytes).sum();
  }

  /** Returns whether the total counts every trip, which it cannot if a loop's are unknown. */
  public boolean areTripsKnown() {
    return list.stream().allMatch(collective -> collective.trips().isKnown());
  }
}
