package dev.settle.tensorflow.export;

import com.google.protobuf.ByteString;
import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.Text;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.tensorflow.TfDialect;
import dev.settle.tensorflow.ModelAttributes;
import dev.settle.tensorflow.export.ExecutorGraph.Endpoint;
import dev.settle.tensorflow.registry.OpRegistry;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.FunctionDef;
import org.tensorflow.proto.NodeDef;
import org.tensorflow.proto.OpDef;
import org.tensorflow.proto.OpDef.ArgDef;

/** Converts one function to a FunctionDef. */
final class LibraryFunction {
  static final String GRADIENT = "tf.gradient";
  private static final String RESOURCE_ID = "_resource_arg_unique_id";

  /** The attributes of a function that do not go to the FunctionDef's {@code attr}. */
  private static final List<String> NOT_COPIED =
      List.of(
          Func.SYMBOL_NAME,
          Func.VISIBILITY,
          Func.TYPE,
          Func.ARGUMENT_ATTRIBUTES,
          Func.RESULT_ATTRIBUTES,
          NodeNames.ENTRY_FUNCTION,
          ModelAttributes.FUNCTION_REMAINDER,
          ModelAttributes.STATEFUL,
          GRADIENT);

  final Func function;
  private final BodyConverter converter;
  private final ExecutorGraph graph;
  private final FunctionDef remainder;
  private final NodeNames names;
  private final FunctionDef.Builder result;
  private final List<NodeDef.Builder> nodes;

  LibraryFunction(Func function, BodyConverter converter) {
    this.function = function;
    this.converter = converter;
    this.graph = new ExecutorGraph(function, converter.isModel);
    Optional<FunctionDef> read =
        BodyConverter.remainder(function, ModelAttributes.FUNCTION_REMAINDER, FunctionDef.parser());
    this.remainder = read.orElse(FunctionDef.getDefaultInstance());
    this.names =
        read.isPresent()
            ? NodeNames.asInModel(graph, remainder.getSignature())
            : NodeNames.fromLocations(graph).inSignature(graph.argumentCount);
    this.result = remainder.toBuilder().clearNodeDef().clearRet().clearControlRet();
    this.nodes = converter.nodes(graph, names);
    declare();
  }

  /** Fills in the signature. What a model's file said of an argument or result stays. */
  private void declare() {
    OpDef read = remainder.getSignature();
    OpDef.Builder signature = result.getSignatureBuilder().clearInputArg().clearOutputArg();
    signature.setName(function.name());
    signature.setIsStateful(function.op().attributes().has(ModelAttributes.STATEFUL));
    for (Value argument : function.arguments()) {
      int i = argument.index();
      signature.addInputArg(
          i < read.getInputArgCount()
              ? read.getInputArg(i)
              : declaration(names.sources().get(i), argument));
    }
    List<Value> results = graph.results();
    for (int i = 0; i < results.size(); i++) {
      signature.addOutputArg(
          i < read.getOutputArgCount()
              ? read.getOutputArg(i)
              : declaration(names.results().get(i), results.get(i)));
    }
  }

  private static ArgDef declaration(String name, Value value) {
    return ArgDef.newBuilder()
        .setName(name)
        .setTypeValue(TypeProtos.dataType(value.type()))
        .build();
  }

  /** Returns the FunctionDef, given all the functions of the library by name. */
  FunctionDef convert(Map<String, LibraryFunction> library) {
    result.addAllNodeDef(
        converter.connect(
            graph, nodes, remainder.getNodeDefList(), input -> spell(input, library)));
    List<Value> results = graph.results();
    for (int i = 0; i < results.size(); i++) {
      String name = result.getSignatureBuilder().getOutputArg(i).getName();
      String source = spell(graph.resolve(results.get(i)), library);
      result.putRet(name, remainder.getRetOrDefault(name, source));
    }
    addControlResults();
    Attributes own = function.op().attributes();
    for (String name : NOT_COPIED) {
      own = own.without(name);
    }
    result
        .putAllAttr(converter.unprefixed(own, function.toString()))
        .putAllAttr(remainder.getAttrMap());
    function.arguments().forEach(argument -> addArgumentAttributes(argument.index()));
    addResultDevices(results.size());
    return result.build();
  }

