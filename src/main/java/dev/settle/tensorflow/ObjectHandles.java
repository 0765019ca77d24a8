package dev.settle.tensorflow;

import com.google.protobuf.CodedInputStream;
import dev.settle.tensorflow.wire.Fields;
import dev.settle.tensorflow.wire.Wire;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.tensorflow.proto.DataType;

/**
 * Finds the node of the main graph that stands for each {@link SavedObject}. Names cannot tell, as
 * many variables may have one. But the object graph lists the objects that each function captures,
 * and the main graph passes their handles as the last inputs of its call.
 */
public final class ObjectHandles {
  private static final int CONCRETE_FUNCTIONS = 2;
  private static final int BOUND_INPUTS = 2;

  private ObjectHandles() {}

  /** Returns the node that makes each object's handle, for the objects that have one. */
  public static Map<SavedObject, Node> of(Model model) {
    Map<SavedObject, Node> handles = new HashMap<>();
    if (!model.savedObjects().isEmpty()) {
      Map<Integer, Node> captured = model.file().decode(() -> captured(model));
      for (SavedObject object : model.savedObjects()) {
        if (!object.isComponent() && captured.containsKey(object.id())) {
          handles.put(object, captured.get(object.id()));
        }
      }
      addByName(model, handles);
    }
    return handles;
  }

  private static Map<Integer, Node> captured(Model model) {
    Wire metaGraph = model.file().metaGraphs().get(model.metaGraph().orElseThrow().index());
    Map<String, List<Integer>> captures = new HashMap<>();
    for (Wire entry : metaGraph.along(Fields.META_OBJECT_GRAPH, CONCRETE_FUNCTIONS)) {
      captures.put(entry.get(Wire.KEY).text(), packed(entry.get(Wire.VALUE).get(BOUND_INPUTS)));
    }
    Map<Integer, Node> handles = new HashMap<>();
    for (Node call : model.main().nodes()) {
      for (Body function : model.functionsOf(call)) {
        List<Integer> ids = captures.getOrDefault(function.name(), List.of());
        int first = call.inputCount() - ids.size();
        for (int i = 0; first >= 0 && i < ids.size(); i++) {
          int id = ids.get(i);
          if (call.inputType(first + i) == DataType.DT_RESOURCE) {
            call.source(first + i).ifPresent(handle -> handles.putIfAbsent(id, handle));
          }
        }
      }
    }
    return handles;
  }

  private static List<Integer> packed(Wire field) {
    CodedInputStream in = field.asByteString().newCodedInput();
    List<Integer> numbers = new ArrayList<>();
    try {
      while (!in.isAtEnd()) {
        numbers.add(in.readInt32());
      }
    } catch (IOException damaged) {
      return List.of();
    }
    return numbers;
  }

  /**
   * Pairs the variables that no signature uses. TensorFlow exports the last object first, and adds
   * a number to each name that is taken.
   */
  private static void addByName(Model model, Map<SavedObject, Node> handles) {
    Set<Node> taken = new HashSet<>(handles.values());
    Map<String, Deque<Node>> free = new HashMap<>();
    for (Node node : model.main().nodes()) {
      if (node.type().equals("VarHandleOp") && !taken.contains(node)) {
        String name = node.op().attributes().text("shared_name").orElse("");
        for (String key : List.of(name, name.replaceFirst("_\\d+$", ""))) {
          free.computeIfAbsent(key, unused -> new ArrayDeque<>()).add(node);
        }
      }
    }
    List<SavedObject> objects = model.savedObjects();
    for (int i = objects.size() - 1; i >= 0; i--) {
      SavedObject object = objects.get(i);
      Deque<Node> candidates = free.getOrDefault(object.name(), new ArrayDeque<>());
      while (!handles.containsKey(object) && !candidates.isEmpty()) {
        Node node = candidates.remove();
        if (taken.add(node)) {
          handles.put(object, node);
        }
      }
    }
  }
}
