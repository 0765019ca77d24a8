package dev.settle.sharding.program;

import dev.settle.graph.Op;
import dev.settle.graph.sharding.ShardingRole;
import dev.settle.graph.sharding.ShardingRule;
import dev.settle.lattice.sharding.Sharding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An op while a program is prepared. It becomes an {@link OpInstance}. */
final class DraftOp {
  /** One copy of a block. Two are the same only if they are the same object. */
  static final class Scope {
    final CallPath path;
    final @Nullable DraftOp flow;

    Scope(CallPath path, @Nullable DraftOp flow) {
      this.path = path;
      this.flow = flow;
    }
  }

  /** A place in the text, in a doubly linked list. An empty one keeps a place for later ops. */
  static final class Place {
    Place previous = this;
    Place next = this;
    final Scope scope;
    @Nullable DraftOp op;

    Place(Scope scope) {
      this.scope = scope;
    }

    /** Adds a place directly before this one. */
    Place addBefore(Scope within) {
      Place added = new Place(within);
      added.previous = previous;
      added.next = this;
      previous.next = added;
      previous = added;
      return added;
    }

    /** Adds a place directly after this one, in the same block. */
    Place addAfter() {
      return next.addBefore(scope);
    }
  }

  private static final DraftValue.Use[] NO_USES = {};
  private static final DraftValue[] NO_VALUES = {};

  final OpInstance.Kind kind;
  final Op op;
  final ShardingRole role;
  final @Nullable ShardingRule rule;

  /** The block of {@link #op}. An edge into a region is placed in that region's block. */
  Scope scope;

  DraftValue.Use[] operands = NO_USES;
  DraftValue[] results = NO_VALUES;
  @Nullable Place place;

  /** The position in the text, once {@link Draft#numberOps} has counted. */
  int id;

  List<String> manualAxes = List.of();
  boolean entersRegion;

  /** For an edge of a manual computation, the in or out sharding as it is written. */
  @Nullable Sharding border;

  DraftOp(
      OpInstance.Kind kind, Op op, ShardingRole role, @Nullable ShardingRule rule, Scope scope) {
    this.kind = kind;
    this.op = op;
    this.role = role;
    this.rule = rule;
    this.scope = scope;
  }

  /** Puts the op in a place, and takes it from the one that it had. */
  void moveTo(Place target) {
    remove();
    place = target;
    target.op = this;
  }

  /** Takes the op out of the text. */
  void remove() {
    if (place != null) {
      place.op = null;
    }
  }
}
