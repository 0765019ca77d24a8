package dev.settle.jit;

import dev.settle.Corpus;
import dev.settle.jit.contraction.AbortReason;
import dev.settle.jit.contraction.Clusters;
import dev.settle.jit.graph.JitGraph;
import dev.settle.placer.Cluster;
import dev.settle.placer.Placer;
import dev.settle.placer.PlacerOptions;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** A row of an index of placed graphs, with the clusters that TensorFlow gives it. */
record ClusteringCase(Path folder, String graph, String placement, String options, String answer) {
  static final Map<String, String> ERROR = Map.of("ERROR", "");

  static List<ClusteringCase> fixtures() {
    return in(Corpus.fixture("clustering"));
  }

  static ClusteringCase rule(String name) {
    return fixtures().stream()
        .filter(one -> one.answer.equals("expected/rules/" + name + ".tsv"))
        .findFirst()
        .orElseThrow();
  }

  static List<ClusteringCase> in(Path folder) {
    return rows(folder.resolve("index.tsv")).stream()
        .map(row -> new ClusteringCase(folder, row[0], row[1], row[2], row[3]))
        .toList();
  }

  ClusteringPass run() {
    Model model = Model.readLeniently(folder.resolve(graph));
    Function<Node, String> deviceOf = Node::device;
    if (!placement.equals("-")) {
      Map<String, String> devices = table(folder.resolve(placement));
      deviceOf = node -> devices.get(node.name());
    }
    List<String> placed = model.main().nodes().stream().map(deviceOf).toList();
    Cluster cluster = Cluster.of(placed.stream().distinct().toList());
    List<String> names = cluster.devices().stream().map(one -> one.name().toString()).toList();
    JitGraph imported =
        JitGraph.of(model, model.main(), cluster, node -> names.indexOf(placed.get(node.index())));
    return ClusteringPass.run(imported, settings(), new ModelAnalyses(imported.model()));
  }

  /** Returns the cluster on which the placer gives this case's placement. */
  Path devices() {
    if (placement.equals("-")) {
      return Corpus.fixture("clustering/devices.txt");
    }
    // A model's placement is named MODEL.CLUSTER.SOFT.tsv.
    String cluster = Path.of(placement).getFileName().toString().split("\\.", -1)[1];
    return Corpus.path("placer/clusters/" + cluster + ".txt");
  }

  boolean isSoft() {
    return placement.contains(".on.");
  }

  /** Places the graph and clusters it, as a user does. */
  AutoClustering predict() {
    Model model = Model.read(folder.resolve(graph));
    PlacerOptions session = PlacerOptions.DEFAULT.withSoft(isSoft());
    return AutoClustering.predict(
        Placer.place(model, Cluster.read(devices()), session), settings());
  }

  private JitOptions settings() {
    JitOptions settings = JitOptions.DEFAULT;
    String[] words = options.split(" ", -1);
    for (int i = 0; i + 1 < words.length; i += 2) {
      String value = words[i + 1];
      settings =
          switch (words[i]) {
            case "--min" -> settings.withSizes(Integer.parseInt(value), settings.maxSize());
            case "--max" -> settings.withSizes(settings.minSize(), Integer.parseInt(value));
            default -> settings.withLevel(JitOptions.Level.valueOf(value.toUpperCase(Locale.ROOT)));
          };
    }
    return settings;
  }

  /** Returns TensorFlow's cluster for each node, or {@link #ERROR}. */
  Map<String, String> expected() {
    Path file = folder.resolve(answer);
    return rows(file).get(0)[0].equals("ERROR") ? ERROR : table(file);
  }

  /** Returns a result in the form of {@link #expected}. */
  static Map<String, String> table(ClusteringPass pass) {
    Clusters clusters = pass.clusters();
    if (clusters.stop().filter(AbortReason::isError).isPresent()) {
      return ERROR;
    }
    Map<String, Integer> byName = new TreeMap<>();
    for (int node = 0; node < pass.graph().size(); node++) {
      byName.put(pass.graph().name(node), clusters.clusterOf(node));
    }
    Map<Integer, String> names = new HashMap<>(Map.of(Clusters.NONE, "-"));
    Map<String, String> table = new TreeMap<>();
    byName.forEach((node, id) -> table.put(node, names.computeIfAbsent(id, unused -> node)));
    return table;
  }

  private static Map<String, String> table(Path file) {
    Map<String, String> table = new TreeMap<>();
    rows(file).forEach(row -> table.put(row[0], row[1]));
    return table;
  }

  private static List<String[]> rows(Path file) {
    return Corpus.text(file)
        .lines()
        .filter(line -> !line.startsWith("#"))
        .map(line -> line.split("\t"))
        .toList();
  }

  @Override
  public String toString() {
    return answer;
  }
}
