package dev.settle.placer;

import dev.settle.Corpus;
import dev.settle.lattice.device.DeviceName;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A graph on a cluster, with the answer of TensorFlow's own Placer.
 *
 * @param answer the device of each node, or the blamed node under the key {@code ERROR}
 */
public record OracleCase(
    Path graph, Path cluster, PlacerOptions options, Map<String, String> answer) {
  private static final String ERROR = "ERROR";

  /**
   * Reads the rows of an index: graph, cluster, soft placement, answer and options. The corpus has
   * a file for each answer, and the fixtures have them all in one.
   */
  public static List<OracleCase> readIndex(Path index) {
    Map<String, List<List<String>>> gathered = byCase(index.resolveSibling("answers.tsv"));
    Map<String, List<List<String>>> overrides =
        byCase(index.resolveSibling("session-overrides.tsv"));
    List<OracleCase> cases = new ArrayList<>();
    for (List<String> row : rows(index)) {
      String name = row.get(3);
      Map<String, String> answer =
          answerOf(gathered.isEmpty() ? rows(index.resolveSibling(name)) : gathered.get(name));
      answer.putAll(answerOf(overrides.getOrDefault(name, List.of())));
      PlacerOptions options = PlacerOptions.DEFAULT.withSoft(row.get(2).equals("on"));
      String flags = row.size() > 4 ? row.get(4) : "";
      if (flags.contains("--client ")) {
        options =
            options.withClient(DeviceName.parse(flags.substring(flags.indexOf('/'))).orElseThrow());
      }
      options = options.withInline(flags.contains("inline")).withBodies(flags.contains("--bodies"));
      cases.add(
          new OracleCase(
              index.resolveSibling(row.get(0)), index.resolveSibling(row.get(1)), options, answer));
    }
    return cases;
  }

  /** Reads a table whose first column names a case. It need not exist. */
  private static Map<String, List<List<String>>> byCase(Path table) {
    Map<String, List<List<String>>> cases = new HashMap<>();
    for (List<String> row : Files.exists(table) ? rows(table) : List.<List<String>>of()) {
      cases
          .computeIfAbsent(row.get(0), unused -> new ArrayList<>())
          .add(row.subList(1, row.size()));
    }
    return cases;
  }

  private static Map<String, String> answerOf(List<List<String>> rows) {
    Map<String, String> answer = new HashMap<>();
    for (List<String> row : rows) {
      // TensorFlow numbers each branch that it inlines, as in if/then/_3/node.
      answer.put(row.get(0).replaceAll("/_\\d+/", "/"), row.get(1));
      if (row.get(0).equals(ERROR)) {
        break;
      }
    }
    return answer;
  }

  private static List<List<String>> rows(Path file) {
    return Corpus.text(file)
        .lines()
        .filter(line -> !line.startsWith("#"))
        .map(line -> List.of(line.split("\t", -1)))
        .toList();
  }

  Placement place() {
    return Placer.place(Model.readLeniently(graph), Cluster.read(cluster), options);
  }

  public boolean isRefused() {
    return answer.containsKey(ERROR);
  }

  /** Returns how a placement differs from the answer. The oracle places only inlined bodies. */
  List<String> differences(Placement placement) {
    if (placement.hasErrors()) {
      Diagnostic first = placement.diagnostics().get(0);
      String blamed = answer.get(ERROR);
      boolean agrees = blamed != null && (blamed.equals("-") || first.nodes().contains(blamed));
      return agrees ? List.of() : List.of("TensorFlow blames " + blamed + ", Settle " + first);
    }
    if (isRefused()) {
      return List.of("TensorFlow blames " + answer.get(ERROR) + ", Settle nothing");
    }
    List<String> differences = new ArrayList<>();
    for (PlacedBody body : placement.bodies()) {
      for (Node node : body.body().nodes()) {
        String expected = answer.get(body.path() + node.name());
        String actual = body.device(node).map(DeviceName::toString).orElse("-");
        if ((expected != null || body.body().isMain() || options.bodies())
            && !actual.equals(expected)) {
          differences.add(body.path() + node + " is on " + actual + ", not " + expected);
        }
      }
    }
    return differences;
  }

  @Override
  public String toString() {
    return graph.getFileName() + " on " + cluster.getFileName() + (options.soft() ? ", soft" : "");
  }
}
