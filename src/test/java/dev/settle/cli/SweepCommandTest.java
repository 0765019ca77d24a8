package dev.settle.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.settle.Corpus;
import dev.settle.io.Version;
import dev.settle.planning.example.Faulty;
import dev.settle.tensorflow.Models;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SweepCommandTest {
  private static final String GRID =
      """
      {"version": 1, "graphs": ["branches.json", "experts.json"], "objectives": ["makespan"],
       "methods": ["heft", "random"], "seeds": [1, 2], "iterations": 100}
      """;

  @TempDir Path folder;
  private Path out;

  @BeforeEach
  void copyGraphs() throws IOException {
    out = folder.resolve("out");
    for (String name : List.of("branches.json", "experts.json", "encoder.json")) {
      Files.copy(Corpus.example("planning/" + name), folder.resolve(name));
    }
  }

  @Test
  void eachRunIsARowWhoseSplitHasItsValue() throws IOException {
    assertEquals(0, sweep(GRID).status());
    assertEquals(List.of("1", "2", "1", "2", "1", "2", "1", "2"), column("seed"));
    for (Map<String, String> row : rows()) {
      assertEquals(Version.NUMBER, row.get("version"));
      assertTrue(row.get("input_hash").matches("sha256:\\p{XDigit}{64}"));
      Path split = out.resolve(row.get("split"));
      Run score =
          Run.settle(
              "score",
              folder.resolve(row.get("graph")),
              split,
              "--objective",
              "makespan",
              "--format",
              "json");
      assertEquals(
          row.get("value"), new ObjectMapper().readTree(score.out()).get("value").asText());
    }
  }

  @Test
  void tagsPickAMetaGraph() throws IOException {
    String metaGraph = "meta_graphs { meta_info_def { tags: '%s' } graph_def { %s } }";
    Files.writeString(
        folder.resolve("two.pbtxt"),
        metaGraph.formatted("train", Models.input("trained"))
            + metaGraph.formatted("serve", Models.input("served")));

    sweep(
        """
        {"version": 1, "graphs": [{"file": "two.pbtxt", "tags": ["train"]}], "clusters": ["cpu=1"],
         "objectives": ["makespan"], "methods": ["heft"], "iterations": 1}
        """);

    assertTrue(Files.readString(out.resolve(column("split").get(0))).contains("trained"));
  }

  @Test
  void onlyAModelIsPairedWithTheClusters() throws IOException {
    Files.copy(Corpus.example("towers.pb"), folder.resolve("towers.pb"));
    sweep(
        """
        {"version": 1, "graphs": ["branches.json", "towers.pb"], "objectives": ["makespan"],
         "clusters": ["cpu=1,gpu=1", {"name": "two", "devices": "cpu=1,gpu=2"}], "methods": ["heft"]}
        """);
    assertEquals(List.of("", "cpu=1,gpu=1", "two"), column("cluster"));
    assertEquals(List.of("file", "shapes", "shapes"), column("costs"));
    assertEquals(3, column("input_hash").stream().distinct().count());
  }

  @Test
  void aFailingOrInfeasibleRunIsARow() throws IOException {
    Run run =
        sweep(
            """
            {"version": 1, "graphs": ["absent.json", "encoder.json"], "objectives": ["latency"],
             "methods": ["faulty", "round-robin", "greedy"]}
            """);
    assertEquals(0, run.status());
    assertEquals(
        List.of("failed", "failed", "failed", "failed", "infeasible", "ok"), column("status"));
    assertTrue(column("message").get(0).contains("no such file"));
    assertTrue(column("message").get(3).contains("out of ideas"));
    assertEquals("", column("value").get(4));
  }

  @Test
  void aRunThatRanOutOfMemoryIsRepeated() throws IOException {
    String experiment =
        """
        {"version": 1, "graphs": ["encoder.json"], "objectives": ["latency"],
         "methods": ["faulty"], "seeds": [0, %s], "iterations": 0}
        """
            .formatted(Faulty.GREEDY_SEED);
    sweep(experiment);

    assertTrue(sweep(experiment).out().contains("2 of 2 runs are finished, 1 of them just now"));
    assertTrue(column("message").get(0).contains("at " + Faulty.class.getName()));
    assertTrue(column("message").get(1).contains("SETTLE_JAVA_OPTS"));
  }

  @Test
  void resumesFromWhatAKillLeaves() throws IOException {
    sweep(GRID);
    List<Map<String, String>> before = rows();
    Files.delete(out.resolve("results.csv"));
    Files.delete(record(before.get(0)));
    Files.writeString(record(before.get(1)), "{\"graph\": ");
    assertTrue(sweep(GRID).out().startsWith("8 of 8 runs are finished, 2 of them just now"));
    assertEquals(before.subList(2, 8), rows().subList(2, 8));
    assertEquals(before.stream().map(row -> row.get("value")).toList(), column("value"));
  }

  @Test
  void runsAgainWhatHasChanged() throws IOException {
    sweep(GRID);
    String hash = column("input_hash").get(0);
    Path graph = folder.resolve("branches.json");
    Files.writeString(graph, Files.readString(graph).replace("[4, 6, 9]", "[40, 60, 90]"));
    assertTrue(sweep(GRID).out().contains("8 of 8 runs are finished, 4 of them just now"));
    assertNotEquals(hash, column("input_hash").get(0));
    assertTrue(sweep(GRID.replace("100", "101")).out().contains("8 of them just now"));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void shardsDivideTheGrid(int first) throws IOException {
    int finished = 0;
    for (int shard = first; shard < first + 3; shard++) {
      sweep(GRID, "--shard", shard + "/3");
      assertTrue(List.of(2, 3).contains(rows().size() - finished));
      finished = rows().size();
    }
    assertEquals(8, finished);
  }

  @Test
  void namesStayTextInTheTableAndTheCharts() throws Exception {
    sweep(
        GRID.replace(
            "\"branches.json\"", "{\"name\": \"=1+1,\\\"<b>&\\n\", \"file\": \"branches.json\"}"));
    assertEquals("'=1+1,\"<b>&\\n", column("graph").get(0));
    assertEquals(9, Files.readAllLines(out.resolve("results.csv")).size());
    assertTrue(chartText("makespan.svg").contains("=1+1,\"<b>&"));
    assertTrue(chartText("summary.svg").contains("heft"));
  }

  @Test
  void drawsProgressOnlyOnATerminal() throws IOException {
    assertEquals("", sweep(GRID).err());
    StringWriter err = new StringWriter();
    Console terminal =
        new Console(
            InputStream.nullInputStream(),
            new PrintWriter(new StringWriter()),
            new PrintWriter(err),
            true,
            false);
    Main.run(
        terminal,
        "sweep",
        folder.resolve("grid.json").toString(),
        "-o",
        folder.resolve("other").toString());
    assertTrue(
        err.toString().contains("] 0/8\r") && err.toString().endsWith("#] 8/8\n"), err.toString());
  }

  @Test
  void keepsATableThatItDidNotWrite() throws IOException {
    Path table = Files.writeString(Files.createDirectory(out).resolve("results.csv"), "mine");
    assertEquals(2, sweep(GRID).status());
    assertEquals("mine", Files.readString(table));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "version": 1    | "version": 2      | version: is not 1
          "seeds"         | "seed"            | unknown key "seed"
          "heft"          | "haft"            | methods[0]: unknown method 'haft'
          "makespan"      | "speed"           | objectives[0]: unknown objective 'speed'
          [1, 2]          | [1, 1]            | seeds[1]: 1 is listed twice
          [1, 2]          | []                | seeds: is empty
          "experts.json"  | "model.pb"        | needs "clusters"
          "iterations"    | "threads": 0, "iterations"      | threads: must be from 1
          "iterations"    | "timeLimit": "1s", "iterations" | give only one
          """)
  void refusesABadExperimentBeforeAnyRun(String good, String bad, String cause) throws IOException {
    Run run = sweep(GRID.replace(good, bad));
    assertEquals(2, run.status());
    assertTrue(run.err().contains(cause), run.err());
    assertFalse(Files.exists(out));
  }

  @Test
  void theVersionIsThatOfTheBuild() throws IOException {
    assertTrue(
        Files.readString(Path.of("../pom.xml"))
            .contains("<version>" + Version.NUMBER + "</version>"));
  }

  private Run sweep(String experiment, Object... more) throws IOException {
    Path file = Files.writeString(folder.resolve("grid.json"), experiment);
    return Run.settle(
        Stream.concat(Stream.of("sweep", file, "-o", out), Stream.of(more)).toArray());
  }

  private Path record(Map<String, String> row) {
    return out.resolve(row.get("split").replace("splits/", "runs/"));
  }

  private String chartText(String name) throws Exception {
    Path file = out.resolve("charts").resolve(name);
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(file.toFile())
        .getDocumentElement()
        .getTextContent();
  }

  private List<String> column(String name) throws IOException {
    return rows().stream().map(row -> row.get(name)).toList();
  }

  private List<Map<String, String>> rows() throws IOException {
    return SweepResults.rows(out);
  }
}
