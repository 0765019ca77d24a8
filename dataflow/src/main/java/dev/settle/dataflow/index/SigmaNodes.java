package dev.settle.dataflow.index;

import dev.settle.graph.Value;
import java.util.BitSet;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;
import org.eclipse.collections.impl.map.mutable.primitive.IntObjectHashMap;

/** The nodes of an {@link Index} that stand for values under guards. See {@link SigmaCompiler}. */
public final class SigmaNodes {
  private final BitSet nodes = new BitSet();
  private final IntObjectHashMap<IntArrayList> byValueId = new IntObjectHashMap<>();

  SigmaNodes() {}

  void add(EdgeTerm.Sigma term) {
    nodes.set(term.to());
    byValueId.getIfAbsentPut(term.value().id(), IntArrayList::new).add(term.to());
    for (Value source : term.condition().sources()) {
      byValueId.getIfAbsentPut(source.id(), IntArrayList::new).add(term.to());
    }
  }

  public boolean contains(int node) {
    return nodes.get(node);
  }

  /** Returns those that stand for a value, and those whose conditions it is a source of. */
  public IntList of(Value value) {
    return byValueId.getIfAbsent(value.id(), IntArrayList::new);
  }
}