  /** A control output is named after its node, unless a model's file gave it another name. */
  private void addControlResults() {
    Set<String> awaited = new LinkedHashSet<>();
    graph.controlResults().forEach(node -> awaited.add(names.sources().get(node.source())));
    Set<String> arguments = new HashSet<>(names.sources().subList(0, graph.argumentCount));
    Set<String> outputs = new LinkedHashSet<>(remainder.getSignature().getControlOutputList());
    remainder
        .getControlRetMap()
        .forEach(
            (output, node) -> {
              if (awaited.contains(node) || arguments.contains(node)) {
                result.putControlRet(output, node);
              } else {
                outputs.remove(output);
              }
            });
    remainder.getControlRetMap().values().forEach(awaited::remove);
    for (String node : awaited) {
      String output = node;
      while (!outputs.add(output)) {
        output += "_";
      }
      result.putControlRet(output, node);
    }
    result.getSignatureBuilder().clearControlOutput().addAllControlOutput(outputs);
  }

  private void addArgumentAttributes(int index) {
    FunctionDef.ArgAttrs read =
        remainder.getArgAttrOrDefault(index, FunctionDef.ArgAttrs.getDefaultInstance());
    FunctionDef.ArgAttrs.Builder kept = read.toBuilder();
    SortedMap<String, AttrValue> attributes = converter.argumentAttributes(function, index);
    attributes.forEach(
        (name, value) -> {
          if (read.containsAttr(OpRegistry.DIALECT + name)) {
            kept.putAttr(OpRegistry.DIALECT + name, value);
          } else if (name.equals(Op.DEVICE)) {
            kept.putAttr(read.containsAttr(name) ? name : ModelAttributes.ARGUMENT_DEVICE, value);
          } else if (!converter.isModel && !name.startsWith("_")) {
            converter.warnings.add(
                BodyConverter.DROPPED,
                "'tf." + name + "' of argument " + index + " of " + function);
          } else if (!read.containsAttr(name)) {
            kept.putAttr(name, value);
          }
        });
    if (kept.getAttrCount() > 0) {
      result.putArgAttr(index, kept.build());
    }
    AttrValue resourceId = attributes.get(RESOURCE_ID);
    if (resourceId != null && !converter.isModel) {
      result.putResourceArgUniqueId(index, (int) resourceId.getI());
    }
  }

  private void addResultDevices(int count) {
    AttrValue.ListValue.Builder devices = AttrValue.ListValue.newBuilder();
    for (int i = 0; i < count; i++) {
      Attributes attributes = function.resultAttributes(i);
      devices.addS(ByteString.copyFromUtf8(attributes.text(TfDialect.DEVICE).orElse("")));
      for (String name : attributes.without(TfDialect.DEVICE).names()) {
        converter.warnings.add(
            BodyConverter.DROPPED, "'" + name + "' of result " + i + " of " + function);
      }
    }
    if (!devices.getSList().stream().allMatch(ByteString::isEmpty)) {
      result.putAttr(
          ModelAttributes.RESULT_DEVICES, AttrValue.newBuilder().setList(devices).build());
    }
  }

  /** A function spells an input as {@code argument}, {@code node:output:0} or {@code ^node}. */
  private String spell(Endpoint input, Map<String, LibraryFunction> library) {
    String name = names.sources().get(input.source());
    if (input.isControl()) {
      return "^" + name;
    }
    int node = input.source() - graph.argumentCount;
    return node < 0 ? name : name + ":" + outputName(node, input.output(), library);
  }

  private String outputName(int index, int output, Map<String, LibraryFunction> library) {
    Op op = graph.nodes.get(index);
    List<Attribute> listed = op.attributes().elements(ModelAttributes.OUTPUT_NAMES);
    if (output < listed.size()
        && listed.get(output) instanceof Text name
        && !name.text().isEmpty()) {
      return name.text();
    }
    NodeDef.Builder node = nodes.get(index);
    LibraryFunction callee = op.is(NodeConverter.LEGACY_CALL) ? library.get(node.getOp()) : null;
    OpDef definition =
        callee != null
            ? callee.result.getSignature()
            : OpRegistry.standard().find(node.getOp()).orElse(OpDef.getDefaultInstance());
    Map<String, AttrValue> attributes = new HashMap<>(node.getAttrMap());
    definition
        .getAttrList()
        .forEach(
            declared -> attributes.putIfAbsent(declared.getName(), declared.getDefaultValue()));
    int position = output;
    for (ArgDef argument : definition.getOutputArgList()) {
      int length = DerivedAttributes.length(argument, attributes).orElse(0);
      if (position < length) {
        return argument.getName() + ":" + position;
      }
      position -= length;
    }
    throw Unwritable.refusal(op, "no definition gives the name of its result " + output);
  }
}
