package dev.settle.planning.formats;

import static java.lang.Double.POSITIVE_INFINITY;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.settle.graph.InputException;
import dev.settle.io.OutputFiles;
import dev.settle.planning.Objective;
import dev.settle.planning.Plan;
import dev.settle.planning.Problem;
import dev.settle.planning.ProblemBuilder;
import dev.settle.planning.score.Score;
import dev.settle.planning.score.Scorer;
import dev.settle.planning.score.Violation;
import dev.settle.planning.score.Violation.Rule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.collections.impl.list.mutable.primitive.IntArrayList;

/**
 * The split in JSON: {@code {"cpus": [{"nodes": [...]}, ...], "fpgas": [...]}}, with one entry for
 * each device, in the devices' order, and each entry's nodes in running order.
 */
public final class SplitFormat {
  private static final int VERSION = 1;

  private final Problem problem;
  private final Map<String, Integer> taskOfName = new HashMap<>();
  private final Set<String> ignored;
  private final int[] devices;
  private final IntArrayList order = new IntArrayList();
  private final List<Violation> faults = new ArrayList<>();
  private final List<Integer> copied = new ArrayList<>();
  private final List<String> copyNames = new ArrayList<>();
  private boolean lacksKind;

  private SplitFormat(Problem problem, Set<String> ignored) {
    this.ignored = ignored;
    this.problem = problem;
    devices = new int[problem.taskCount()];
    Arrays.fill(devices, -1);
    IntStream.range(0, devices.length)
        .forEach(task -> taskOfName.put(problem.task(task).name(), task));
  }

  /**
   * Reads a split, or another form of {@link PlacementReader}. A task that a split leaves out goes
   * where the rest of its group is.
   *
   * @throws InputException if it is malformed or has an unknown node
   */
  public static Split read(Problem problem, Path file) {
    return read(problem, Set.of(), file);
  }

  /** Reads likewise a split that may also list {@code ignored} nodes, which the problem lacks. */
  public static Split read(Problem problem, Set<String> ignored, Path file) {
    return new PlacementReader(problem, ignored).read(Json.readValue(file));
  }

  static Split read(Problem problem, Set<String> ignored, Json root) {
    return new SplitFormat(problem, ignored).read(root);
  }

  private Split read(Json root) {
    root.refuseSlips("version", "cpus", "fpgas", "processors");
    if (root.has("version") && root.get("version").count() != VERSION) {
      throw root.get("version").error("is not " + VERSION + ", the version that this Settle reads");
    }
    if (!root.has("cpus") && !root.has("fpgas") && !root.has("processors")) {
      throw root.error(
          "is not a split: it has none of \"cpus\", \"fpgas\", \"processors\" and \"devices\"");
    }
    List<Json> cpus = root.entries("cpus");
    List<Json> accelerators = root.entries("fpgas");
    if (root.has("processors") || hasOnlyProcessors()) {
      List<Json> all =
          Stream.of(root.entries("processors"), cpus, accelerators).flatMap(List::stream).toList();
      assign(all, IntStream.range(0, problem.deviceCount()).toArray(), "processor");
    } else {
      assign(cpus, devicesOfSort(problem, false), "CPU");
      assign(accelerators, devicesOfSort(problem, true), "accelerator");
    }
    if (lacksKind || !placeTheRest()) {
      return new Split(problem, Optional.empty(), faults);
    }
    Problem widened = copied.isEmpty() ? problem : problem.withCopies(copied, copyNames);
    return new Split(widened, Optional.of(new Plan(devices, order.toArray())), faults);
  }

  /**
   * The formats for makespan know no CPUs or caps, so a split may list processors under any key.
   */
  private boolean hasOnlyProcessors() {
    return IntStream.range(0, problem.deviceCount())
        .mapToObj(problem::device)
        .allMatch(device -> device.accelerator() && device.memory() == POSITIVE_INFINITY);
  }

  private static List<Json> nodes(Json entry) {
    if (!entry.isObject()) {
      return entry.list();
    }
    if (!entry.has("nodes") && !entry.has("tasks")) {
      entry.refuseSlips("tasks");
    }
    return entry.get(entry.has("tasks") ? "tasks" : "nodes").list();
  }

