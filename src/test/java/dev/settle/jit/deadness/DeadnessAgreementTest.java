package dev.settle.jit.deadness;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import dev.settle.dataflow.Solver;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares the classes of equal predicates with those of TensorFlow's own analysis. */
class DeadnessAgreementTest {
  /** TensorFlow is wrong here. {@link DeadnessTest} has the right answer. */
  private static final String DEPARTURE = "rules/dead_switch_n_control_is_last_arm.pbtxt";

  @Test
  void agreesOnTheFixtures() throws IOException {
    Path folder = Corpus.fixture("clustering");
    compare(folder, Files.readString(folder.resolve("deadness.tsv")).lines());
  }

  @Test
  void agreesOnTheCorpus() throws IOException {
    Path folder = Corpus.path("clustering/cases");
    compare(folder, Corpus.text(folder.resolve("deadness.tsv.gz")).lines());
  }

  private static void compare(Path folder, Stream<String> rows) {
    Map<String, Map<String, String>> expected = new TreeMap<>();
    rows.map(row -> row.split("\t", -1))
        .filter(
            row -> !row[0].startsWith("#") && !row[1].equals("ERROR") && !row[0].equals(DEPARTURE))
        .forEach(
            row -> expected.computeIfAbsent(row[0], key -> new HashMap<>()).put(row[1], row[2]));
    assertTrue(expected.size() > 15);
    List<String> wrong = new ArrayList<>();
    expected.forEach(
        (file, predicates) -> {
          Model model = Model.read(folder.resolve(file));
          Function<Node, Object> theirs = node -> predicates.get(node.name());
          List<Node> nodes = new ArrayList<>(model.main().nodes());
          nodes.removeIf(node -> node.type().equals("_SwitchN"));
          Map<String, Predicate> placed = Graphs.predicates(model);
          if (!classes(nodes, theirs).equals(classes(nodes, node -> placed.get(node.name())))) {
            wrong.add(file);
          }
          // A node's first value has its predicate, unless it is an arm.
          nodes.removeIf(node -> Role.isSwitch(node.type()) || node.op().resultCount() == 0);
          GraphDeadness ofValues = GraphDeadness.solve(model.graph(), new Solver());
          if (!classes(nodes, theirs)
              .equals(classes(nodes, node -> ofValues.of(node.op().result(0))))) {
            wrong.add(file + " as an op graph");
          }
        });
    assertEquals(List.of(), wrong);
  }

  /** Returns, for each node, the first that has the same predicate. */
  private static List<Node> classes(List<Node> nodes, Function<Node, Object> predicate) {
    Map<Object, Node> firsts = new HashMap<>();
    return nodes.stream()
        .map(node -> firsts.computeIfAbsent(predicate.apply(node), key -> node))
        .toList();
  }
}
