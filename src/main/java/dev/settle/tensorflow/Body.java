package dev.settle.tensorflow;

import dev.settle.graph.Func;
import dev.settle.graph.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tensorflow.proto.AttrValue;
import org.tensorflow.proto.OpDef;

/** The nodes of a model's main graph, or of one function in its library. Compared by identity. */
public final class Body {
  private final Func function;
  private final @Nullable OpDef definition;
  private final List<Attr> attributes;
  private final NodeIndex index;
  private final ArrayList<Node> nodes = new ArrayList<>();
  private final List<Node> nodesView = Collections.unmodifiableList(nodes);
  private final List<Value> results = new ArrayList<>();
  private volatile @Nullable Map<String, Node> byName;

  Body(Func function, @Nullable OpDef definition, List<Attr> attributes) {
    this.function = function;
    this.definition = definition;
    this.attributes = attributes;
    this.index = NodeIndex.of(function.op().graph());
  }

  /** Returns the name of the function in the op graph. The main graph's is usually "main". */
  public String name() {
    return function.name();
  }

  /** Returns whether this is the main graph and not a library function. */
  public boolean isMain() {
    return definition == null;
  }

  /** Returns the function in the op graph. Its arguments are those of a library function. */
  public Func function() {
    return function;
  }

  /** Returns the signature of a library function, with the names and types of its arguments. */
  public Optional<OpDef> definition() {
    return Optional.ofNullable(definition);
  }

  /** Returns an attribute of a library function, such as {@code _XlaMustCompile}. */
  public Optional<AttrValue> attribute(String name) {
    return Optional.ofNullable(Attr.find(attributes, name)).map(Attr::value);
  }

  /** Returns the nodes in file order. */
  public List<Node> nodes() {
    return nodesView;
  }

  /** Returns the first node of that name. The first call builds an index. */
  public Optional<Node> node(String name) {
    Map<String, Node> table = byName;
    if (table == null) {
      table = new HashMap<>(nodes.size() * 2);
      for (Node node : nodes) {
        table.putIfAbsent(node.name(), node);
      }
      byName = table;
    }
    return Optional.ofNullable(table.get(name));
  }

  /**
   * Returns the values that a library function returns. The main graph gives the outputs of the
   * model's signatures, and those of the nodes that nothing consumes.
   */
  public List<Value> results() {
    return Collections.unmodifiableList(results);
  }

  boolean defines(String name) {
    return node(name).isPresent()
        || (definition != null
            && definition.getInputArgList().stream()
                .anyMatch(argument -> argument.getName().equals(name)));
  }

  NodeIndex index() {
    return index;
  }

  /** Makes room for that many nodes. */
  void reserve(int count) {
    nodes.ensureCapacity(count);
    index.reserve(count);
  }

  void add(Node node) {
    nodes.add(node);
    index.add(node);
  }

  void addResult(Value value) {
    results.add(value);
  }

  @Override
  public String toString() {
    return name();
  }
}
