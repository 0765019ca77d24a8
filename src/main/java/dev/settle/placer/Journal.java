package dev.settle.placer;

import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.SavedObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Edits a model in memory and remembers what it replaced, so that it can list the net edits or undo
 * them. Journals of one model may nest, if the later one is undone first.
 */
public final class Journal {
  /**
   * An edit that has been made.
   *
   * @param formerDevice the request that it replaced. It is empty for a dropped colocation.
   */
  public record Entry(Edit edit, String formerDevice) {
    /** Returns the edit in words. Names and devices are not escaped. */
    public String describe() {
      if (edit instanceof Edit.SetObjectDevice set) {
        return set.node() + " in the object graph: " + describeChangeTo(set.device());
      }
      String function = edit.function().isEmpty() ? "" : " in function " + edit.function();
      String change =
          edit instanceof Edit.SetDevice set
              ? describeChangeTo(set.device())
              : "drop loc:@" + ((Edit.DropColocation) edit).target() + " from _class";
      return edit.node() + function + ": " + change;
    }

    private String describeChangeTo(String device) {
      if (device.isEmpty()) {
        return "clear device " + formerDevice;
      }
      return formerDevice.isEmpty()
          ? "set device " + device
          : "change device " + formerDevice + " to " + device;
    }
  }

  private final Model model;
  private final Map<Node, String> formerDevices = new LinkedHashMap<>();
  private final Map<Node, List<String>> formerColocations = new LinkedHashMap<>();
  private final Map<SavedObject, String> formerObjectDevices = new LinkedHashMap<>();

  /** Starts from the model as it is now. */
  public Journal(Model model) {
    this.model = model;
  }

  /**
   * Makes an edit.
   *
   * @throws IllegalArgumentException if the model lacks the node or object that it names
   */
  public void apply(Edit edit) {
    if (edit instanceof Edit.SetDevice set) {
      setDevice(nodeOf(set), set.device());
    } else if (edit instanceof Edit.DropColocation drop) {
      dropColocation(nodeOf(drop), drop.target());
    } else if (edit instanceof Edit.SetObjectDevice set) {
      setDevice(objectOf(set), set.device());
    }
  }

  private Node nodeOf(Edit edit) {
    return edit.nodeIn(model).orElseThrow(() -> misfit(edit));
  }

  private SavedObject objectOf(Edit.SetObjectDevice edit) {
    List<SavedObject> objects = model.savedObjects();
    int index = edit.index();
    if (index < 0 || index >= objects.size() || !objects.get(index).name().equals(edit.node())) {
      throw misfit(edit);
    }
    return objects.get(index);
  }

  private IllegalArgumentException misfit(Edit edit) {
    return new IllegalArgumentException(model.path() + " has no node for " + edit);
  }

  /** Makes an {@link Edit.SetDevice} on a node of the model, with no search for its name. */
  public void setDevice(Node node, String device) {
    String former = node.device();
    if (!former.equals(device)) {
      formerDevices.putIfAbsent(node, former);
      node.setDevice(device);
    }
  }

  /** Makes an {@link Edit.SetObjectDevice} on an object of the model. */
  public void setDevice(SavedObject object, String device) {
    formerObjectDevices.putIfAbsent(object, object.device());
    object.setDevice(device);
  }

  /** Makes an {@link Edit.DropColocation} on a node of the model, with no search for its name. */
  public void dropColocation(Node node, String target) {
    List<String> former = node.colocations();
    formerColocations.putIfAbsent(node, former);
    node.setColocations(former.stream().filter(label -> !label.equals(target)).toList());
  }

  /** Returns the request that a node had before this journal's first edit. */
  public String formerDevice(Node node) {
    return formerDevices.getOrDefault(node, node.device());
  }

  /**
   * Returns how the model now differs from how it was, in file order and with the object graph
   * last. Two edits to one request count as one, or as none if they cancel out.
   */
  public List<Entry> entries() {
    List<Entry> entries = new ArrayList<>();
    for (Body body : model.bodies()) {
      body.nodes().forEach(node -> addEntries(node, entries));
    }
    for (int index = 0; index < model.savedObjects().size(); index++) {
      SavedObject object = model.savedObjects().get(index);
      String former = formerObjectDevices.getOrDefault(object, object.device());
      if (!former.equals(object.device())) {
        Edit edit = new Edit.SetObjectDevice(index, object.name(), object.device());
        entries.add(new Entry(edit, former));
      }
    }
    return entries;
  }

  private void addEntries(Node node, List<Entry> entries) {
    String former = formerDevice(node);
    if (!former.equals(node.device())) {
      entries.add(new Entry(Edit.setDevice(node, node.device()), former));
    }
    List<String> labels = formerColocations.getOrDefault(node, List.of());
    for (String target : labels.stream().distinct().toList()) {
      if (!node.colocations().contains(target)) {
        entries.add(new Entry(Edit.dropColocation(node, target), ""));
      }
    }
  }

  /** Puts back all that this journal has changed, and empties it. */
  public void undo() {
    formerDevices.forEach(Node::setDevice);
    formerColocations.forEach(Node::setColocations);
    formerObjectDevices.forEach(SavedObject::setDevice);
    formerDevices.clear();
    formerColocations.clear();
    formerObjectDevices.clear();
  }
}