  private static int[] devicesOfSort(Problem problem, boolean accelerator) {
    return IntStream.range(0, problem.deviceCount())
        .filter(d -> problem.device(d).accelerator() == accelerator)
        .toArray();
  }

  private void assign(List<Json> entries, int[] available, String noun) {
    List<List<Json>> lists = new ArrayList<>(entries.stream().map(SplitFormat::nodes).toList());
    for (int i = lists.size() - 1; i >= 0 && lists.size() > available.length; i--) {
      if (lists.get(i).isEmpty()) {
        lists.remove(i);
      }
    }
    boolean unlimited =
        problem.objective() == Objective.LATENCY
            && available.length > 0
            && !problem.device(available[0]).accelerator();
    if (lists.size() > available.length && !unlimited) {
      String message =
          "too many "
              + noun
              + "s: the split uses "
              + lists.size()
              + ", and there are "
              + available.length;
      faults.add(new Violation(Rule.TOO_MANY_DEVICES, message));
      lacksKind |= available.length == 0 || lists.size() > ProblemBuilder.MOST_DEVICES;
    }
    for (int i = 0; i < lists.size() && !lacksKind; i++) {
      int device = available[Math.min(i, available.length - 1)];
      if (i >= available.length && !unlimited) {
        copied.add(device);
        copyNames.add("extra " + noun + " " + i);
        device = problem.deviceCount() + copied.size() - 1;
      }
      for (Json node : lists.get(i)) {
        place(node, device);
      }
    }
  }

  private void place(Json node, int device) {
    Integer task = taskOfName.get(node.text());
    if (task == null) {
      if (ignored.contains(node.text())) {
        return;
      }
      throw node.error("unknown node " + node.quoted());
    }
    if (devices[task] >= 0) {
      faults.add(new Violation(Rule.DUPLICATE, "node " + node.text() + " is listed twice"));
    } else {
      devices[task] = device;
      order.add(task);
    }
  }

  private boolean placeTheRest() {
    int[] deviceOfGroup = new int[problem.groupCount()];
    Arrays.fill(deviceOfGroup, -1);
    order.forEach(task -> deviceOfGroup[problem.group(task)] = devices[task]);
    boolean needsOrder = problem.objective() == Objective.MAKESPAN && problem.followsOrder();
    for (int task : problem.topologicalOrder()) {
      if (devices[task] < 0 && deviceOfGroup[problem.group(task)] >= 0 && !needsOrder) {
        devices[task] = deviceOfGroup[problem.group(task)];
        order.add(task);
      } else if (devices[task] < 0) {
        faults.add(
            new Violation(
                Rule.UNPLACED, "node " + problem.task(task).name() + " is missing from the split"));
      }
    }
    return order.size() == devices.length;
  }

  /** Writes a feasible plan, with the names of the nodes as numbers if {@code numbered}. */
  public static void write(Problem problem, Plan plan, boolean numbered, Path file) {
    Score score = Scorer.score(problem, plan);
    List<ArrayNode> nodes =
        Stream.generate(JsonNodeFactory.instance::arrayNode).limit(problem.deviceCount()).toList();
    for (Score.Span span : score.spans()) {
      String name = problem.task(span.task()).name();
      if (numbered) {
        nodes.get(span.device()).addRawValue(new RawValue(name));
      } else {
        nodes.get(span.device()).add(name);
      }
    }
    StringJoiner text = new StringJoiner(",\n ", "{\"version\": " + VERSION + ",\n ", "}\n");
    for (boolean accelerator : List.of(false, true)) {
      StringJoiner entries = new StringJoiner(",\n  ", "[\n  ", "]").setEmptyValue("[]");
      for (int device : devicesOfSort(problem, accelerator)) {
        ObjectNode entry = JsonNodeFactory.instance.objectNode();
        entry
            .put("device", problem.device(device).name())
            .put("load", score.usage().get(device).load());
        entries.add(entry.set("nodes", nodes.get(device)).toString());
      }
      text.add((accelerator ? "\"fpgas\": " : "\"cpus\": ") + entries);
    }
    OutputFiles.writeText(file, text.toString());
  }
}
