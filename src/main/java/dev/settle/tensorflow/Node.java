package dev.settle.tensorflow;

import dev.settle.graph.Attribute;
import dev.settle.graph.Location;
import dev.settle.graph.Op;
import dev.settle.graph.Text;
import dev.settle.graph.Use;
import dev.settle.graph.Value;
import dev.settle.tensorflow.registry.OpRegistry;
import dev.settle.tensorflow.wire.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.DataType;
import org.tensorflow.proto.FullTypeDef;

/**
 * An op of a {@link Model}'s graph, seen as the TensorFlow node that it was read from. Compared by
 * identity.
 *
 * <p>The op's operands are the node's data inputs and then its control inputs. Its results are the
 * node's outputs and then, if anything waits for the node, one control value.
 */
public final class Node {
  /** The attribute that lists the nodes with which a node must share its device. */
  public static final String COLOCATION = Fields.COLOCATION;

  static final String DIALECT = OpRegistry.DIALECT;
  static final String LABEL_PREFIX = "loc:@";

  private final Op op;
  private final Body body;
  private final int index;
  private final Template template;

  Node(Op op, Body body, int index, Template template) {
    this.op = op;
    this.body = body;
    this.index = index;
    this.template = template;
  }

  /**
   * Returns the node that {@code op} stands for.
   *
   * @throws IllegalArgumentException if it stands for none
   */
  public static Node of(Op op) {
    return find(op).orElseThrow(() -> new IllegalArgumentException(op + " is no node"));
  }

  /** Returns the node that {@code op} stands for. Functions, fetches and the like have none. */
  public static Optional<Node> find(Op op) {
    return NodeIndex.of(op.graph()).find(op);
  }

  /** Returns the op in the model's graph. */
  public Op op() {
    return op;
  }

  /** Returns the main graph or function that holds this node. */
  public Body body() {
    return body;
  }

  /** Returns the position among the nodes of {@link #body}, which are in file order. */
  public int index() {
    return index;
  }

  /** Returns the name, which is unique within a sound body. */
  public String name() {
    return op.location() instanceof Location.Named named ? named.name() : "";
  }

  /** Returns the {@code op} field as written: {@code MatMul}, or the name of a function. */
  public String type() {
    return template.signature().type();
  }

  /** Returns the definition of the node's op, with the types that its attributes give. */
  public Signature signature() {
    return template.signature();
  }

  /** Returns the requested device as written, or the empty string. */
  public String device() {
    return isAsRead() ? template.device() : op.device().orElse("");
  }

  /** Changes the requested device. The empty string removes the request. */
  public void setDevice(String device) {
    if (device.isEmpty()) {
      op.removeAttribute(Op.DEVICE);
    } else {
      op.setDevice(device);
    }
  }

  /** Returns the entries of {@code _class} that start with {@code loc:@}, without that prefix. */
  public List<String> colocations() {
    return isAsRead() ? template.colocations() : labelsIn(op.attributes().elements(COLOCATION));
  }

  /** Returns whether {@link #colocations} differ from those in the file. */
  boolean hasOtherColocations() {
    return !colocations().equals(template.colocations());
  }

  static List<String> labelsIn(List<Attribute> entries) {
    if (entries.isEmpty()) {
      return List.of();
    }
    List<String> labels = new ArrayList<>(entries.size());
    for (Attribute entry : entries) {
      if (isLabel(entry)) {
        labels.add(((Text) entry).text().substring(LABEL_PREFIX.length()));
      }
    }
    return List.copyOf(labels);
  }

  /** Replaces what {@link #colocations} returns. Other entries of {@code _class} stay. */
  public void setColocations(List<String> labels) {
    List<Attribute> entries = new ArrayList<>(op.attributes().elements(COLOCATION));
    entries.removeIf(Node::isLabel);
    labels.forEach(label -> entries.add(Text.of(LABEL_PREFIX + label)));
    if (entries.isEmpty()) {
      op.removeAttribute(COLOCATION);
    } else {
      op.setAttribute(COLOCATION, Attribute.array(entries));
    }
  }

  private static boolean isLabel(Attribute entry) {
    return entry instanceof Text text && text.text().startsWith(LABEL_PREFIX);
  }

  /** Returns an attribute as the file gives it, or else the op's default for it. */
  public Optional<AttrValue> attribute(String name) {
    Attr given = Attr.find(template.given(), name);
    return Optional.ofNullable(given == null ? signature().defaultOf(name) : given.value());
  }

  /** Returns the names of the attributes that the file gives. */
  public List<String> attributeNames() {
    return template.given().stream().map(Attr::name).distinct().toList();
  }

  /** Returns whether XLA must compile what this node runs, as under {@code jit_compile=True}. */
  public boolean mustCompile() {
    return op.attributes().isTrue("_XlaMustCompile");
  }

  /** Returns those {@link #colocations} that name no node or argument of the body. */
  public List<String> danglingColocations() {
    List<String> labels = colocations();
    return labels.isEmpty()
        ? labels
        : labels.stream().distinct().filter(label -> !body.defines(label)).toList();
  }

  /** Returns the node's {@code experimental_type}. */
  public Optional<FullTypeDef> fullType() {
    return Optional.ofNullable(template.fullType());
  }

  /** Returns the number of data inputs, which are the op's first operands. */
  public int inputCount() {
    int count = op.operandCount();
    while (count > 0 && op.operand(count - 1).type().isControl()) {
      count--;
    }
    return count;
  }

  /** Returns the number of outputs, which are the op's first results. */
  public int outputCount() {
    int count = op.resultCount();
    return count > 0 && op.result(count - 1).type().isControl() ? count - 1 : count;
  }

  /** Returns the type that this node declares for a data input, or else DT_INVALID. */
  public DataType inputType(int input) {
    return signature().inputType(input);
  }

  /** Returns the type that this node declares for an output, or else DT_INVALID. */
  public DataType outputType(int output) {
    return signature().outputType(output);
  }

  /** Returns the node behind an operand. A function's argument and a missing input have none. */
  public Optional<Node> source(int operand) {
    Value value = op.operand(operand);
    return value instanceof Value.Result ? body.index().find(value.owner()) : Optional.empty();
  }

  /** Returns the {@link #index} of the {@link #source} of an operand, or -1 if it has none. */
  public int sourceIndex(int operand) {
    Value value = op.operand(operand);
    return value instanceof Value.Result ? body.index().indexOf(value.owner()) : -1;
  }

  /** Returns the data and control edges from this node to other nodes. */
  public List<Use> consumers() {
    List<Use> edges = new ArrayList<>();
    for (Value result : op.results()) {
      edges.addAll(result.uses());
    }
    edges.removeIf(use -> body.index().find(use.user()).isEmpty());
    return edges;
  }

  /** Returns whether the op still has the very attributes that it was given on reading. */
  @SuppressWarnings("ReferenceEquality") // An edit replaces the shared, immutable dictionary.
  boolean isAsRead() {
    return op.attributes() == template.attributes();
  }

  Template template() {
    return template;
  }

  @Override
  public String toString() {
    return name();
  }
}
