package dev.settle.tensorflow.patch;

import dev.settle.graph.Text;
import dev.settle.tensorflow.wire.Fields;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The changes to one message and to those inside it, in a form that fits binary and text alike. */
public final class Patch {
  /** A field on the way to a device. */
  public enum Field {
    META_GRAPHS(Fields.SAVED_MODEL_META_GRAPHS, "meta_graphs", true),
    GRAPH(Fields.META_GRAPH, "graph_def", false),
    NODES(Fields.GRAPH_NODES, "node", true),
    LIBRARY(Fields.GRAPH_LIBRARY, "library", false),
    FUNCTIONS(Fields.LIBRARY_FUNCTIONS, "function", true),
    FUNCTION_NODES(Fields.FUNCTION_NODES, "node_def", true),
    NODE_DEVICE(Fields.NODE_DEVICE, "device", false),
    OBJECT_GRAPH(Fields.META_OBJECT_GRAPH, "object_graph_def", false),
    OBJECTS(1, "nodes", true),
    VARIABLE(7, "variable", false),
    VARIABLE_DEVICE(7, "device", false),
    COMPONENTS(8, "experimental_distributed_variable_components", true),
    RESOURCE(10, "resource", false),
    RESOURCE_DEVICE(1, "device", false);

    public final int number;
    final String text;
    private final boolean repeated;

    Field(int number, String text, boolean repeated) {
      this.number = number;
      this.text = text;
      this.repeated = repeated;
    }

    public Element at(int index) {
      return new Element(this, index);
    }
  }

  /** One element of a repeated field, or element 0 of a singular one. */
  public record Element(Field field, int index) {}

  /** A new value for the field that holds a message's device. The empty string removes it. */
  record Device(Field field, String name) {}

  private final Map<Element, Patch> children = new HashMap<>(0);

  /** How many elements of each field on the way to a child {@link #next} has passed. */
  private final Map<Field, Integer> passed = new EnumMap<>(Field.class);

  private Optional<Device> device = Optional.empty();
  private Optional<List<Text>> colocation = Optional.empty();

  public Patch child(Element step) {
    passed.putIfAbsent(step.field(), 0);
    return children.computeIfAbsent(step, unused -> new Patch());
  }

  public void setDevice(Field field, String name) {
    device = Optional.of(new Device(field, name));
  }

  /** Replaces a node's {@code _class}. An empty list removes it. */
  public void setColocation(List<Text> entries) {
    colocation = Optional.of(entries);
  }

  Optional<Device> device() {
    return device;
  }

  Optional<List<Text>> colocation() {
    return colocation;
  }

  /** Returns whether nothing changes, here or further in. */
  public boolean isEmpty() {
    return device.isEmpty()
        && colocation.isEmpty()
        && children.values().stream().allMatch(Patch::isEmpty);
  }

  /**
   * Returns the patch for the next message in the field that {@code which} accepts. The count is
   * kept here since a singular message may come in pieces, which all get the same patch.
   */
  Optional<Patch> next(Predicate<Field> which) {
    for (Map.Entry<Field, Integer> count : passed.entrySet()) {
      Field field = count.getKey();
      if (which.test(field)) {
        int index = count.setValue(count.getValue() + 1);
        return Optional.ofNullable(children.get(field.at(field.repeated ? index : 0)));
      }
    }
    return Optional.empty();
  }
}
