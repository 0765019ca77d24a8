package dev.settle.planning.formats;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.settle.planning.Device;
import dev.settle.planning.Edge;
import dev.settle.planning.Link;
import dev.settle.planning.NoPlanException;
import dev.settle.planning.Objective;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.Task;
import dev.settle.planning.Tensor;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Turns a problem into the JSON of a problem file, and says how two of them differ. */
final class ProblemJson {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  /** Past this, a double no longer holds every whole number. */
  private static final double LARGEST_WHOLE = 0x1p53;

  private ProblemJson() {}

  /** Returns the keys that define a problem. */
  static ObjectNode of(Problem problem) {
    ObjectNode json = NODES.objectNode();
    json.put("followsOrder", problem.followsOrder());
    json.set("devices", devices(problem));
    json.set("links", links(problem));
    json.set("tasks", tasks(problem));
    ArrayNode tensors = json.putArray("tensors");
    for (Tensor tensor : problem.tensors()) {
      ObjectNode entry = tensors.addObject().put("producer", tensor.producer());
      entry.set("bytes", number(tensor.bytes()));
      entry.set("memory", number(tensor.memory()));
    }
    ArrayNode edges = json.putArray("edges");
    for (Edge edge : problem.edges()) {
      ObjectNode entry = edges.addObject().put("source", edge.source());
      entry.put("target", edge.target()).put("tensor", edge.tensor().id());
    }
    json.set("baselines", baselines(problem));
    return json;
  }

  /**
   * Returns the keys of a problem that differ from {@code base}. It keeps as little as it can, so
   * that an edit to a time or a tensor's bytes holds under every objective.
   */
  static ObjectNode difference(ObjectNode base, Problem problem) {
    ObjectNode other = of(problem);
    ObjectNode changes = changedFields(base, other);
    if (problem.objective() != Objective.MAKESPAN
        && withoutMemory(base.get("tensors")).equals(other.get("tensors"))) {
      changes.remove("tensors");
    }
    if (changes.has("tasks")) {
      ArrayNode tasks = changes.putArray("tasks");
      for (int task = 0; task < other.get("tasks").size(); task++) {
        tasks.add(changedFields(base.get("tasks").get(task), other.get("tasks").get(task)));
      }
    }
    return changes;
  }

  /** Returns tensors as they are read under the objectives that free none. */
  private static JsonNode withoutMemory(JsonNode tensors) {
    JsonNode copy = tensors.deepCopy();
    copy.forEach(tensor -> ((ObjectNode) tensor).set("memory", number(0)));
    return copy;
  }

  private static ObjectNode changedFields(JsonNode base, JsonNode other) {
    ObjectNode changes = NODES.objectNode();
    for (Map.Entry<String, JsonNode> field : other.properties()) {
      if (!field.getValue().equals(base.get(field.getKey()))) {
        changes.set(field.getKey(), field.getValue());
      }
    }
    return changes;
  }

  private static ArrayNode devices(Problem problem) {
    ArrayNode devices = NODES.arrayNode();
    for (int number = 0; number < problem.deviceCount(); number++) {
      Device device = problem.device(number);
      ObjectNode entry = devices.addObject().put("name", device.name());
      entry.put("accelerator", device.accelerator());
      entry.set("memory", number(device.memory()));
      entry.set("host", link(device.host(), false));
    }
    return devices;
  }

  private static ArrayNode links(Problem problem) {
    Map<Link, ObjectNode> distinct = new HashMap<>();
    ArrayNode links = NODES.arrayNode();
    for (int from = 0; from < problem.deviceCount(); from++) {
      ArrayNode row = links.addArray();
      for (int to = 0; to < problem.deviceCount(); to++) {
        row.add(
            distinct.computeIfAbsent(
                problem.link(from, to), link -> link(link, !problem.followsOrder())));
      }
    }
    return links;
  }

  private static ObjectNode link(Link link, boolean countsOverhead) {
    ObjectNode json = NODES.objectNode();
    json.set("latency", number(link.latency()));
    json.set("bandwidth", number(link.bandwidth()));
    return countsOverhead && link.overhead() > 0
        ? json.set("overhead", number(link.overhead()))
        : json;
  }

  private static ArrayNode tasks(Problem problem) {
    ArrayNode tasks = NODES.arrayNode();
    JsonNode[] timeOnKind = new JsonNode[problem.kindCount()];
    for (int number = 0; number < problem.taskCount(); number++) {
      Task task = problem.task(number);
      for (int kind = 0; kind < timeOnKind.length; kind++) {
        timeOnKind[kind] = number(problem.time(number, problem.firstOfKind(kind)));
      }
      ObjectNode entry = tasks.addObject().put("name", task.name());
      ArrayNode times = entry.putArray("times");
      ArrayNode unsupported = entry.putArray("unsupported");
      for (int device = 0; device < problem.deviceCount(); device++) {
        times.add(timeOnKind[problem.kind(device)]);
        if (!problem.supports(number, device)) {
          unsupported.add(device);
        }
      }
      entry.set("size", number(task.size()));
      entry.put("group", problem.group(number)).put("backward", task.backward());
    }
    return tasks;
  }

  private static ObjectNode baselines(Problem problem) {
    ObjectNode baselines = NODES.objectNode();
    try {
      Optional<Plan> own = problem.tensorFlowPlacement();
      if (own.isPresent()) {
        ArrayNode devices = baselines.putObject("tensorflow").putArray("devices");
        Arrays.stream(own.get().devices()).forEach(devices::add);
      }
    } catch (NoPlanException refused) {
      baselines.putObject("tensorflow").put("error", refused.getMessage());
    }
    return baselines;
  }

  /** JSON has no infinity, so null stands for it. A whole number is written as one. */
  private static JsonNode number(double value) {
    if (Double.isInfinite(value)) {
      return NODES.nullNode();
    }
    boolean isWhole = value <= LARGEST_WHOLE && Double.compare(value, (double) (long) value) == 0;
    return isWhole ? NODES.numberNode((long) value) : NODES.numberNode(value);
  }
}
