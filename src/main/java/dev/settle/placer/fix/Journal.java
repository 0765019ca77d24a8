package dev.settle.placer.fix;

import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.SavedObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Edits a model and remembers how it was, so that two edits to one request count as one. */
final class Journal {
  private final Model model;
  private final Map<Node, String> requests = new HashMap<>();
  private final Map<Node, List<String>> ties = new HashMap<>();
  private final Map<SavedObject, String> saved = new HashMap<>();

  Journal(Model model) {
    this.model = model;
  }

  void apply(Change change) {
    if (change instanceof Change.Request request) {
      requests.putIfAbsent(request.node(), request.before());
    } else if (change instanceof Change.Tie tie) {
      ties.putIfAbsent(tie.node(), tie.before());
    } else if (change instanceof Change.Saved object) {
      saved.putIfAbsent(object.object(), object.before());
    }
    change.apply();
  }

  /** Returns the request that a node had before any edit. */
  String original(Node node) {
    return requests.getOrDefault(node, node.device());
  }

  /** Returns how the model now differs from how it was, in file order. */
  List<Change> changes() {
    List<Change> changes = new ArrayList<>();
    for (Body body : model.bodies()) {
      body.nodes().forEach(node -> addChanges(node, changes));
    }
    for (SavedObject object : model.savedObjects()) {
      String before = saved.getOrDefault(object, object.device());
      if (!before.equals(object.device())) {
        changes.add(new Change.Saved(object, before, object.device()));
      }
    }
    return changes;
  }

  private void addChanges(Node node, List<Change> changes) {
    String request = original(node);
    if (!request.equals(node.device())) {
      changes.add(new Change.Request(node, request, node.device()));
    }
    List<String> before = ties.getOrDefault(node, List.of());
    for (String target : before.stream().distinct().toList()) {
      if (!node.colocations().contains(target)) {
        changes.add(new Change.Tie(node, before, target));
      }
    }
  }
}
