package dev.settle.placer.workgraph;

import dev.settle.placer.Edit;
import dev.settle.placer.kernels.Devices;
import dev.settle.placer.kernels.NodeKind;
import dev.settle.tensorflow.Node;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A node of a {@link WorkGraph}: one of the model's, or one that TensorFlow adds. */
public final class Vertex {
  /**
   * A {@code _class} entry.
   *
   * @param name the label within the work graph
   * @param writer the vertex whose node has the entry, or null if TensorFlow added it
   * @param written the label as that node spells it
   */
  public record Label(String name, @Nullable Vertex writer, String written) {
    /** Returns the edit that removes the entry, if a node of the model has it. */
    public Optional<Edit> drop() {
      Optional<Node> node = Optional.ofNullable(writer == null ? null : writer.node);
      return node.map(one -> Edit.dropColocation(one, written));
    }
  }

  public final int id;

  /** The name that TensorFlow gives it. */
  public final String name;

  public final NodeKind kind;
  public final Scope scope;

  /** The node of the model that it stands for. */
  public @Nullable Node node;

  /** The vertex for whose sake TensorFlow added this one. */
  @Nullable Vertex owner;

  /** The vertex after which TensorFlow's messages name this added one, if not its owner. */
  public @Nullable Vertex namesake;

  public Request request = Request.NONE;

  /** The vertex whose node wrote the request. It is this one unless lowering copied it. */
  public Vertex requester = this;

  public List<Label> labels = List.of();

  /** The device on which the caller hands over an argument or takes a result. */
  public int pinned = Devices.NONE;

  public boolean isRemoved;

  Vertex(int id, String name, NodeKind kind, Scope scope) {
    this.id = id;
    this.name = name;
    this.kind = kind;
    this.scope = scope;
  }

  /** Makes this vertex ask for what another does. */
  public Vertex withRequestOf(Vertex other) {
    request = other.request;
    requester = other.requester;
    return this;
  }

  /** Ties this vertex to another, as an entry that no node of the model has. */
  public Vertex tiedTo(Vertex other) {
    labels = List.of(new Label(other.name, null, other.name));
    return this;
  }

  /** Returns whether the node that this stands for has a request of its own. */
  public boolean hasOwnRequest() {
    return node != null && !request.isEmpty() && requester.node == node;
  }

  /** Returns the name by which a user knows it. An added vertex goes by that of its owner. */
  public String shownName() {
    if (owner != null) {
      return owner.shownName();
    }
    return node == null || scope.path.isEmpty() ? name : scope.path + node.name();
  }

  /** Returns the name in the {@code {{node ...}}} tag of TensorFlow's messages. */
  public String debugName() {
    Vertex origin = namesake == null ? owner : namesake;
    if (node != null) {
      return node.name();
    }
    return origin == null ? name : origin.debugName();
  }

  /** Returns what is equal for the vertices of one node in different work graphs. */
  public Object identity() {
    if (owner != null) {
      return owner.identity();
    }
    return node == null ? List.of(scope.body, name) : node;
  }

  /** Returns the edit that changes the request, if this stands for a node of the model. */
  public Optional<Edit> setDevice(String device) {
    return Optional.ofNullable(node).map(one -> Edit.setDevice(one, device));
  }
}
