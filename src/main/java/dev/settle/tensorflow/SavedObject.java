package dev.settle.tensorflow;

import dev.settle.tensorflow.patch.Patch;
import dev.settle.tensorflow.wire.Fields;
import dev.settle.tensorflow.wire.Wire;
import java.util.ArrayList;
import java.util.List;

/**
 * A variable or other resource in the object graph of a TensorFlow 2 SavedModel. {@code
 * tf.saved_model.load} makes it anew, and takes its device from here, if at all, and not from the
 * main graph.
 */
public final class SavedObject {
  private static final int OBJECTS = 1;
  private static final int VARIABLE_NAME = 6;

  private final String name;
  private final boolean isVariable;
  private final List<Patch.Element> path;
  private final String deviceAsRead;
  private String device;

  private SavedObject(String name, boolean isVariable, List<Patch.Element> path, String device) {
    this.name = name;
    this.isVariable = isVariable;
    this.path = path;
    this.deviceAsRead = device;
    this.device = device;
  }

  static List<SavedObject> readAll(Wire metaGraph) {
    List<SavedObject> found = new ArrayList<>();
    List<Wire> objects = metaGraph.along(Fields.META_OBJECT_GRAPH, OBJECTS);
    for (int id = 0; id < objects.size(); id++) {
      Patch.Element object = Patch.Field.OBJECTS.at(id);
      for (Wire variable : objects.get(id).all(Patch.Field.VARIABLE.number)) {
        found.add(variable(variable, List.of(object, Patch.Field.VARIABLE.at(0))));
        List<Wire> components = variable.all(Patch.Field.COMPONENTS.number);
        for (int i = 0; i < components.size(); i++) {
          Patch.Element component = Patch.Field.COMPONENTS.at(i);
          found.add(
              variable(components.get(i), List.of(object, Patch.Field.VARIABLE.at(0), component)));
        }
      }
      for (Wire resource : objects.get(id).all(Patch.Field.RESOURCE.number)) {
        String device = resource.get(Patch.Field.RESOURCE_DEVICE.number).text();
        List<Patch.Element> path = List.of(object, Patch.Field.RESOURCE.at(0));
        found.add(new SavedObject("resource " + id, false, path, device));
      }
    }
    return List.copyOf(found);
  }

  private static SavedObject variable(Wire variable, List<Patch.Element> path) {
    String device = variable.get(Patch.Field.VARIABLE_DEVICE.number).text();
    return new SavedObject(variable.get(VARIABLE_NAME).text(), true, path, device);
  }

  /** Returns a variable's name. Another resource has none, and is named by its number. */
  public String name() {
    return name;
  }

  /** Returns whether this is a variable, and not a table or the like. */
  public boolean isVariable() {
    return isVariable;
  }

  /** Returns the number of its node in the object graph. */
  int id() {
    return path.get(0).index();
  }

  /** Returns whether it is one copy of a distributed variable, whose node it shares. */
  boolean isComponent() {
    return path.size() > 2;
  }

  /** Returns the requested device as written, or the empty string. */
  public String device() {
    return device;
  }

  /** Changes the requested device. The empty string removes the request. */
  public void setDevice(String newDevice) {
    device = newDevice;
  }

  /** Adds this object's change, if it has one, to the patch of its meta graph. */
  void addChange(Patch metaGraph) {
    if (!device.equals(deviceAsRead)) {
      Patch patch = metaGraph.child(Patch.Field.OBJECT_GRAPH.at(0));
      for (Patch.Element step : path) {
        patch = patch.child(step);
      }
      patch.setDevice(
          isVariable ? Patch.Field.VARIABLE_DEVICE : Patch.Field.RESOURCE_DEVICE, device);
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
