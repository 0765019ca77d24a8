package dev.settle.planning.formats;

import static java.lang.Double.POSITIVE_INFINITY;

import dev.settle.planning.Device;
import dev.settle.planning.Link;
import dev.settle.planning.NoPlanException;
import dev.settle.planning.Objective;
import dev.settle.planning.ProblemBuilder;
import dev.settle.planning.Task;
import dev.settle.planning.Tensor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads Settle's own format, which {@link ProblemFile} writes. It refuses any unknown key. */
final class ProblemFormat {
  private static final String[] FILE_KEYS = {
    "format",
    "version",
    "name",
    "objective",
    "costs",
    "step",
    "numbered",
    "followsOrder",
    "devices",
    "links",
    "tasks",
    "tensors",
    "edges",
    "baselines",
    "otherObjectives"
  };
  private static final String[] CHANGE_KEYS = {
    "followsOrder", "devices", "links", "tasks", "tensors", "edges", "baselines", "error"
  };
  private static final String[] TASK_KEYS = {
    "name", "times", "unsupported", "size", "group", "backward"
  };

  /** Links stay within these, so that no transfer takes an infinite time. */
  private static final double LONGEST_LATENCY = 1e100;

  private static final double LEAST_BANDWIDTH = 1e-100;

  private final Goal goal;
  private final ProblemBuilder builder;
  private final Layers problem;
  private final List<Json> devices;
  private final List<Layers> tasks = new ArrayList<>();

  /** An object, and the one whose keys replace its own under the objective that is being read. */
  private record Layers(Json base, Optional<Json> changes) {
    Json owner(String key) {
      return changes.filter(object -> object.has(key)).orElse(base);
    }

    Json get(String key) {
      return owner(key).get(key);
    }

    Optional<Json> find(String key) {
      return owner(key).find(key);
    }

    List<Json> entries(String key) {
      return owner(key).entries(key);
    }
  }

  private ProblemFormat(Json root, Goal goal, ProblemBuilder builder) {
    this.goal = goal;
    this.builder = builder;
    problem = new Layers(root, changes(root, goal.objective()));
    devices = problem.get("devices").list();
    if (devices.size() > ProblemBuilder.MOST_DEVICES) {
      throw problem
          .get("devices")
          .error("is past the limit of " + ProblemBuilder.MOST_DEVICES + " devices");
    }
  }

  /**
   * Returns whether a file is meant to be in this format. One of another format may have any extra
   * key, so it takes this format's name, or else its lists without the other formats' own.
   */
  static boolean matches(Json root) {
    boolean isOther = Stream.of("nodes", "processors", "task_graph").anyMatch(root::has);
    return !isOther && (root.has("format") || (root.has("tasks") && root.has("devices")));
  }

  static void read(Json root, Goal goal, ProblemBuilder builder) {
    if (!root.get("format").text().equals(ProblemFile.FORMAT)) {
      throw root.get("format").expected("\"" + ProblemFile.FORMAT + "\"");
    }
    if (root.get("version").count() != ProblemFile.VERSION) {
      throw root.get("version")
          .error("is not " + ProblemFile.VERSION + ", the version that this Settle reads");
    }
    root.requireKnown(FILE_KEYS);
    ProblemFormat format = new ProblemFormat(root, goal, builder);
    format.readTasks();
    format.readEdges(format.readTensors());
    format.readDevices();
    format.problem.find("links").ifPresent(format::readLinks);
    format.readBaselines();
  }

  private static Optional<Json> changes(Json root, Objective objective) {
    String[] names = Arrays.stream(Objective.values()).map(String::valueOf).toArray(String[]::new);
    Optional<Json> own = root.find("objective");
    if (own.isPresent() && Stream.of(names).noneMatch(own.get().text()::equalsIgnoreCase)) {
      throw own.get().expected("one of " + String.join(", ", names));
    }
    Optional<Json> others = root.find("otherObjectives");
    others.ifPresent(all -> all.requireKnown(names));
    Optional<Json> changes = others.flatMap(all -> all.find(objective.toString()));
    changes.ifPresent(object -> object.requireKnown(CHANGE_KEYS));
    Optional<Json> error = changes.flatMap(object -> object.find("error"));
    if (error.isPresent()) {
      throw root.error("has no problem for " + objective + ": " + error.get().text());
    }
    return changes;
  }

  private void readTasks() {
    List<Json> entries = problem.base().get("tasks").list();
    Optional<List<Json>> changes =
        problem
            .changes()
            .flatMap(object -> object.find("tasks"))
            .map(list -> list.oneForEach(entries.size(), "tasks"));
    Names names = new Names("task");
    Map<String, Integer> labels = new HashMap<>();
    for (Json entry : entries) {
      Layers task = new Layers(entry, changes.map(list -> list.get(tasks.size())));
      entry.requireKnown(TASK_KEYS);
      task.changes().ifPresent(object -> object.requireKnown(TASK_KEYS));
      int group =
          task.find("group")
              .map(label -> labels.computeIfAbsent(label.text(), unused -> labels.size()))
              .orElse(ProblemBuilder.ALONE);
      double size = task.find("size").map(Json::cost).orElse(0.0);
      boolean backward = task.owner("backward").isSet("backward");
      builder.task(new Task(names.declare(task.get("name")), size, backward), group);
      tasks.add(task);
    }
  }

