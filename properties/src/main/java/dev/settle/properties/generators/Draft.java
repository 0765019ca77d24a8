package dev.settle.properties.generators;

import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Value;
import java.util.List;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** A graph under construction, which knows the statement that made each of its ops and values. */
final class Draft {
  final OpGraph graph;
  final Programs vocabulary;
  private final IntArrayList valueKeys = new IntArrayList();
  private final IntArrayList opKeys = new IntArrayList();

  Draft(Programs vocabulary) {
    this(vocabulary, new OpGraph());
  }

  Draft(Programs vocabulary, OpGraph graph) {
    this.graph = graph;
    this.vocabulary = vocabulary;
  }

  /** Credits a statement with all that was made since the last call. */
  void credit(Tape statement) {
    while (valueKeys.size() < graph.valueIdBound()) {
      valueKeys.add(statement.nextKey());
    }
    while (opKeys.size() < graph.opIdBound()) {
      opKeys.add(statement.nextKey());
    }
  }

  Value pickValue(Tape tape, List<Value> candidates) {
    credit(tape);
    return tape.pick(candidates, value -> valueKeys.get(value.id()));
  }

  Op pickOp(Tape tape, List<Op> candidates) {
    credit(tape);
    return tape.pick(candidates, op -> opKeys.get(op.id()));
  }
}
