package dev.settle.tensorflow.export;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Parser;
import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Type;
import dev.settle.tensorflow.ModelAttributes;
import dev.settle.tensorflow.export.ExecutorGraph.Endpoint;
import dev.settle.tensorflow.registry.OpRegistry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.NodeDef;

/** What the main graph and the library's functions of one module are converted with. */
final class BodyConverter {
  static final String DROPPED = "a GraphDef has no place for an attribute";

  /** Whether the module was read from a model, and so is to be written as that model was. */
  final boolean isModel;

  final Warnings warnings = new Warnings();
  private final NodeConverter converter;

  BodyConverter(boolean isModel) {
    this.isModel = isModel;
    this.converter = new NodeConverter(isModel, warnings);
  }

  /** Returns the remainder that the importer left on a function: see {@link ModelAttributes}. */
  static <M> Optional<M> remainder(Func function, String name, Parser<M> parser) {
    Optional<byte[]> bytes = ModelAttributes.remainder(function.op(), name);
    try {
      return bytes.isEmpty() ? Optional.empty() : Optional.of(parser.parseFrom(bytes.get()));
    } catch (InvalidProtocolBufferException damaged) {
      throw Unwritable.refusal(function.op(), "its attribute '" + name + "' is damaged");
    }
  }

  /** Returns the nodes of a graph with their names, but without inputs. */
  List<NodeDef.Builder> nodes(ExecutorGraph graph, NodeNames names) {
    List<NodeDef.Builder> nodes = new ArrayList<>(graph.nodes.size());
    for (Op op : graph.nodes) {
      String name = names.sources().get(graph.argumentCount + nodes.size());
      nodes.add(converter.convert(op).setName(name));
      if (isModel && op.nodeName().isEmpty()) {
        warnings.add("an op has no name in its location, so it is named after its kind", name);
      }
    }
    return nodes;
  }

  /**
   * Gives the nodes their inputs, and what {@code remainders} hold for them.
   *
   * @param spelling gives the text of an input
   */
  List<NodeDef> connect(
      ExecutorGraph graph,
      List<NodeDef.Builder> nodes,
      List<NodeDef> remainders,
      Function<Endpoint, String> spelling) {
    Map<String, NodeDef> byName = new HashMap<>();
    remainders.forEach(remainder -> byName.put(remainder.getName(), remainder));
    List<NodeDef> connected = new ArrayList<>(nodes.size());
    for (NodeDef.Builder node : nodes) {
      NodeDef remainder = byName.getOrDefault(node.getName(), NodeDef.getDefaultInstance());
      // A remainder that has a data input has all the inputs, which the op could not show.
      if (remainder.getInputList().stream().allMatch(input -> input.startsWith("^"))) {
        List<Endpoint> all = graph.inputs(graph.nodes.get(connected.size()));
        all.stream().filter(input -> !input.isControl()).map(spelling).forEach(node::addInput);
        Stream<Endpoint> controls = all.stream().filter(Endpoint::isControl);
        (isModel ? controls : controls.distinct()).map(spelling).forEach(node::addInput);
      }
      connected.add(node.mergeFrom(remainder).build());
    }
    return connected;
  }

  /** Converts the {@code tf.} attributes of a function, argument or result, less that prefix. */
  SortedMap<String, AttrValue> unprefixed(Attributes attributes, String owner) {
    Map<String, Attribute> kept = new TreeMap<>();
    for (Map.Entry<String, Attribute> entry : attributes.toMap().entrySet()) {
      String name = entry.getKey();
      if (name.startsWith(OpRegistry.DIALECT)) {
        kept.put(name.substring(OpRegistry.DIALECT.length()), entry.getValue());
      } else {
        warnings.add(DROPPED, "'" + name + "' of " + owner);
      }
    }
    return AttrValues.convertAll(kept);
  }

  /** Returns the attributes of an argument's {@code _Arg} node, with its device among them. */
  SortedMap<String, AttrValue> argumentAttributes(Func function, int index) {
    Attributes given = function.argumentAttributes(index);
    String owner = "argument " + index + " of " + function;
    SortedMap<String, AttrValue> attributes = unprefixed(given, owner);
    if (!isModel) {
      Type type = function.arguments().get(index).type();
      attributes.remove("aliasing_output");
      attributes.putIfAbsent(NodeConverter.OUTPUT_SHAPES, TypeProtos.shapeList(List.of(type)));
      List<Type> held = TypeProtos.subtypes(type);
      if (!held.isEmpty()) {
        attributes.putIfAbsent("_handle_dtypes", TypeProtos.typeList(held));
        attributes.putIfAbsent("_handle_shapes", TypeProtos.shapeList(held));
      }
    }
    return attributes;
  }
}
