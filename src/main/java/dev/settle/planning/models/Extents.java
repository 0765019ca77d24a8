package dev.settle.planning.models;

import static dev.settle.planning.models.InputShapes.ASSUMED_LENGTH;

import dev.settle.graph.Type;
import dev.settle.graph.Value;
import dev.settle.lattice.shape.PartialShape;
import dev.settle.planning.models.Dependencies.Dependency;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.registry.DataTypes;
import dev.settle.tensorflow.shape.TensorShapes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.DataType;

/**
 * The sizes of a step's tensors and variables. A tensor of unknown shape is taken to have as many
 * elements as the largest that the step is fed or computes, so that no plan gains by moving it.
 */
final class Extents {
  private static final Type STRING = DataTypes.element(DataType.DT_STRING);
  private static final Type VARIANT = DataTypes.element(DataType.DT_VARIANT);
  private static final Extent UNSIZED = Extent.of(new long[0], 0, false);

  private final List<NodeInstance> instances;
  private final TensorShapes shapes;

  /** For a variable that the graph only captures, what an op that reads it whole gives. */
  private final Map<Integer, Extent> read = new HashMap<>();

  private double mostElements = ASSUMED_LENGTH;
  private double mostBytes;

  Extents(Expansion expansion, Pruning pruning, List<Dependency> dependencies) {
    instances = expansion.instances;
    shapes = expansion.shapes;
    for (int task : pruning.kept()) {
      NodeInstance instance = instances.get(task);
      // The free ops include all that hand on weights.
      if (!Work.isFree(instance.node()) || instance.node().type().equals("Placeholder")) {
        outputs(instance).stream().filter(Extent::isKnown).forEach(this::consider);
      }
    }
    for (Dependency dependency : dependencies) {
      NodeInstance reader = instances.get(dependency.target());
      if (dependency.port() == 0 && reader.node().type().equals("ReadVariableOp")) {
        Extent whole = of(reader.copy(), reader.output(0));
        if (whole.isKnown()) {
          read.put(dependency.source(), whole);
        }
      }
    }
  }

  private void consider(Extent extent) {
    mostElements = Math.max(mostElements, extent.elements());
    mostBytes = Math.max(mostBytes, extent.bytes());
  }

  List<Extent> inputs(NodeInstance instance) {
    return IntStream.range(0, instance.node().inputCount())
        .mapToObj(input -> of(instance.copy(), instance.node().op().operand(input)))
        .toList();
  }

  /** An output that nothing uses is often a scratch buffer of no stated shape, and is left out. */
  List<Extent> outputs(NodeInstance instance) {
    List<Extent> outputs = new ArrayList<>(instance.outputCount());
    for (int port = 0; port < instance.outputCount(); port++) {
      Value value = instance.output(port);
      Extent extent = of(instance.copy(), value);
      outputs.add(extent.isKnown() || !value.uses().isEmpty() ? extent : Extent.EMPTY);
    }
    return outputs;
  }

  /** Returns the bytes behind a list or another variant, which an op passes on without a copy. */
  double contents(NodeInstance instance, int port) {
    Value value = instance.output(port);
    if (!value.type().element().equals(VARIANT)) {
      return 0;
    }
    return (double) shapes.bytes(instance.copy().calls, value).orElse((long) mostBytes);
  }

  /** Returns whether a task makes strings, whose lengths are never known. */
  static boolean makesStrings(NodeInstance instance) {
    return !instance.isBoundary()
        && !Work.isFree(instance.node())
        && instance.node().signature().outputTypes().contains(DataType.DT_STRING);
  }

  /** Returns what a constant, a variable or a table holds for the whole run. */
  Extent held(int task) {
    NodeInstance instance = instances.get(task);
    Node node = instance.node();
    if (instance.isStart() || node.outputCount() == 0) {
      return Extent.EMPTY;
    }
    Value value = node.op().result(0);
    if (Work.isConstant(node)) {
      return of(instance.copy(), value);
    }
    if (Work.isVariable(node)) {
      PartialShape shape = shapes.variableShape(instance.copy().calls, value);
      DataType type = node.attribute("dtype").map(AttrValue::getType).orElse(DataType.DT_FLOAT);
      if (shape.isFull()) {
        return Extent.of(shape.sizes(), width(DataTypes.element(type)), true);
      }
      return read.getOrDefault(task, UNSIZED);
    }
    boolean isCaptured = node.type().equals("Placeholder") && value.isResource();
    boolean isTable = node.type().contains("HashTable");
    return isCaptured || isTable ? read.getOrDefault(task, UNSIZED) : Extent.EMPTY;
  }

  private Extent of(BodyInstance copy, Value value) {
    Type element = value.type().element();
    if (value.isResource() || value.type().isControl() || element.equals(VARIANT)) {
      return Extent.EMPTY;
    }
    PartialShape shape = shapes.shape(copy.calls, value);
    return Extent.of(shape.isFull() ? shape.sizes() : guess(shape), width(element), shape.isFull());
  }

  private static long width(Type element) {
    return element.equals(STRING) ? ASSUMED_LENGTH : DataTypes.width(element);
  }

  /** Gives the first unknown dimension whatever size makes the tensor as large as the largest. */
  private long[] guess(PartialShape shape) {
    long[] sizes = shape.hasRank() ? shape.sizes() : new long[] {PartialShape.UNKNOWN};
    double known =
        Arrays.stream(sizes).filter(size -> size > 0).asDoubleStream().reduce(1, (a, b) -> a * b);
    long next = (long) Math.ceil(mostElements / known);
    long[] guessed = sizes.clone();
    for (int axis = 0; axis < guessed.length; axis++) {
      if (guessed[axis] < 0) {
        guessed[axis] = next;
        next = 1;
      }
    }
    return guessed;
  }
}
