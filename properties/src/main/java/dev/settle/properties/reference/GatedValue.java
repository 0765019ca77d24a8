package dev.settle.properties.reference;

import dev.settle.dataflow.Analysis;
import dev.settle.graph.Op;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import java.util.List;

/**
 * A value at a boundary or a hub, where it counts only once control gets there.
 *
 * @param gates the ops and blocks that must all be reached
 */
record GatedValue(InContext<Value> value, List<InContext<?>> gates) {
  /** Returns an operand's value, which counts when its user is reached. */
  static GatedValue of(InContext<Use> use) {
    return new GatedValue(use.with(use.item().value()), List.of(use.with(use.item().user())));
  }

  /** Returns the value's fact, under the guards that hold at its first gate. */
  <T> T read(Analysis<T> analysis, Reads reads) {
    return gates.get(0).item() instanceof Op user
        ? reads.at(user, analysis, value)
        : reads.facts.get(analysis, value);
  }

  boolean isOpen(Reachability reachability) {
    return gates.stream().allMatch(reachability::has);
  }
}
