package dev.settle.passes.builtin;

import dev.settle.graph.Op;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Ops of a block that will stand together, where the last of them stands: a cluster, or one op with
 * no device. A group is <em>open</em> while more ops may join it.
 */
final class Group {
  private final List<Op> ops = new ArrayList<>(1);
  private int position;
  private boolean open;
  private boolean used;

  /**
   * The nearest open groups whose results this one needs. An open group may yet need more, which
   * then holds for all that need it, and no one has to tell them.
   */
  private Set<Group> needs = new HashSet<>();

  Group(boolean open) {
    this.open = open;
  }

  List<Op> ops() {
    return ops;
  }

  Op last() {
    return ops.get(ops.size() - 1);
  }

  /** Returns the place of the last op in its block. */
  int position() {
    return position;
  }

  boolean isOpen() {
    return open;
  }

  /** Returns whether another group takes one of this group's results. */
  boolean isUsed() {
    return used;
  }

  void close() {
    open = false;
  }

  /** Adds the op at a place in the block. It takes results of {@code inputs}, all other groups. */
  void add(Op op, int place, Collection<Group> inputs) {
    ops.add(op);
    position = place;
    for (Group input : inputs) {
      input.used = true;
      need(input.open ? new HashSet<>(Set.of(input)) : input.nearestOpen());
    }
  }

  /** Closed groups share a set where they can, or a long tail of ops would copy it for each. */
  private void need(Set<Group> more) {
    if (open) {
      needs.addAll(more);
    } else if (more.containsAll(needs)) {
      needs = more;
    } else if (!needs.containsAll(more)) {
      needs = new HashSet<>(needs);
      needs.addAll(more);
    }
  }

  /** Returns the open groups that are among {@code groups} or that those need, at any distance. */
  static Set<Group> openUpstreamOf(Collection<Group> groups) {
    Set<Group> seen = new HashSet<>(groups);
    Deque<Group> pending = new ArrayDeque<>(seen);
    while (!pending.isEmpty()) {
      pending.pop().nearestOpen().stream().filter(seen::add).forEach(pending::push);
    }
    seen.removeIf(group -> !group.open);
    return seen;
  }

  /** Replaces each group that has closed by what it needs, as a union-find compresses a path. */
  private Set<Group> nearestOpen() {
    Deque<Group> path = new ArrayDeque<>(List.of(this));
    while (!path.isEmpty()) {
      Group group = path.element();
      Optional<Group> stale = group.closedNeeds().filter(Group::isStale).findAny();
      if (stale.isPresent()) {
        path.push(stale.get());
      } else {
        path.pop().skipClosed();
      }
    }
    return needs;
  }

  private Stream<Group> closedNeeds() {
    return needs.stream().filter(group -> !group.open);
  }

  private boolean isStale() {
    return closedNeeds().findAny().isPresent();
  }

  private void skipClosed() {
    for (Group closed : closedNeeds().toList()) {
      needs.remove(closed);
      needs.addAll(closed.needs);
    }
  }
}
