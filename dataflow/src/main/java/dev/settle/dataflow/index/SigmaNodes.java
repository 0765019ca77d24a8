package dev.settle.dataflow.index;

import dev.settle.graph.Value;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/** The nodes of an {@link Index} that stand for values under guards. See {@link SigmaCompiler}. */
public final class SigmaNodes {
  private final BitSet nodes = new BitSet();
  private final Map<Integer, IntArrayList> byValueId = new HashMap<>();

  SigmaNodes() {}

  void add(EdgeTerm.Sigma term) {
    nodes.set(term.to());
    byValueId.computeIfAbsent(term.value().id(), id -> new IntArrayList()).add(term.to());
    for (Value source : term.condition().sources()) {
      byValueId.computeIfAbsent(source.id(), id -> new IntArrayList()).add(term.to());
    }
  }

  public boolean contains(int node) {
    return nodes.get(node);
  }

  /** Returns those that stand for a value, and those whose conditions it is a source of. */
  public IntList of(Value value) {
    return byValueId.getOrDefault(value.id(), new IntArrayList(0));
  }
}
