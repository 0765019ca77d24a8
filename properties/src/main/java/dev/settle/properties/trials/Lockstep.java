package dev.settle.properties.trials;

import static dev.settle.properties.trials.Checks.require;

import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.properties.trace.Event;
import dev.settle.properties.trace.Trace;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;

/** Lays the traces of threads side by side, and compares what they hold at the same place. */
public final class Lockstep {
  /** One execution of a value's definition, or of a use of it. */
  private record Place(Object where, ImmutableIntList occurrence) {}

  private record Held(int thread, long number) {}

  private final Predicate<Value> mayDiffer;
  private final Map<Place, Held> first = new HashMap<>();

  /** Prepares a comparison that allows only some values to differ. */
  public Lockstep(Predicate<Value> mayDiffer) {
    this.mayDiffer = mayDiffer;
  }

  /** Fails if a thread differs from an earlier one in a value that may not. */
  public void add(int thread, Trace trace) {
    for (Event event : trace.events()) {
      if (event instanceof Event.Defined defined) {
        Value value = defined.value();
        compare(value, new Place(value, defined.occurrence()), new Held(thread, defined.number()));
      } else if (event instanceof Event.Started started) {
        started
            .numbers()
            .forEach(
                (use, number) ->
                    compare(
                        use.value(),
                        new Place(use, started.occurrence()),
                        new Held(thread, number)));
      }
    }
  }

  private void compare(Value value, Place place, Held held) {
    Held earlier = first.computeIfAbsent(place, unused -> held);
    Evidence.UNIFORM_VALUE.metIf(() -> earlier.thread() != held.thread() && !mayDiffer.test(value));
    if (earlier.number() != held.number()) {
      Evidence.THREAD_PAIR.met();
      String where = place.where() instanceof Use use ? " at " + use.user() : "";
      require(
          mayDiffer.test(value),
          () ->
              "%s is said to be uniform, but%s it holds %d in thread %d and %d in thread %d."
                  .formatted(
                      value,
                      where,
                      earlier.number(),
                      earlier.thread(),
                      held.number(),
                      held.thread()));
    }
  }
}
