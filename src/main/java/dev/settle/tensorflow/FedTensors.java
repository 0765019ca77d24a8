package dev.settle.tensorflow;

import dev.settle.graph.Attribute;
import dev.settle.graph.Types;
import dev.settle.graph.dialect.tensorflow.TfDialect;
import dev.settle.tensorflow.NodeTable.References;
import dev.settle.tensorflow.wire.Fields;
import dev.settle.tensorflow.wire.Wire;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.collections.api.set.primitive.MutableLongSet;
import org.eclipse.collections.impl.set.mutable.primitive.LongHashSet;

/**
 * Marks the tensors that a signature takes as inputs. A session uses what it is fed in place of
 * what the node computes, so not even a {@code Const} is constant then.
 */
final class FedTensors {
  private FedTensors() {}

  static void mark(Wire metaGraph, NodeTable table, Body main) {
    References inputs = new References(0);
    for (Wire name : MetaGraphs.signatureTensors(metaGraph, Fields.SIGNATURE_INPUTS)) {
      if (!name.text().startsWith("^")) {
        table.resolve(name, inputs);
      }
    }
    Map<Integer, MutableLongSet> outputsByNode = new TreeMap<>();
    for (int i = 0; i < inputs.size(); i++) {
      int source = inputs.sources.get(i);
      // Nothing is known of a placeholder anyway.
      if (source >= 0 && !main.nodes().get(source).type().startsWith("Placeholder")) {
        outputsByNode.computeIfAbsent(source, node -> new LongHashSet()).add(inputs.outputs.get(i));
      }
    }
    outputsByNode.forEach(
        (node, outputs) -> {
          Attribute fed = new Attribute.IntArray(Types.I32, outputs.toSortedList().toImmutable());
          main.nodes().get(node).op().setAttribute(TfDialect.FED, fed);
        });
  }
}
