package dev.settle.tensorflow;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Builder;
import dev.settle.graph.Func;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Text;
import dev.settle.graph.Type;
import dev.settle.graph.Types;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.tensorflow.TfDialect;
import dev.settle.tensorflow.NodeTable.References;
import dev.settle.tensorflow.Problem.Kind;
import dev.settle.tensorflow.registry.DataTypes;
import dev.settle.tensorflow.registry.OpRegistry;
import dev.settle.tensorflow.wire.Fields;
import dev.settle.tensorflow.wire.Wire;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.tensorflow.proto.FunctionDef;
import org.tensorflow.proto.OpDef;

/** Builds the op graph of one model file: the main graph, and then the library. */
final class Importer {
  private final ModelFile file;
  private final int index;
  private final OpGraph graph = new OpGraph();
  private final List<Problem> problems = new ArrayList<>();
  private final Map<String, OpDef> definitions = new HashMap<>();
  private final Map<String, Body> functions = new LinkedHashMap<>();
  private final Templates templates;

  private Importer(ModelFile file, int index) {
    this.file = file;
    this.index = index;
    this.templates = new Templates(file.message().bytes, definitions);
  }

  /** Reads the graph at {@code index} in the file, which the user named as {@code source}. */
  static Model read(Path source, ModelFile file, List<MetaGraph> metaGraphs, int index) {
    return new Importer(file, index).read(source, metaGraphs);
  }

  private Model read(Path source, List<MetaGraph> metaGraphs) {
    long producer = file.graph(index).get(Fields.GRAPH_VERSIONS).integer(Fields.VERSION_PRODUCER);
    graph.module().setAttribute(TfDialect.PRODUCER, Attribute.of(producer, Types.I64));
    List<Wire> library = file.library(index);
    List<OpDef> signatures = new ArrayList<>();
    for (Wire function : library) {
      OpDef signature = function.get(Fields.FUNCTION_SIGNATURE).parse(OpDef.parser());
      signatures.add(signature);
      definitions.putIfAbsent(signature.getName(), signature);
    }
    Body main = readMain(file.graph(index));
    Map<String, Wire> firsts = new HashMap<>();
    for (int i = 0; i < library.size(); i++) {
      String name = signatures.get(i).getName();
      Wire first = firsts.putIfAbsent(name, library.get(i));
      if (first == null) {
        functions.put(name, readFunction(library.get(i), signatures.get(i), i));
      } else {
        compareRepeat(name, first, library.get(i));
      }
    }
    hideCalledFunctions(main);
    OpRegistry.installEffects(graph);
    return new Model(
        source, file, metaGraphs, index, graph, main, functions, templates.opTypes(), problems);
  }

  /** TensorFlow accepts a function that is defined twice in the same way. */
  private void compareRepeat(String name, Wire first, Wire repeat) {
    Body body = functions.get(name);
    if (body != null
        && !first.parse(FunctionDef.parser()).equals(repeat.parse(FunctionDef.parser()))) {
      problems.add(
          Problem.of(Kind.DUPLICATE_FUNCTION, body, Optional.empty(), name, "is defined twice"));
    }
  }

  private Body readMain(Wire graphDef) {
    String name = "main";
    for (int suffix = 0; definitions.containsKey(name); suffix++) {
      name = "main_" + suffix;
    }
    Body body = new Body(new Func(Builder.function(graph, name).block().owner()), null, List.of());
    NodeTable table = new NodeTable(graphDef, false, List.of(), templates);
    References results = new References(0);
    for (Wire output : signatureOutputs()) {
      table.resolve(output, results);
    }
    new BodyBuilder(body, table, problems).build(results, node -> file.place(index, 0, node));
    metaGraph().ifPresent(meta -> FedTensors.mark(meta, table, body));
    Op function = body.function().op();
    function.setAttribute(
        ModelAttributes.GRAPH_REMAINDER, Remainder.ofGraph(file, graphDef, definitions.keySet()));
    if (metaGraph().isPresent()) {
      function.setAttribute(ModelAttributes.FROM_META_GRAPH, Attribute.Unit.PRESENT);
    }
    return body;
  }

  private Optional<Wire> metaGraph() {
    return file.metaGraphs().stream().skip(index).findFirst();
  }

  private List<Wire> signatureOutputs() {
    return metaGraph()
        .map(meta -> MetaGraphs.signatureTensors(meta, Fields.SIGNATURE_OUTPUTS))
        .orElse(List.of());
  }

