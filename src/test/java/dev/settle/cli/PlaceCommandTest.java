package dev.settle.cli;

import static dev.settle.cli.Run.settle;
import static dev.settle.tensorflow.Models.call;
import static dev.settle.tensorflow.Models.floats;
import static dev.settle.tensorflow.Models.function;
import static dev.settle.tensorflow.Models.input;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.Corpus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlaceCommandTest {
  private static final String CPU = "/job:localhost/replica:0/task:0/device:CPU:0";

  @TempDir private Path folder = Path.of("");

  private Path model(String... pieces) throws IOException {
    return Files.writeString(folder.resolve("model.pbtxt"), String.join("\n", pieces));
  }

  @Test
  void theSummaryCountsEachDeviceAndNamesTheVersion() {
    Run run = settle("place", Corpus.example("towers.pb"), "--devices", "cpu=1,gpu=4", "--soft");
    assertEquals(0, run.status());
    assertTrue(run.out().contains("TensorFlow 2."), run.out());
    assertTrue(run.out().contains("428  " + CPU), run.out());
  }

  @Test
  void theSummaryOfAPodStaysShort() {
    Run run =
        settle("place", Corpus.example("towers.pb"), "--devices", "worker:500:gpu=8", "--soft");
    assertTrue(run.out().contains("on 4495 other devices"), run.out());
  }

  @Test
  void rowsAreInByteOrderAndNamesStayText() throws IOException {
    Path file =
        model(input("b"), input("\uD83D\uDE00"), input("\uFFFD"), input("a\\tb\\033"), input("B"));
    Run run = settle("place", file, "--devices", "cpu=1", "--format", "tsv");
    List<String> names = run.out().lines().map(line -> line.replace("\t" + CPU, "")).toList();
    assertEquals(List.of("B", "a\\tb\\u001b", "b", "\uFFFD", "\uD83D\uDE00"), names);
    assertFalse(run.err().contains("\u001b"));
  }

  @Test
  void anErrorGivesStatusOneAndTheRestOfTheTable() throws IOException {
    Run run =
        settle(
            "place",
            model(input("a", "/gpu:0"), input("b")),
            "--devices",
            "cpu=1",
            "--format",
            "tsv",
            "--stats");
    assertEquals(1, run.status());
    assertEquals("a\t-\nb\t" + CPU + "\n", run.out());
    assertTrue(run.err().startsWith("error[no-such-device]"), run.err());
    assertTrue(run.err().endsWith("\"ops\": 2}\n"), run.err());
  }

  @Test
  void bodiesAddRowsAndTurnTheirWarningsIntoErrors() throws IOException {
    Path file =
        model(
            input("x"),
            call("c", "f", "DT_FLOAT", "x"),
            function("f", "x DT_FLOAT", "y:y:0", floats("y", "Neg", "x", "/gpu:0")));
    assertEquals(0, settle("place", file, "--devices", "cpu=1").status());
    assertEquals(1, settle("place", file, "--devices", "cpu=1", "--bodies").status());
    Run soft = settle("place", file, "--devices", "cpu=1", "--bodies", "--soft", "--format", "tsv");
    assertEquals("c\t" + CPU + "\nc/y\t" + CPU + "\nx\t" + CPU + "\n", soft.out());
    assertTrue(
        settle("place", file, "--devices", "cpu=1", "--soft", "--why", "c/y")
            .out()
            .endsWith("'c/y' is on " + CPU + ".\n"));
  }

  @Test
  void jsonHasTheNodesTheReasonsAndTheFindings() throws IOException {
    Run run =
        settle(
            "place",
            model(input("a", "/gpu:0")),
            "--devices",
            "cpu=1",
            "--format",
            "json",
            "--why",
            "a");
    assertTrue(run.out().startsWith("{\"version\":1,"), run.out());
    assertTrue(
        run.out().contains("\"nodes\":[{\"name\":\"a\",\"device\":null}],\"why\":[{"), run.out());
    assertTrue(run.out().contains("\"severity\":\"error\",\"code\":\"no-such-device\""), run.out());
  }

  @Test
  void badUsageGivesStatusTwo() throws IOException {
    Path file = model(input("a"));
    assertEquals(2, settle("place", file).status());
    assertEquals(
        2, settle("place", file, "--devices", "cpu=1", "--client", "/job:nowhere").status());
    Run unknown = settle("place", file, "--devices", "cpu=1", "--why", "b");
    assertEquals(2, unknown.status());
    assertTrue(unknown.err().contains("has no node 'b'"), unknown.err());
  }
}
