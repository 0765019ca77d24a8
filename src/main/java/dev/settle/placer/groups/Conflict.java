package dev.settle.placer.groups;

import dev.settle.placer.Code;
import dev.settle.placer.groups.Groups.Outcome;
import java.util.*;

/**
 * The constraints at the two ends of a tie, which cannot be merged.
 *
 * @param left the witnesses of the fault at the tie's first end
 * @param right those at its second end
 */
public record Conflict(
    Code code, Constraint first, Constraint second, List<Witness> left, List<Witness> right) {
  public static Conflict between(Outcome outcome, Constraint first, Constraint second) {
    if (outcome == Outcome.NO_COMMON_TYPE) {
      return new Conflict(
          Code.NO_COMMON_DEVICE_TYPE, first, second, first.limits(), second.limits());
    }
    Code code = first.canShareResources(second) ? Code.COLOCATION_CONFLICT : Code.RESOURCE_CONFLICT;
    List<Witness> left = first.opposing(second.request()).stream().toList();
    List<Witness> right = second.opposing(first.request()).stream().toList();
    return new Conflict(code, first, second, left, right);
  }

  public boolean isAboutTypes() {
    return code == Code.NO_COMMON_DEVICE_TYPE;
  }

  /**
   * Returns what is equal for the ties that share one finding: those of nodes that ask for one
   * device and are tied to one other node, and those between the same two resources.
   */
  public Object cause(Tie tie) {
    Object anchor = right.isEmpty() ? tie.second().identity() : right.get(0).origin().identity();
    if (code == Code.COLOCATION_CONFLICT || left.isEmpty()) {
      return List.of(anchor, first.request());
    }
    return new HashSet<>(List.of(anchor, left.get(0).origin().identity()));
  }

  /** Returns the witnesses of both ends, the stronger or earlier first. */
  public List<Witness> sides() {
    List<Witness> sides = new ArrayList<>(left);
    sides.addAll(right);
    sides.sort(Comparator.comparing(Witness::role).thenComparingInt(side -> side.origin().id));
    return sides;
  }
}
