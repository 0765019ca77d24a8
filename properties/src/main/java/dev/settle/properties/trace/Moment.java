package dev.settle.properties.trace;

import dev.settle.graph.Op;
import dev.settle.graph.flow.MemoryAccess;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A run at a program point. A forward fact speaks of the past, and a backward one of the future.
 *
 * @param isAfter whether control is just after the op, or just before it
 * @param future ends early if the run was cut short
 */
public record Moment(Op op, boolean isAfter, List<Event> past, List<Event> future) {
  /** Returns the accesses of one kind that have happened, in order. */
  public List<Event.Accessed> pastAccesses(MemoryAccess.Kind kind) {
    return accesses(past, kind);
  }

  /** Returns the accesses of one kind that are still to come, in order. */
  public List<Event.Accessed> futureAccesses(MemoryAccess.Kind kind) {
    return accesses(future, kind);
  }

  /** Returns the op that last wrote an element of a buffer, if any has. */
  public Optional<Op> lastWriter(Buffer buffer, int element) {
    return pastAccesses(MemoryAccess.Kind.WRITE).stream()
        .filter(write -> write.buffer().equals(buffer) && write.elements().contains(element))
        .reduce((earlier, later) -> later)
        .map(Event.Accessed::op);
  }

  private static List<Event.Accessed> accesses(List<Event> events, MemoryAccess.Kind kind) {
    List<Event.Accessed> accesses = new ArrayList<>();
    for (Event event : events) {
      if (event instanceof Event.Accessed access && access.kind() == kind) {
        accesses.add(access);
      }
    }
    return accesses;
  }

  @Override
  public String toString() {
    String results = op.resultCount() == 0 ? "" : " that defines " + op.results();
    return (isAfter ? "after the " : "before the ") + op.name() + " on " + op.operands() + results;
  }
}
