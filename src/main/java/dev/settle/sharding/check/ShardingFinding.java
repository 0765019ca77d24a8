package dev.settle.sharding.check;

import dev.settle.placer.Diagnostic;
import dev.settle.placer.check.Sarif.Place;
import java.util.Map;
import java.util.Optional;

/**
 * One finding about a sharded program.
 *
 * @param diagnostic the finding. Its nodes are values, named as {@code shard --why} takes them.
 * @param places where each step of its cause is, by the step's node
 * @param cure the best of the changes that were tried, if any helped
 */
public record ShardingFinding(
    Diagnostic diagnostic, Map<String, Place> places, Optional<Cure> cure) {
  private static final Place NOWHERE = new Place(Optional.empty(), Optional.empty());

  /** Returns where a node of the cause is. */
  public Place placeOf(String node) {
    return places.getOrDefault(node, NOWHERE);
  }

  /** Returns where the finding is: at the first step of its cause. */
  public Place place() {
    return diagnostic.cause().isEmpty() ? NOWHERE : placeOf(diagnostic.cause().get(0).node());
  }
}
