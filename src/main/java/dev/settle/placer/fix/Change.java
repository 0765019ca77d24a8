package dev.settle.placer.fix;

import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.SavedObject;
import java.util.List;

/** One edit to a model, which knows what it replaces. */
public sealed interface Change {
  /** Makes the edit. */
  void apply();

  /** Puts back what was there when this change was made up. */
  void undo();

  /** Returns the edit in words, with names and devices as they are. */
  String describe();

  /** Sets a node's {@code device}. The empty string stands for no request. */
  record Request(Node node, String before, String after) implements Change {
    static Request of(Node node, String after) {
      return new Request(node, node.device(), after);
    }

    @Override
    public void apply() {
      node.setDevice(after);
    }

    @Override
    public void undo() {
      node.setDevice(before);
    }

    @Override
    public String describe() {
      return Change.name(node) + ": " + Change.device(before, after);
    }
  }

  /**
   * Removes {@code loc:@target} from a node's {@code _class}.
   *
   * @param before all of the node's ties
   */
  record Tie(Node node, List<String> before, String target) implements Change {
    /** Returns a change for each tie that a node has. */
    static List<Tie> allOf(Node node) {
      List<String> ties = List.copyOf(node.colocations());
      return ties.stream().distinct().map(target -> new Tie(node, ties, target)).toList();
    }

    @Override
    public void apply() {
      node.setColocations(node.colocations().stream().filter(tie -> !tie.equals(target)).toList());
    }

    @Override
    public void undo() {
      node.setColocations(before);
    }

    @Override
    public String describe() {
      return Change.name(node) + ": drop loc:@" + target + " from _class";
    }
  }

  /** Sets the device of a variable or resource in a SavedModel's object graph. */
  record Saved(SavedObject object, String before, String after) implements Change {
    static Saved of(SavedObject object, String after) {
      return new Saved(object, object.device(), after);
    }

    @Override
    public void apply() {
      object.setDevice(after);
    }

    @Override
    public void undo() {
      object.setDevice(before);
    }

    @Override
    public String describe() {
      return object.name() + " in the object graph: " + Change.device(before, after);
    }
  }

  private static String name(Node node) {
    return node.body().isMain() ? node.name() : node.name() + " in function " + node.body().name();
  }

  private static String device(String before, String after) {
    if (after.isEmpty()) {
      return "clear device " + before;
    }
    return before.isEmpty() ? "set device " + after : "change device " + before + " to " + after;
  }
}
