package dev.settle.planning.sweep;

import dev.settle.graph.InputException;
import dev.settle.placer.Cluster;
import dev.settle.placer.PlacerOptions;
import dev.settle.planning.formats.Goal;
import dev.settle.planning.formats.Json;
import dev.settle.planning.models.Setting;
import dev.settle.planning.models.Step;
import dev.settle.planning.run.Limit;
import dev.settle.planning.run.Methods;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** A grid of runs: graphs, by clusters, by objectives, by methods, by seeds. */
public final class Experiment {
  private static final int VERSION = 1;
  private static final int MOST_RUNS = 1_000_000;

  private record Graph(
      String name, Path file, Set<String> tags, Optional<Path> profile, Step step) {}

  private record NamedCluster(String name, Cluster cluster) {}

  private final Path folder;
  private final int threads;
  private final List<String> commands;
  private final List<Trial> trials = new ArrayList<>();

  private Experiment(Path file, Json root, Methods known) {
    folder = file.resolveSibling("");
    threads = threads(root);
    List<Graph> graphs = axis(root.get("graphs"), entry -> graph(entry, root), Graph::name);
    List<Goal> goals = axis(root.get("objectives"), name -> parsed(name, Goal::parse), Goal::name);
    List<Long> seeds =
        root.find("seeds")
            .map(list -> axis(list, Json::count, String::valueOf))
            .orElse(List.of(0L));
    List<NamedCluster> clusters = clusters(root);
    double runs =
        (double) graphs.size()
            * Math.max(1, clusters.size())
            * goals.size()
            * root.get("methods").list().size()
            * seeds.size();
    if (runs > MOST_RUNS) {
      throw root.error("has more than the limit of " + MOST_RUNS + " runs");
    }
    List<GraphInput> inputs = inputs(root, graphs, clusters);
    MethodEntries entries = new MethodEntries(known, folder, inputs, limit(root), threads);
    List<Method> methods = axis(root.get("methods"), entries::read, Method::name);
    commands = entries.commands();
    for (GraphInput input : inputs) {
      for (Goal goal : goals) {
        for (Method method : methods) {
          seeds.forEach(seed -> trials.add(new Trial(input, goal, method, seed)));
        }
      }
    }
  }

  /**
   * Reads an experiment file. The paths in it start at its own folder. A graph that cannot be read
   * is no error here: its runs fail.
   *
   * @throws InputException if the file is malformed, or has a bad cluster, objective or method
   */
  public static Experiment read(Path file, Methods methods) {
    Json root = Json.read(file);
    if (root.get("version").count() != VERSION) {
      throw root.get("version").error("is not " + VERSION + ", the version that this Settle reads");
    }
    root.requireOnly(
        "version",
        "graphs",
        "clusters",
        "objectives",
        "methods",
        "seeds",
        "timeLimit",
        "iterations",
        "threads",
        "signature",
        "fetch",
        "batch",
        "shape",
        "soft",
        "customOpsOnCpu");
    return new Experiment(file, root, methods);
  }

  /** Returns the number of threads that each run may use. */
  public int threads() {
    return threads;
  }

  /** Returns the commands that a sweep of this experiment runs as methods. Reading runs none. */
  public List<String> commands() {
    return List.copyOf(commands);
  }

  List<Trial> trials() {
    return trials;
  }

  private static <T> List<T> axis(Json list, Function<Json, T> reader, Function<T, String> name) {
    List<T> values = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Json entry : list.list()) {
      T value = reader.apply(entry);
      if (!names.add(name.apply(value))) {
        throw entry.error(name.apply(value) + " is listed twice");
      }
      values.add(value);
    }
    if (values.isEmpty()) {
      throw list.error("is empty");
    }
    return values;
  }

  /** Adds the place in the file to what a parser says about its text. */
  static <T> T parsed(Json value, Function<String, T> parser) {
    String text = value.text();
    try {
      return parser.apply(text);
    } catch (InputException | InvalidPathException bad) {
      throw value.error(String.valueOf(bad.getMessage()));
    }
  }

  private Graph graph(Json entry, Json root) {
    if (!entry.isObject()) {
      return new Graph(
          entry.text(), path(entry), Set.of(), Optional.empty(), StepKeys.read(entry, root));
    }
    entry.requireOnly("name", "file", "tags", "profile", "signature", "fetch", "batch", "shape");
    Path file = path(entry.get("file"));
    if (entry.has("profile") && Json.isNameOf(file)) {
      throw entry.get("profile").error("is for a model; a JSON graph has its own costs");
    }
    if (StepKeys.areIn(entry) && Json.isNameOf(file)) {
      throw entry.error("a JSON graph has its own costs; a step is for a model");
    }
    return new Graph(
        entry.find("name").orElse(entry.get("file")).text(),
        file,
        entry.find("tags").map(Experiment::tags).orElse(Set.of()),
        entry.find("profile").map(this::path),
        StepKeys.read(entry, root));
  }

  private static Set<String> tags(Json list) {
    return Set.copyOf(list.list().stream().map(Json::text).toList());
  }

  private Path path(Json text) {
    return parsed(text, folder::resolve);
  }

  private List<NamedCluster> clusters(Json root) {
    return root.find("clusters")
        .filter(list -> !list.list().isEmpty())
        .map(list -> axis(list, this::cluster, NamedCluster::name))
        .orElse(List.of());
  }

  private NamedCluster cluster(Json entry) {
    entry.requireOnly("name", "devices");
    Json devices = entry.isObject() ? entry.get("devices") : entry;
    Json name = entry.has("name") ? entry.get("name") : devices;
    return new NamedCluster(name.text(), parsed(devices, text -> Cluster.parse(text, folder)));
  }

  /** A JSON graph has its own devices, so it is not paired with the clusters. */
  private static List<GraphInput> inputs(
      Json root, List<Graph> graphs, List<NamedCluster> clusters) {
    PlacerOptions options =
        PlacerOptions.DEFAULT
            .withSoft(root.find("soft").map(Json::flag).orElse(false))
            .withCustomOpsOnCpu(root.find("customOpsOnCpu").map(Json::flag).orElse(false));
    List<GraphInput> inputs = new ArrayList<>();
    for (Graph graph : graphs) {
      if (Json.isNameOf(graph.file())) {
        inputs.add(GraphInput.of(graph.name(), "", graph.file(), graph.tags(), Optional.empty()));
        continue;
      }
      if (clusters.isEmpty()) {
        throw root.error("needs \"clusters\" for the model " + graph.name());
      }
      for (NamedCluster cluster : clusters) {
        Setting setting = new Setting(cluster.cluster(), options, graph.profile(), graph.step());
        inputs.add(
            GraphInput.of(
                graph.name(), cluster.name(), graph.file(), graph.tags(), Optional.of(setting)));
      }
    }
    return inputs;
  }

  private static Limit limit(Json root) {
    if (root.has("iterations") && root.has("timeLimit")) {
      throw root.error("has both \"timeLimit\" and \"iterations\"; give only one");
    }
    if (root.has("iterations")) {
      return new Limit.Iterations(root.get("iterations").count());
    }
    return root.find("timeLimit")
        .<Limit>map(time -> Limit.Time.parse(time.text(), time.where()))
        .orElse(Limit.DEFAULT);
  }

  private static int threads(Json root) {
    Optional<Json> threads = root.find("threads");
    threads.ifPresent(count -> Limit.requireThreads(count.count(), count.where()));
    return threads.map(Json::count).orElse(1L).intValue();
  }
}
