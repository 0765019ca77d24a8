package dev.settle.tensorflow;

import dev.settle.graph.Attribute;
import dev.settle.graph.Attributes;
import dev.settle.graph.Block;
import dev.settle.graph.Builder;
import dev.settle.graph.Location;
import dev.settle.graph.Op;
import dev.settle.graph.OpGraph;
import dev.settle.graph.Region;
import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.graph.dialect.tensorflow.TfExecutorDialect;
import dev.settle.tensorflow.NodeTable.References;
import dev.settle.tensorflow.Problem.Kind;
import dev.settle.tensorflow.registry.DataTypes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.tensorflow.proto.DataType;

/** Fills one function of the op graph with a {@code tf_executor.graph} of a table's nodes. */
final class BodyBuilder {
  private final Body body;
  private final NodeTable table;
  private final List<Problem> problems;
  private final OpGraph graph;
  private final Region region;
  private final Block block;
  private final List<Node> nodes;

  BodyBuilder(Body body, NodeTable table, List<Problem> problems) {
    this.body = body;
    this.table = table;
    this.problems = problems;
    this.graph = body.function().op().graph();
    this.region = graph.newRegion();
    this.block = region.addBlock();
    this.nodes = body.nodes();
  }

  /**
   * Builds the body.
   *
   * @param results what it fetches; the main graph also fetches what nothing consumes
   * @param places the place in the file of the node at each index
   */
  void build(References results, IntFunction<Location> places) {
    body.reserve(table.templates.size());
    for (int i = 0; i < table.templates.size(); i++) {
      addNode(i, places.apply(i));
    }
    table.outputNames().forEach(this::nameOutputs);
    List<Value> operands = new ArrayList<>();
    for (Node node : nodes) {
      connect(node, operands);
    }
    List<Value> fetched = body.isMain() ? mainResults(results) : functionResults(results);
    List<Value> data = fetched.stream().filter(value -> !value.type().isControl()).toList();
    data.forEach(body::addResult);
    Builder.atEnd(block).op("tf_executor.fetch", fetched).build();
    Builder function = Builder.atEnd(body.function().entry());
    Op executor = function.op("tf_executor.graph").build(Builder.typesOf(data));
    executor.addRegions(List.of(region));
    function.returns(executor.results().toArray(new Value[0]));
  }

  private void addNode(int index, Location place) {
    Template template = table.templates.get(index);
    List<Type> types = template.resultTypes();
    if (table.awaited.get(index) || table.outputCount(index) > types.size()) {
      types = new ArrayList<>(types);
      for (int i = types.size(); i < table.outputCount(index); i++) {
        types.add(Template.resultType(template.signature(), template.given(), i));
      }
      if (table.awaited.get(index)) {
        types.add(TfExecutorDialect.CONTROL);
      }
    }
    Location name = new Location.Named(table.names.name(index), place);
    Op op = graph.newOp(template.opName(), List.of(), types, template.attributes(), name);
    block.append(op);
    Node node = new Node(op, body, index, template);
    body.add(node);
    if (table.names.isDuplicate(index)) {
      report(Kind.DUPLICATE_NODE, node, node.name(), "is defined twice");
    }
  }

  private void nameOutputs(int node, List<String> names) {
    Attribute listed = Attribute.array(names.stream().map(Attribute::of).toList());
    nodes.get(node).op().setAttribute(ModelAttributes.OUTPUT_NAMES, listed);
  }

  private void connect(Node node, List<Value> operands) {
    int start = node.index() == 0 ? 0 : table.inputEnds[node.index() - 1];
    int end = table.inputEnds[node.index()];
    operands.clear();
    boolean ordered = true;
    for (int i = start; i < end; i++) {
      if (table.inputs.outputs.get(i) != NodeTable.CONTROL) {
        ordered &= operands.size() == i - start;
        operands.add(value(table.inputs, i, node));
      }
    }
    int given = operands.size();
    if (!ordered) {
      report(Kind.WRONG_INPUTS, node, node.type(), "has a data input after a control input");
    }
    matchSignature(node, operands);
    for (int i = start; i < end && given < end - start; i++) {
      if (table.inputs.outputs.get(i) == NodeTable.CONTROL) {
        operands.add(value(table.inputs, i, node));
      }
    }
    if (!operands.isEmpty()) {
      node.op().setOperands(operands);
    }
  }

  /** Pads the data inputs, so that whoever knows the op can rely on its operands. */
  private void matchSignature(Node node, List<Value> inputs) {
    int declared = node.signature().inputCount();
    if (node.signature().hasKnownInputs() && inputs.size() != declared) {
      String fault =
          "has " + inputs.size() + " data inputs, but " + node.type() + " takes " + declared;
      report(Kind.WRONG_INPUTS, node, node.type(), fault);
    }
    if (inputs.size() < declared) {
      Value padding = placeholder(0);
      while (inputs.size() < declared) {
        inputs.add(padding);
      }
    }
  }

  private List<Value> mainResults(References signatures) {
    Set<Value> fetched = new LinkedHashSet<>();
    for (int i = 0; i < signatures.size(); i++) {
      // A signature may name an op that has no output, such as an initialiser.
      if (signatures.sources.get(i) >= 0 && signatures.outputs.get(i) != NodeTable.CONTROL) {
        fetched.add(value(signatures, i, null));
      }
    }
    BitSet consumed = table.consumed;
    for (int i = consumed.nextClearBit(0); i < nodes.size(); i = consumed.nextClearBit(i + 1)) {
      fetched.addAll(nodes.get(i).op().results());
    }
    return new ArrayList<>(fetched);
  }

  private List<Value> functionResults(References results) {
    List<Value> fetched = new ArrayList<>();
    for (int i = 0; i < results.size(); i++) {
      fetched.add(value(results, i, null));
    }
    return fetched;
  }

  private Value value(References references, int position, @Nullable Node user) {
    int source = references.sources.get(position);
    int output = references.outputs.get(position);
    if (source >= 0) {
      Op op = nodes.get(source).op();
      return op.result(output == NodeTable.CONTROL ? op.resultCount() - 1 : output);
    }
    if (source != NodeTable.MISSING) {
      return body.function().entry().argument(NodeTable.argumentOf(source));
    }
    String name = references.missing.getOrDefault(position, "");
    String verb = user == null ? "returns '" : "has the input '";
    report(Kind.MISSING_INPUT, user, name, verb + name + "', which does not exist");
    return placeholder(output);
  }

  private Value placeholder(int output) {
    Type type =
        output == NodeTable.CONTROL
            ? TfExecutorDialect.CONTROL
            : Type.unranked(DataTypes.element(DataType.DT_INVALID));
    Op op =
        graph.newOp(
            ModelAttributes.MISSING_OP,
            List.of(),
            List.of(type),
            Attributes.EMPTY,
            Location.UNKNOWN);
    block.append(op);
    return op.result(0);
  }

  private void report(Kind kind, @Nullable Node node, String subject, String fault) {
    problems.add(Problem.of(kind, body, Optional.ofNullable(node), subject, fault));
  }
}
