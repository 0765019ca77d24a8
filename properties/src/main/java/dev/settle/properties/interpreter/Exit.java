package dev.settle.properties.interpreter;

import dev.settle.graph.Value;
import java.util.List;
import java.util.Optional;

/**
 * How a region was left.
 *
 * @param yielded the terminator's operands, unless it is unknown
 * @param pool all that went into the terminator
 */
record Exit(Optional<List<Long>> yielded, ValuePool pool) {
  List<Long> valuesFor(List<Value> receivers) {
    return yielded.orElseGet(() -> pool.draw(receivers));
  }
}
