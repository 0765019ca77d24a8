package dev.settle.sharding.program;

import dev.settle.graph.Type;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** What a {@link Program} knows of its values, by number, apart from their annotations. */
final class ValueTable {
  final Type[] types;

  final boolean[] constantCopies;
  final Uses uses;
  final Map<Integer, IntList> groups;
  final IntList arguments;
  final IntList results;
  final RowTable rows;

  ValueTable(Draft draft, List<DraftOp> ops, Map<Integer, IntList> groups) {
    types = new Type[draft.values.size()];
    constantCopies = new boolean[types.length];
    for (DraftValue value : draft.values) {
      types[value.number] = value.type;
      constantCopies[value.number] = value.isConstantCopy;
    }
    this.uses = new Uses(draft, ops);
    this.groups = groups;
    this.arguments = numbers(draft.arguments);
    this.results = numbers(draft.results);
    this.rows = draft.rows;
  }

  /** Returns the ids of the instances that read a value or its loop arguments, in text order. */
  int[] readers(int value) {
    IntArrayList ids = new IntArrayList();
    addReaders(value, ids);
    for (int i = 0; i < uses.loopArgumentCount(value); i++) {
      addReaders(uses.loopArgument(value, i), ids);
    }
    return ids.toSortedArray();
  }

  private void addReaders(int definition, IntArrayList ids) {
    for (int use = uses.start(definition); use < uses.end(definition); use++) {
      ids.add(uses.reader(use));
    }
  }

  private static IntList numbers(List<DraftValue> values) {
    IntArrayList numbers = new IntArrayList(values.size());
    for (DraftValue value : values) {
      numbers.add(value.number);
    }
    return numbers.asUnmodifiable();
  }
}
