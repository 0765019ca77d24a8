package dev.settle.jit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.settle.Corpus;
import dev.settle.jit.JitOptions.Level;
import dev.settle.placer.Cluster;
import dev.settle.placer.Placer;
import dev.settle.placer.PlacerOptions;
import dev.settle.tensorflow.Model;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPInputStream;

/** A graph with the clusters that TensorFlow's own pass gives it. */
record JitCase(Path graph, Path devices, boolean soft, List<String> flags, Path expected) {
  /** Returns the cases of one rule each, which ship with the tests. */
  static List<JitCase> rules() throws IOException {
    return read(Corpus.fixture("jit/index.tsv"), Corpus.fixture("jit/devices.txt"));
  }

  /** Returns the random graphs and real models of the corpus. */
  static List<JitCase> corpus() throws IOException {
    return read(Corpus.path("clustering/cases/index.tsv"), Corpus.path("clustering/devices.txt"))
        .stream()
        .filter(one -> !one.graph.getParent().endsWith("rules"))
        .toList();
  }

  private static List<JitCase> read(Path index, Path devices) throws IOException {
    List<JitCase> cases = new ArrayList<>();
    for (String line : Files.readAllLines(index).stream().skip(1).toList()) {
      String[] cells = line.split("\t");
      Path cluster = devices;
      boolean soft = false;
      if (!cells[1].equals("-")) {
        // A model's placement is named MODEL.CLUSTER.SOFT.tsv.
        String[] parts = Path.of(cells[1]).getFileName().toString().split("\\.");
        cluster = Corpus.path("placer/clusters/" + parts[1] + ".txt");
        soft = parts[2].equals("on");
      }
      List<String> flags = cells[2].equals("-") ? List.of() : List.of(cells[2].split(" "));
      cases.add(
          new JitCase(
              index.resolveSibling(cells[0]),
              cluster,
              soft,
              flags,
              index.resolveSibling(cells[3])));
    }
    return cases;
  }

  String name() {
    return expected.getFileName().toString();
  }

  String expectedText() throws IOException {
    try (InputStream in = Files.newInputStream(expected)) {
      return new String(
          (name().endsWith(".gz") ? new GZIPInputStream(in) : in).readAllBytes(), UTF_8);
    }
  }

  AutoClustering predict() {
    JitOptions options =
        new JitOptions(
            Level.valueOf(flag("--jit", "gpu").toUpperCase(Locale.ROOT)),
            Integer.parseInt(flag("--min", 4)),
            Integer.parseInt(flag("--max", Integer.MAX_VALUE)));
    return AutoClustering.predict(
        Placer.place(
            Model.read(graph), Cluster.read(devices), PlacerOptions.DEFAULT.withSoft(soft)),
        options);
  }

  private String flag(String name, Object usual) {
    return flags.contains(name) ? flags.get(flags.indexOf(name) + 1) : usual.toString();
  }
}
