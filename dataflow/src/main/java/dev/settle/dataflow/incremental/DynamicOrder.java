package dev.settle.dataflow.incremental;

import dev.settle.graph.algo.IntGraph;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntConsumer;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.set.mutable.primitive.IntHashSet;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the components of a dependency graph in topological order while edges come and go.
 *
 * <p>Each variable has a <em>level</em>, which all the members of a component share. It is above
 * the level of any input from another component. A new edge that breaks this rule moves only what
 * lies between its two ends, and levels start far apart, so that a new variable moves nothing.
 *
 * <p>Components merge when an edge closes a cycle, and never split. One may therefore hold several
 * cycles, or none, which costs time but changes no answer. It is known by one of its members, its
 * <em>leader</em>.
 */
final class DynamicOrder {
  /** The distance between two neighbours in an order that was just computed. */
  static final long SPACING = 1L << 30;

  /** Hears that a variable has joined a component with a cycle. */
  interface Listener {
    void joined(int variable, boolean wasOnCycle);
  }

  private record Moved(int leader, long oldHeight) {}

  private final EditableGraph inputs;
  private final EditableGraph readers;
  private final long[] levels;

  /** The members of each variable's component, leader first, or null if it is on no cycle. */
  private final @Nullable IntArrayList[] cycles;

  /** Starts with every variable at level zero, for {@link #place} to put right. */
  DynamicOrder(IntGraph frozenInputs) {
    inputs = new EditableGraph(frozenInputs);
    readers = new EditableGraph(frozenInputs.reversed(variable -> variable));
    levels = new long[frozenInputs.size()];
    cycles = new IntArrayList[frozenInputs.size()];
  }

  /** Puts a variable at a position, and adds it to the members of a cycle if one is given. */
  void place(int variable, int position, @Nullable IntArrayList cycle) {
    levels[variable] = (position + 1) * SPACING;
    cycles[variable] = cycle == null ? null : cycle.with(variable);
  }

  EditableGraph inputs() {
    return inputs;
  }

  EditableGraph readers() {
    return readers;
  }

  long level(int variable) {
    return levels[variable];
  }

  boolean isOnCycle(int variable) {
    return cycles[variable] != null;
  }

  int leader(int variable) {
    IntArrayList cycle = cycles[variable];
    return cycle == null ? variable : cycle.get(0);
  }

  boolean inOneCycle(int variable, int other) {
    return isOnCycle(variable) && leader(variable) == leader(other);
  }

  IntList members(int variable) {
    IntArrayList cycle = cycles[variable];
    return cycle == null ? IntArrayList.newListWith(variable) : cycle;
  }

  void removeEdge(int input, int reader) {
    inputs.remove(reader, input);
    readers.remove(input, reader);
  }

  void addEdge(int input, int reader, Listener listener) {
    inputs.add(reader, input);
    readers.add(input, reader);
    if (levels[input] < levels[reader] || inOneCycle(input, reader)) {
      return;
    }
    // The larger end stays where it is, so its members need not be looked at.
    if (members(reader).size() <= members(input).size()) {
      new Search(readers, 1, leader(input)).reorder(leader(reader), listener);
    } else {
      new Search(inputs, -1, leader(reader)).reorder(leader(input), listener);
    }
  }

  /** Moves components past an anchor: up along readers, or down along inputs. */
  private final class Search {
    private final EditableGraph next;
    private final int sign;
    private final int anchor;

    Search(EditableGraph next, int sign, int anchor) {
      this.next = next;
      this.sign = sign;
      this.anchor = anchor;
    }

    /** Returns a level as seen in the direction of the search. */
    private long height(int variable) {
      return sign * levels[variable];
    }

    void reorder(int start, Listener listener) {
      if (start == anchor) {
        // The variable reads itself.
        absorb(IntArrayList.newListWith(anchor), listener);
        return;
      }
      IntArrayList onCycle = leadingToAnchor(start);
      if (onCycle.isEmpty()) {
        push(IntArrayList.newListWith(start));
        return;
      }
      IntArrayList following = new IntArrayList();
      onCycle.forEach(leader -> forEachNext(leader, following::add));
      absorb(onCycle, listener);
      push(following.reject(leader -> inOneCycle(leader, anchor)));
    }

    /** Returns the components on the paths from {@code start} to the anchor, lowest level first. */
    private IntArrayList leadingToAnchor(int start) {
      IntHashSet seen = IntHashSet.newSetWith(start, anchor);
      List<Integer> between = new ArrayList<>(List.of(start));
      for (int i = 0; i < between.size(); i++) {
        forEachNext(
            between.get(i),
            leader -> {
              if (height(leader) < height(anchor) && seen.add(leader)) {
                between.add(leader);
              }
            });
      }
      between.sort(Comparator.comparingLong(this::height).reversed());
      IntHashSet leading = IntHashSet.newSetWith(anchor);
      IntArrayList found = new IntArrayList();
      for (int leader : between) {
        IntArrayList following = new IntArrayList();
        forEachNext(leader, following::add);
        if (following.anySatisfy(leading::contains)) {
          leading.add(leader);
          found.add(leader);
        }
      }
      return sign > 0 ? found.reverseThis() : found;
    }

    private void absorb(IntList leaders, Listener listener) {
      IntArrayList known = cycles[anchor];
      IntArrayList cycle = known == null ? IntArrayList.newListWith(anchor) : known;
      if (known == null) {
        cycles[anchor] = cycle;
        listener.joined(anchor, false);
      }
      for (int leader : leaders.reject(it -> it == anchor).toArray()) {
        boolean wasOnCycle = isOnCycle(leader);
        for (int member : members(leader).toArray()) {
          cycles[member] = cycle.with(member);
          levels[member] = levels[anchor];
          listener.joined(member, wasOnCycle);
        }
      }
    }

    /** Moves some components beyond the anchor, and then whatever must stay beyond them. */
    private void push(IntList leaders) {
      // The old order is topological, so by following it each component is taken up only once.
      PriorityQueue<Moved> moved = new PriorityQueue<>(Comparator.comparingLong(Moved::oldHeight));
      IntHashSet seen = new IntHashSet();
      leaders.forEach(leader -> moveBeyond(anchor, leader, seen, moved));
      while (!moved.isEmpty()) {
        int from = moved.remove().leader();
        forEachNext(from, leader -> moveBeyond(from, leader, seen, moved));
      }
    }

    private void moveBeyond(int from, int leader, IntHashSet seen, PriorityQueue<Moved> moved) {
      if (height(leader) <= height(from)) {
        if (seen.add(leader)) {
          moved.add(new Moved(leader, height(leader)));
        }
        members(leader).forEach(member -> levels[member] = levels[from] + sign);
      }
    }

    /** Reports the leaders of the other components that one's edges lead to. */
    private void forEachNext(int leader, IntConsumer action) {
      IntConsumer ifOutside =
          neighbour -> {
            if (leader(neighbour) != leader) {
              action.accept(leader(neighbour));
            }
          };
      members(leader).forEach(member -> next.forEachNeighbour(member, ifOutside));
    }
  }
}
