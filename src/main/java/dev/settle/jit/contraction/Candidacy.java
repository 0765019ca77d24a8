package dev.settle.jit.contraction;

import dev.settle.jit.ordering.ClusterAccesses;
import org.jspecify.annotations.Nullable;

/** Which nodes may be clustered, what is known of them, and the settings. Nodes go by number. */
public interface Candidacy {
  boolean isCandidate(int node);

  /** Returns whether a candidate is marked for compilation, so that its cluster is always kept. */
  boolean isForced(int node);

  /** Returns the scope of a candidate, if it has one. Different scopes never merge. */
  @Nullable String scope(int node);

  /** Returns a number that is equal for candidates that are alive in the same runs. */
  int predicate(int node);

  /** Returns what a candidate does to resources. */
  ClusterAccesses accesses(int node);

  /** Returns whether auto-clustering is on for a device type, such as {@code GPU}. */
  boolean isEnabled(String deviceType);

  /** Returns the fewest ops, besides {@code Identity} and {@code Const}, of a kept cluster. */
  int minSize();

  /** Returns the most nodes of a cluster. */
  int maxSize();
}
