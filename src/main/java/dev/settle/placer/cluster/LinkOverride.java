package dev.settle.placer.cluster;

import dev.settle.lattice.device.DeviceName;
import dev.settle.placer.Cluster.Link;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives figures to every link that joins a device matching {@code one} to a device matching {@code
 * other}. A null component sets no condition, or leaves that figure as it was.
 */
public record LinkOverride(
    DeviceName one,
    DeviceName other,
    @Nullable Boolean sameTask,
    @Nullable Double bytesPerSecond,
    @Nullable Double latencySeconds,
    @Nullable Double overheadSeconds) {

  /** Returns the link between two devices after this rule. */
  public Link apply(DeviceName a, DeviceName b, Link before) {
    boolean endsMatch =
        (a.refines(one) && b.refines(other)) || (b.refines(one) && a.refines(other));
    boolean tasksMatch = sameTask == null || sameTask == a.addressSpace().equals(b.addressSpace());
    if (!endsMatch || !tasksMatch) {
      return before;
    }
    return new Link(
        Objects.requireNonNullElse(bytesPerSecond, before.bytesPerSecond()),
        Objects.requireNonNullElse(latencySeconds, before.latencySeconds()),
        Objects.requireNonNullElse(overheadSeconds, before.overheadSeconds()));
  }

  /**
   * A sweep finds its stored runs by a hash of this text, so it must stay as it is for any rule
   * that sets no overhead.
   */
  @Override
  public String toString() {
    String overhead = overheadSeconds == null ? "" : ", overheadSeconds=" + overheadSeconds;
    return "LinkRule[one=%s, other=%s, sameTask=%s, bytesPerSecond=%s, latencySeconds=%s%s]"
        .formatted(one, other, sameTask, bytesPerSecond, latencySeconds, overhead);
  }
}
