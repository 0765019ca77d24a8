package dev.settle.placer;

import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A change to one {@code device} or {@code _class} in a model's file. Findings suggest edits, and a
 * {@link Journal} makes them. An edit holds only names, so it fits any copy of its model.
 */
public sealed interface Edit {
  /** Returns the library function that holds the node, or the empty string if none does. */
  String function();

  /** Returns the node's own name in that function or graph. */
  String node();

  /** Returns the node that this edit changes, if the model has it. */
  default Optional<Node> nodeIn(Model model) {
    Optional<Body> body =
        function().isEmpty() ? Optional.of(model.main()) : model.function(function());
    return body.flatMap(found -> found.node(node()));
  }

  /** Returns the edit that sets a node's request. The empty string clears it. */
  static Edit setDevice(Node node, String device) {
    return new SetDevice(functionOf(node), node.name(), device);
  }

  /** Returns the edit that removes {@code loc:@target} from a node's {@code _class}. */
  static DropColocation dropColocation(Node node, String target) {
    return new DropColocation(functionOf(node), node.name(), target);
  }

  private static String functionOf(Node node) {
    return node.body().isMain() ? "" : node.body().name();
  }

  /** Sets the node's request. The empty string clears it. */
  record SetDevice(String function, String node, String device) implements Edit {
    // A record's own methods are slow until the JIT has inlined them, and these run for every node.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof SetDevice that
          && function.equals(that.function)
          && node.equals(that.node)
          && device.equals(that.device);
    }

    @Override
    public int hashCode() {
      return 31 * (31 * function.hashCode() + node.hashCode()) + device.hashCode();
    }
  }

  /** Removes the entry {@code loc:@target} from the node's {@code _class}. */
  record DropColocation(String function, String node, String target) implements Edit {}

  /**
   * Sets the request of a node of a SavedModel's object graph. The empty string clears it.
   *
   * @param index the position in {@link Model#savedObjects}, since objects may share a name
   * @param node the object's name
   */
  record SetObjectDevice(int index, String node, String device) implements Edit {
    @Override
    public String function() {
      return "";
    }

    /** Returns nothing, as an object is no node of the main graph or of a function. */
    @Override
    public Optional<Node> nodeIn(Model model) {
      return Optional.empty();
    }
  }
}
