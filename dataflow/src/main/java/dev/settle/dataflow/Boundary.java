package dev.settle.dataflow;

import dev.settle.graph.Attributes;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import java.util.Optional;

/**
 * A place where a value comes from, or goes to, code that the solver cannot see: an entry point's
 * argument or result, or what passes in and out of the regions of an op with no known flow.
 *
 * @param value the value that comes in going forward, or goes out going backward
 * @param use the operand through which it goes out
 */
public record Boundary(Value value, Optional<Use> use) {
  /** Returns the op at which the value crosses. */
  public Op op() {
    return use.map(Use::user).orElseGet(value::owner);
  }

  /** Returns the attributes of a function's argument or result, or else none. */
  public Attributes attributes() {
    if (use.isPresent()) {
      return use.get().attributes();
    }
    return value instanceof Value.Argument argument ? argument.attributes() : Attributes.EMPTY;
  }
}