  /** Only a schedule says when a tensor is freed, so the other objectives count sizes alone. */
  private List<Tensor> readTensors() {
    List<Tensor> tensors = new ArrayList<>();
    for (Json tensor : problem.entries("tensors")) {
      tensor.requireKnown("producer", "bytes", "memory");
      double memory = tensor.find("memory").map(Json::cost).orElse(0.0);
      tensors.add(
          builder.tensor(
              tensor.get("producer").index(tasks.size(), "task"),
              tensor.get("bytes").cost(),
              goal.objective() == Objective.MAKESPAN ? memory : 0));
    }
    return tensors;
  }

  private void readEdges(List<Tensor> tensors) {
    for (Json edge : problem.get("edges").list()) {
      edge.requireKnown("source", "target", "tensor");
      Tensor tensor = tensors.get(edge.get("tensor").index(tensors.size(), "tensor"));
      Optional<Json> source = edge.find("source");
      if (source.isPresent() && source.get().index(tasks.size(), "task") != tensor.producer()) {
        throw source
            .get()
            .error(
                "is %s, but task %s produces tensor %s"
                    .formatted(source.get().text(), tensor.producer(), tensor.id()));
      }
      builder.edge(tensor, edge.get("target").index(tasks.size(), "task"));
    }
  }

  private void readDevices() {
    double[][] times = new double[devices.size()][tasks.size()];
    List<BitSet> unsupported = Stream.generate(BitSet::new).limit(devices.size()).toList();
    for (int task = 0; task < tasks.size(); task++) {
      List<Json> row = tasks.get(task).get("times").oneForEach(devices.size(), "devices");
      for (int device = 0; device < devices.size(); device++) {
        times[device][task] = row.get(device).cost();
      }
      for (Json device : tasks.get(task).entries("unsupported")) {
        unsupported.get(device.index(devices.size(), "device")).set(task);
      }
    }
    Names names = new Names("device");
    for (int number = 0; number < devices.size(); number++) {
      Json entry = devices.get(number);
      entry.requireKnown("name", "accelerator", "memory", "host");
      Device device =
          new Device(
              names.declare(entry.get("name")),
              entry.get("accelerator").flag(),
              entry.limit("memory"),
              entry.find("host").map(this::hostLink).orElse(Link.FREE));
      builder.devices(List.of(device), times[number], unsupported.get(number));
    }
  }

  private void readLinks(Json matrix) {
    List<Json> rows = matrix.oneForEach(devices.size(), "devices");
    Link[][] links = new Link[devices.size()][devices.size()];
    for (int from = 0; from < links.length; from++) {
      List<Json> row = rows.get(from).oneForEach(devices.size(), "devices");
      for (int to = 0; to < links.length; to++) {
        links[from][to] = from == to ? Link.FREE : link(row.get(to));
        if (to < from && !links[from][to].equals(links[to][from])) {
          throw row.get(to)
              .error(
                  "differs from links[%s][%s], but a link is the same in both directions"
                      .formatted(to, from));
        }
      }
    }
    builder.network((from, to) -> links[from][to]);
  }

  private Link hostLink(Json link) {
    link.requireKnown("latency", "bandwidth");
    return link(link);
  }

  private Link link(Json link) {
    link.requireKnown("latency", "bandwidth", "overhead");
    double latency = link.find("latency").map(Json::cost).orElse(0.0);
    double bandwidth = link.limit("bandwidth");
    if (latency > LONGEST_LATENCY || bandwidth < LEAST_BANDWIDTH) {
      throw link.error("needs a latency of at most 1e100, and a bandwidth of at least 1e-100");
    }
    double overhead = link.find("overhead").map(Json::cost).orElse(0.0);
    if (overhead > LONGEST_LATENCY) {
      throw link.error("needs an overhead of at most 1e100");
    }
    if (overhead > 0 && followsOrder()) {
      throw link.error("has an overhead, which needs \"followsOrder\": false");
    }
    boolean isUnlimited = bandwidth == POSITIVE_INFINITY;
    return new Link(
        latency, isUnlimited ? bandwidth : goal.linkSpeed().orElse(bandwidth), overhead);
  }

  private boolean followsOrder() {
    return problem.find("followsOrder").map(Json::flag).orElse(true);
  }

  private void readBaselines() {
    Optional<Json> baselines = problem.find("baselines");
    baselines.ifPresent(all -> all.requireKnown("tensorflow"));
    Optional<Json> own = baselines.flatMap(all -> all.find("tensorflow"));
    own.ifPresent(baseline -> baseline.requireKnown("devices", "error"));
    if (followsOrder()) {
      if (own.isPresent()) {
        throw own.get().error("needs \"followsOrder\": false, as TensorFlow follows no order");
      }
    } else if (own.isEmpty()) {
      refuseBaseline("the file has no placement under \"baselines\"");
    } else if (own.get().has("error")) {
      refuseBaseline(own.get().get("error").text());
    } else {
      int[] placement = own.get().get("devices").indices(tasks.size(), devices.size(), "device");
      builder.runByTensorFlow(placement::clone);
    }
  }

  private void refuseBaseline(String reason) {
    builder.runByTensorFlow(
        () -> {
          throw new NoPlanException(reason);
        });
  }
}
