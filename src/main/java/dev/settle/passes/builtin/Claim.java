package dev.settle.passes.builtin;

import dev.settle.graph.Op;
import dev.settle.lattice.Lattice;
import dev.settle.passes.Remark;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * That a resource is on a device, with the ops that say so. Claims are ordered as TensorFlow comes
 * upon them: it takes the functions from last to first, and from each goes down into the callees
 * that it has passed already. The second claim on a resource is the one that it refuses.
 */
final class Claim {
  /**
   * An op that declares a resource's device, or passes the resource to a function.
   *
   * @param turn the place of the op's function, counting from the last
   * @param number the place among all sites, by turn and then in text order
   */
  record Site(Op op, int turn, int number) {}

  /** Keeps the earliest claim. The bottom is no claim, and the top precedes all. */
  static final Lattice<Claim> EARLIEST = new Earliest();

  private static final Claim NONE = new Claim("", null, Integer.MAX_VALUE, 0, null);
  private static final Claim FIRST = new Claim("", null, Integer.MIN_VALUE, 0, null);

  static final Comparator<Claim> ORDER =
      Comparator.<Claim>comparingInt(claim -> claim.turn)
          .thenComparingInt(claim -> claim.depth)
          .thenComparingInt(claim -> claim.site == null ? 0 : claim.site.number());

  private final String device;
  private final @Nullable Site site;
  private final int turn;
  private final int depth;
  private final @Nullable Claim cause;

  private Claim(String device, @Nullable Site site, int turn, int depth, @Nullable Claim cause) {
    this.device = device;
    this.site = site;
    this.turn = turn;
    this.depth = depth;
    this.cause = cause;
  }

  static Claim declared(String device, Site site) {
    return new Claim(device, site, site.turn(), 0, null);
  }

  /** Returns the claim that a call makes for its callee's argument. */
  Claim passedOnAt(Site call) {
    if (!exists()) {
      return this;
    }
    return call.turn() > turn
        ? new Claim(device, call, call.turn(), 1, this)
        : new Claim(device, call, turn, depth + 1, this);
  }

  boolean exists() {
    return site != null;
  }

  String device() {
    return device;
  }

  /** Returns the op that makes a claim that {@link #exists}. */
  Op op() {
    return Objects.requireNonNull(site).op();
  }

  /** Returns a note for each op from the device's declaration to this claim. */
  List<Remark> chain() {
    List<Remark> notes = new ArrayList<>();
    for (Claim claim = this; claim != null; claim = claim.cause) {
      String step = claim.cause == null ? "' puts it on '" : "' passes it on, from '";
      notes.add(Remark.note(claim.op(), "'" + claim.op().name() + step + device + "'"));
    }
    Collections.reverse(notes);
    return Notes.abridged(notes);
  }

  /** Claims are equal whatever led to them. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Claim claim
        && ORDER.compare(this, claim) == 0
        && device.equals(claim.device);
  }

  @Override
  public int hashCode() {
    return Objects.hash(turn, depth, device);
  }

  private static final class Earliest implements Lattice<Claim> {
    @Override
    public Claim bottom() {
      return NONE;
    }

    @Override
    public Claim top() {
      return FIRST;
    }

    @Override
    public Claim join(Claim a, Claim b) {
      // One call makes several claims at once if its handle may be several resources.
      int order = ORDER.compare(a, b);
      boolean keepsA = order == 0 ? a.device.compareTo(b.device) <= 0 : order < 0;
      return keepsA ? a : b;
    }
  }
}
