package dev.settle.jit.contraction;

import dev.settle.jit.ordering.ClusterAccesses;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Candidates that have been merged so far. It becomes a cluster if it is worth compiling. */
final class Group {
  /** The member whose vertex stands for the group in the cycle graph. */
  final int leader;

  /** The id of the members' deadness predicate. */
  final int predicate;

  /**
   * The {@link DeviceUses} of the groups that feed this one, which spares each try a scan of them.
   * Nothing is ever taken out. That is harmless, because an outdated use is part of a present one:
   * that of a grown predecessor, or of this group itself.
   */
  final BitSet awaitedUses = new BitSet();

  /** Its number among the {@link DeviceUses}. */
  int deviceUse;

  /** A member that touches a resource, or {@link Clusters#NONE}. */
  int resourceUser = Clusters.NONE;

  ClusterAccesses accesses = ClusterAccesses.NONE;
  @Nullable String scope;
  int size = 1;

  /** The number of members other than Identity and Const. */
  int effectiveSize;

  boolean isForced;
  boolean hasIfOrWhile;

  Group(int leader, int predicate) {
    this.leader = leader;
    this.predicate = predicate;
  }

  int vertex() {
    return LoopCollapse.vertexOf(leader);
  }

  void absorb(Group other, int mergedUse) {
    deviceUse = mergedUse;
    awaitedUses.or(other.awaitedUses);
    resourceUser = Math.max(resourceUser, other.resourceUser);
    accesses = accesses.merge(other.accesses);
    scope = scope == null ? other.scope : scope;
    size += other.size;
    effectiveSize += other.effectiveSize;
    isForced |= other.isForced;
    hasIfOrWhile |= other.hasIfOrWhile;
  }
}
