package dev.settle.properties.trace;

import java.util.ArrayList;
import java.util.List;

/**
 * All that happened in one call of an entry point, until it returned or was cut short.
 *
 * @param events in the order in which they happened
 */
public record Trace(List<Event> events) {
  /** Copies the events. */
  public Trace {
    events = List.copyOf(events);
  }

  /** Returns the events of one kind, in order. */
  public <E extends Event> List<E> all(Class<E> kind) {
    return events.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** Returns each time that control was just before or just after an op, in order. */
  public List<Moment> moments() {
    List<Moment> moments = new ArrayList<>();
    for (int i = 0; i < events.size(); i++) {
      List<Event> past = events.subList(0, i);
      List<Event> future = events.subList(i, events.size());
      if (events.get(i) instanceof Event.Started started) {
        moments.add(new Moment(started.op(), false, past, future));
      } else if (events.get(i) instanceof Event.Finished finished) {
        moments.add(new Moment(finished.op(), true, past, future));
      }
    }
    return moments;
  }
}
