package dev.settle.placer.check;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.settle.Corpus;
import dev.settle.placer.Cluster;
import dev.settle.placer.PlacerOptions;
import dev.settle.placer.fix.Fixer;
import dev.settle.placer.fix.Repair;
import dev.settle.tensorflow.Body;
import dev.settle.tensorflow.Model;
import dev.settle.tensorflow.Models;
import dev.settle.tensorflow.Node;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Holds {@code check} and {@code fix} to what TensorFlow said of each graph, before and after the
 * edits of {@code fix}. If {@code fix} chooses other edits, {@code bench/check/record.py} asks
 * TensorFlow about those.
 */
class RecordedVerdictsTest {
  private static final String ACCEPTED = "accepted";
  private static final String INCURABLE = "incurable";

  /** An unused op in a call within a dataset's function asks for an absent job: only a warning. */
  private static final String KNOWN_MISS = "dataset-pruned-job";

  private record Row(
      String graph, String devices, String before, String edits, String after, String text) {
    static Row parse(String line) {
      String[] cells = line.split("\t", -1);
      String text = cells.length > 5 ? cells[5] : "";
      return new Row(cells[0], cells[1], cells[2], cells[3], cells[4], text);
    }

    boolean isAccepted() {
      return before.equals(ACCEPTED);
    }
  }

  @TestFactory
  Stream<DynamicTest> aGraphHasAnErrorExactlyIfASessionFailsAndRunsOnceFixed() {
    return forRows(
        "session.tsv.gz",
        392,
        row -> {
          Model model = Models.of(row.text);
          Cluster cluster = Cluster.parse(row.devices);

          boolean isMissed = row.graph.equals(KNOWN_MISS);
          assertEquals(!row.isAccepted() && !isMissed, hasErrors(model, cluster));
          assertFixedAsRecorded(row, model, cluster);
          assertFalse(row.isAccepted() && row.after.equals(INCURABLE));
        });
  }

  /** The Placer does not look into functions, so a graph that it accepts may yet have an error. */
  @TestFactory
  Stream<DynamicTest> aGraphThatThePlacerRefusesHasAnErrorAndIsPlacedOnceFixed() {
    return forRows(
        "placer.tsv",
        161,
        row -> {
          Model model = Model.readLeniently(Corpus.fixture(row.graph));
          Cluster cluster = Cluster.read(Corpus.fixture(row.devices));

          assertTrue(row.isAccepted() || hasErrors(model, cluster));
          assertFixedAsRecorded(row, model, cluster);
        });
  }

  private static void assertFixedAsRecorded(Row row, Model model, Cluster cluster) {
    Set<String> before = requests(model);
    Repair repair = Fixer.fix(model, cluster, PlacerOptions.DEFAULT, List.of());

    assertEquals(row.after, repair.isSound() ? ACCEPTED : INCURABLE);
    if (repair.isSound()) {
      Set<String> edited = requests(model);
      edited.removeAll(before);
      assertEquals(row.edits, String.join(" ", edited));
      assertFalse(hasErrors(model, cluster));
    }
  }

  private static boolean hasErrors(Model model, Cluster cluster) {
    return Check.run(model, cluster, PlacerOptions.DEFAULT).hasErrors();
  }

  /** Returns each node as {@code function:node=device}, followed by its ties. */
  private static Set<String> requests(Model model) {
    Set<String> requests = new TreeSet<>();
    for (Body body : model.bodies()) {
      String function = body.isMain() ? "" : body.name();
      for (Node node : body.nodes()) {
        String ties = node.colocations().stream().map(tie -> "," + tie).collect(joining());
        requests.add(function + ":" + node.name() + "=" + node.device() + ties);
      }
    }
    return requests;
  }

  private static Stream<DynamicTest> forRows(String table, int count, Consumer<Row> test) {
    List<Row> rows =
        Corpus.text(Corpus.fixture("check/" + table)).lines().skip(1).map(Row::parse).toList();
    assertEquals(count, rows.size());
    return rows.stream()
        .map(row -> dynamicTest(row.graph + " on " + row.devices, () -> test.accept(row)));
  }
}
