package dev.settle.tensorflow.export;

import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Value;
import dev.settle.tensorflow.export.ExecutorGraph.Endpoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.NodeDef;
import org.tensorflow.proto.OpDef;

/** Converts the main function to the nodes of a GraphDef. */
final class MainGraph {
  private final Func function;
  private final BodyConverter converter;
  private final ExecutorGraph graph;
  private final NodeNames names;

  MainGraph(Func function, BodyConverter converter) {
    this.function = function;
    this.converter = converter;
    this.graph = new ExecutorGraph(function, converter.isModel);
    this.names =
        converter.isModel
            ? NodeNames.asInModel(graph, OpDef.getDefaultInstance())
            : NodeNames.fromLocations(graph);
  }

  /** Returns an {@code _Arg} for each argument, the ops, and a {@code _Retval} for each result. */
  List<NodeDef> nodes(List<NodeDef> remainders) {
    List<NodeDef> nodes = new ArrayList<>();
    for (Value argument : function.arguments()) {
      int index = argument.index();
      Map<String, AttrValue> attributes = converter.argumentAttributes(function, index);
      nodes.add(
          boundary("_Arg", argument, index, attributes)
              .setName(names.sources().get(index))
              .build());
    }
    nodes.addAll(converter.connect(graph, converter.nodes(graph, names), remainders, this::spell));
    List<Value> results = graph.results();
    for (int i = 0; i < results.size(); i++) {
      String owner = "result " + i + " of " + function;
      if (converter.isModel) {
        // A model's graph has no results. They only tell an analysis which values are live.
        for (String name : function.resultAttributes(i).names()) {
          converter.warnings.add(BodyConverter.DROPPED, "'" + name + "' of " + owner);
        }
      } else {
        Value result = results.get(i);
        nodes.add(
            boundary(
                    "_Retval", result, i, converter.unprefixed(function.resultAttributes(i), owner))
                .setName(names.results().get(i))
                .addInput(spell(graph.resolve(result)))
                .build());
      }
    }
    return nodes;
  }

  private static NodeDef.Builder boundary(
      String type, Value value, int index, Map<String, AttrValue> attributes) {
    AttrValue device = attributes.remove(Op.DEVICE);
    attributes.put("T", TypeProtos.typeValue(TypeProtos.dataType(value.type())));
    attributes.put("index", AttrValues.of(index));
    return NodeDef.newBuilder()
        .setOp(type)
        .setDevice(device == null ? "" : device.getS().toStringUtf8())
        .putAllAttr(attributes);
  }

  private String spell(Endpoint input) {
    String name = names.sources().get(input.source());
    if (input.isControl()) {
      return "^" + name;
    }
    return input.output() == 0 && !name.contains(":") ? name : name + ":" + input.output();
  }
}
