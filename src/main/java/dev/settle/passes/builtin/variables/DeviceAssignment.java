package dev.settle.passes.builtin.variables;

import dev.settle.graph.Op;
import dev.settle.lattice.Lattice;
import dev.settle.passes.Remark;
import dev.settle.passes.builtin.support.RemarkChains;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * That a resource is on a device, with the ops that say so. Assignments are ordered as TensorFlow
 * comes upon them: it takes the functions from last to first, and from each goes down into the
 * callees that it has passed already. The second assignment on a resource is the one that it
 * refuses.
 */
final class DeviceAssignment {
  /**
   * An op that declares a resource's device, or passes the resource to a function.
   *
   * @param turn the place of the op's function, counting from the last
   * @param number the place among all sites, by turn and then in text order
   */
  record Site(Op op, int turn, int number) {}

  /** Keeps the earliest assignment. The bottom is no assignment, and the top precedes all. */
  static final Lattice<DeviceAssignment> EARLIEST = new Earliest();

  private static final DeviceAssignment NONE =
      new DeviceAssignment("", null, Integer.MAX_VALUE, 0, null);
  private static final DeviceAssignment FIRST =
      new DeviceAssignment("", null, Integer.MIN_VALUE, 0, null);

  static final Comparator<DeviceAssignment> ORDER =
      Comparator.<DeviceAssignment>comparingInt(assignment -> assignment.turn)
          .thenComparingInt(assignment -> assignment.depth)
          .thenComparingInt(assignment -> assignment.site == null ? 0 : assignment.site.number());

  private final String device;
  private final @Nullable Site site;
  private final int turn;
  private final int depth;
  private final @Nullable DeviceAssignment cause;

  private DeviceAssignment(
      String device, @Nullable Site site, int turn, int depth, @Nullable DeviceAssignment cause) {
    this.device = device;
    this.site = site;
    this.turn = turn;
    this.depth = depth;
    this.cause = cause;
  }

  static DeviceAssignment declared(String device, Site site) {
    return new DeviceAssignment(device, site, site.turn(), 0, null);
  }

  /** Returns the assignment that a call makes for its callee's argument. */
  DeviceAssignment passedOnAt(Site call) {
    if (!exists()) {
      return this;
    }
    return call.turn() > turn
        ? new DeviceAssignment(device, call, call.turn(), 1, this)
        : new DeviceAssignment(device, call, turn, depth + 1, this);
  }

  boolean exists() {
    return site != null;
  }

  String device() {
    return device;
  }

  /** Returns the op that makes an assignment that {@link #exists}. */
  Op op() {
    return Objects.requireNonNull(site).op();
  }

  /** Returns a note for each op from the device's declaration to this assignment. */
  List<Remark> chain() {
    List<Remark> notes = new ArrayList<>();
    for (DeviceAssignment assignment = this; assignment != null; assignment = assignment.cause) {
      String step = assignment.cause == null ? "' puts it on '" : "' passes it on, from '";
      notes.add(Remark.note(assignment.op(), "'" + assignment.op().name() + step + device + "'"));
    }
    Collections.reverse(notes);
    return RemarkChains.abridged(notes);
  }

  /** Assignments are equal whatever led to them. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DeviceAssignment assignment
        && ORDER.compare(this, assignment) == 0
        && device.equals(assignment.device);
  }

  @Override
  public int hashCode() {
    return Objects.hash(turn, depth, device);
  }

  private static final class Earliest implements Lattice<DeviceAssignment> {
    @Override
    public DeviceAssignment bottom() {
      return NONE;
    }

    @Override
    public DeviceAssignment top() {
      return FIRST;
    }

    @Override
    public DeviceAssignment join(DeviceAssignment a, DeviceAssignment b) {
      // One call makes several assignments at once if its handle may be several resources.
      int order = ORDER.compare(a, b);
      boolean keepsA = order == 0 ? a.device.compareTo(b.device) <= 0 : order < 0;
      return keepsA ? a : b;
    }
  }
}