  private Body readFunction(Wire function, OpDef signature, int position) {
    List<Attr> attributes = attributes(function.all(Fields.FUNCTION_ATTRIBUTES));
    Body body = new Body(declare(function, signature), signature, attributes);
    List<Wire> arguments = new ArrayList<>();
    for (Wire argument : function.get(Fields.FUNCTION_SIGNATURE).all(Fields.OP_INPUTS)) {
      arguments.add(argument.get(Fields.ARGUMENT_NAME));
    }
    NodeTable table = new NodeTable(function, true, arguments, templates);
    Map<String, Wire> returned = new HashMap<>();
    for (Wire entry : function.all(Fields.FUNCTION_RETURNS)) {
      returned.put(entry.get(Wire.KEY).text(), entry.get(Wire.VALUE));
    }
    References results = new References(0);
    for (OpDef.ArgDef result : signature.getOutputArgList()) {
      Wire reference = returned.get(result.getName());
      if (reference == null) {
        results.addMissing(result.getName(), 0);
      } else {
        table.resolve(reference, results);
      }
    }
    for (Wire awaited : function.along(Fields.FUNCTION_CONTROL_RETURNS, Wire.VALUE)) {
      table.await(awaited, results);
    }
    new BodyBuilder(body, table, problems)
        .build(results, node -> file.place(index, position + 1, node));
    Remainder remainder = Remainder.ofFunction(file, function, definitions.keySet());
    FunctionAttributes.addTo(body.function(), signature, attributes, remainder);
    return body;
  }

  /** Adds an empty function with the arguments of {@code signature}. */
  private Func declare(Wire function, OpDef signature) {
    int count = signature.getInputArgCount();
    List<List<Attr>> given = new ArrayList<>(Collections.nCopies(count, List.of()));
    for (Wire entry : function.all(Fields.FUNCTION_ARGUMENT_ATTRIBUTES)) {
      long index = entry.integer(Wire.KEY);
      if (index >= 0 && index < count) {
        given.set((int) index, attributes(entry.along(Wire.VALUE, Fields.ARGUMENT_ATTRIBUTES)));
      }
    }
    Builder builder = Builder.function(graph, signature.getName());
    List<Attributes> dictionaries = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      OpDef.ArgDef declared = signature.getInputArg(i);
      Attr shapes = Attr.find(given.get(i), Attr.OUTPUT_SHAPES);
      Type type =
          new Type.Tensor(
              shapes == null || shapes.shapes().isEmpty() ? null : shapes.shapes().get(0),
              DataTypes.element(declared.getTypeValue()));
      Value argument = builder.block().addArgument(type);
      argument.setName(declared.getName());
      dictionaries.add(FunctionAttributes.ofArgument(given.get(i)));
    }
    Func declared = new Func(builder.block().owner());
    declared.op().setAttribute(Func.ARGUMENT_ATTRIBUTES, Attribute.array(dictionaries));
    return declared;
  }

  private static List<Attr> attributes(List<Wire> entries) {
    return entries.stream().map(Attr::parse).toList();
  }

  /** Leaves public only the functions that nothing calls, and one of each uncalled cycle. */
  private void hideCalledFunctions(Body main) {
    Map<Body, List<Body>> callees = new LinkedHashMap<>();
    callees.put(main, calleesOf(main));
    for (Body function : functions.values()) {
      callees.put(function, calleesOf(function));
    }
    Set<Body> called = new HashSet<>();
    callees.values().forEach(called::addAll);
    List<Body> roots = new ArrayList<>(callees.keySet());
    roots.removeIf(called::contains);
    roots.addAll(functions.values());
    Set<Body> reached = new HashSet<>();
    Deque<Body> pending = new ArrayDeque<>();
    for (Body root : roots) {
      if (reached.add(root)) {
        pending.add(root);
      }
      while (!pending.isEmpty()) {
        for (Body callee : callees.getOrDefault(pending.pop(), List.of())) {
          if (reached.add(callee)) {
            callee.function().op().setAttribute(Func.VISIBILITY, Text.of("private"));
            pending.add(callee);
          }
        }
      }
    }
  }

  private List<Body> calleesOf(Body caller) {
    List<Body> callees = new ArrayList<>();
    for (Node node : templates.nameFunctions() ? caller.nodes() : List.<Node>of()) {
      for (Attribute.Symbol symbol : node.op().attributes().symbols()) {
        String name = symbol.name();
        Body callee = functions.get(name);
        if (callee != null) {
          callees.add(callee);
        } else if (OpRegistry.standard().find(name).isEmpty()) {
          String fault = "calls the function '" + name + "', which is not in the library";
          problems.add(Problem.of(Kind.MISSING_FUNCTION, caller, Optional.of(node), name, fault));
        }
      }
    }
    return callees;
  }
}
