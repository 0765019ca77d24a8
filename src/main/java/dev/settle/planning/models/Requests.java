package dev.settle.planning.models;

import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import dev.settle.tensorflow.SavedObject;
import java.util.ArrayList;
import java.util.List;

/** Changes to a model's devices, which closing takes back. */
final class Requests implements AutoCloseable {
  private static final String ANY_DEVICE = "/job:*";

  private final List<Runnable> undoing = new ArrayList<>();

  /**
   * Lets every op of a model go anywhere. Those of a function ask for any device, since under a
   * plan they have requests of their own, and do not take their call's.
   */
  static Requests lifted(Model model) {
    Requests requests = new Requests();
    for (Body body : model.bodies()) {
      body.nodes().forEach(node -> requests.set(node, body.isMain() ? "" : ANY_DEVICE));
    }
    return requests;
  }

  void set(Node node, String device) {
    String before = node.device();
    if (!before.equals(device)) {
      node.setDevice(device);
      undoing.add(() -> node.setDevice(before));
    }
  }

  void set(SavedObject object, String device) {
    String before = object.device();
    object.setDevice(device);
    undoing.add(() -> object.setDevice(before));
  }

  @Override
  public void close() {
    for (int i = undoing.size() - 1; i >= 0; i--) {
      undoing.get(i).run();
    }
  }
}
