package dev.settle.graph.sharding;

import org.jspecify.annotations.Nullable;

/**
 * One index of an op, as {@code k} is in the einsum {@code ik,kj->ij}.
 *
 * @param size how many values the index takes
 * @param kind what sharding it costs
 * @param blocked whether propagation may not carry axes along it
 */
public record Factor(long size, FactorKind kind, boolean blocked) {
  /** Returns a factor that can be sharded at no cost. */
  public static Factor plain(long size) {
    return of(size, FactorKind.PLAIN);
  }

  /** Returns a factor that carries axes. */
  public static Factor of(long size, FactorKind kind) {
    return new Factor(size, kind, false);
  }

  /** Returns a factor that needs replication and carries no axes. */
  public static Factor blocked(long size) {
    return new Factor(size, FactorKind.NEED_REPLICATION, true);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    // A record's own equals and hashCode are slow in a JVM that has just started.
    return other instanceof Factor that
        && size == that.size
        && kind == that.kind
        && blocked == that.blocked;
  }

  @Override
  public int hashCode() {
    return 31 * Long.hashCode(size) + 2 * kind.name().hashCode() + (blocked ? 1 : 0);
  }
}
