package dev.settle.planning.sweep;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SweepFolderTest extends SweepFixture {
  @BeforeEach
  void startAfresh() {
    out = folder.resolve("new");
  }

  @Test
  void parallelJobsShareOneProofOfEachBound() throws IOException {
    Sweep sweep = sweep("1/1", 4);

    assertEquals(2, files("bounds", "").size());
    assertEquals(
        1,
        ofBranches(sweep).stream()
            .map(row -> List.of(row.lowerBound(), row.boundSeconds()))
            .distinct()
            .count());
    for (Row row : sweep.rows()) {
      assertTrue(row.methodSeconds() > 0);
      assertTrue(row.methodSeconds() + row.boundSeconds() <= row.seconds() + 1e-5);
    }
  }

  @Test
  void laterShardsAndNewMethodsUseTheStoredBound() throws IOException {
    sweep("1/2", 1);
    edit("bounds", "branches", bound -> bound.put("value", 32).put("milliseconds", 77_000));
    sweep("2/2", 1);
    changeExperiment("\"tensorflow\"", "\"tensorflow\", \"faulty\"");

    List<Row> rows = ofBranches(sweep());

    assertEquals(4, rows.stream().filter(row -> row.boundSeconds() == 77).count());
    assertEquals(Row.Status.FAILED, rows.get(5).status());
    assertEquals(1, rows.stream().map(Row::lowerBound).distinct().count());
    assertEquals((33 - rows.get(0).lowerBound()) / 33, rows.get(0).gap(), 1e-8);
  }

  @Test
  void finishedSplitsAreGivenNoTime() throws IOException {
    Files.copy(out.resolve(sweep().rows().get(0).split()), folder.resolve("expert.json"));
    changeExperiment(
        "\"tensorflow\"",
        "{\"name\": \"expert\", \"splits\": {\"branches.json\": \"expert.json\"}}");

    Row expert = sweep().rows().get(2);

    assertEquals(33, expert.value());
    assertNull(expert.methodSeconds());
  }

  @Test
  void anotherLimitOrADamagedFileGetsANewProof() throws IOException {
    double bound = sweep().rows().get(0).lowerBound();
    Files.writeString(files("bounds", "branches").get(0), "{}");
    changeExperiment("[1, 2]", "[3]");
    assertEquals(bound, sweep().rows().get(0).lowerBound());

    changeExperiment("100", "101");
    sweep();
    assertEquals(4, files("bounds", "").size());
  }

  @Test
  void chartsStopLookingFinalAsSoonAsRunsAreAdded() throws IOException {
    sweep();
    changeExperiment("\"tensorflow\"", "\"tensorflow\", \"random\"");
    Path summary = out.resolve("charts/summary.svg");
    List<String> seen = new ArrayList<>();

    Sweep.run(experiment(), out, new Shard(1, 1), 1, (done, total) -> seen.add(read(summary)));

    assertTrue(seen.get(1).contains("Unfinished sweep: 8 of 12 runs are done."), seen.get(1));
    assertFalse(read(summary).contains("Unfinished"));
  }

  @Test
  void aRemovedObjectiveTakesOnlyTheSweepsOwnFilesWithIt() throws IOException {
    sweep();
    Files.copy(out.resolve("charts/makespan.svg"), out.resolve("charts/figure.svg"));
    Files.writeString(out.resolve("tables/notes.md"), "mine");
    Path edited = out.resolve("tables/makespan.tex");
    Files.writeString(edited, Files.readString(edited).replace("heft", "HEFT"));
    changeExperiment("makespan", "max-load");

    sweep();

    assertEquals(
        List.of("figure.svg", "max-load.svg", "profile-max-load.svg", "summary.svg"),
        names("charts"));
    assertEquals(
        List.of("makespan.tex", "max-load.md", "max-load.tex", "notes.md"), names("tables"));
  }

  @Test
  void aUsersFileInTheWayIsMovedAndNamed() throws IOException {
    sweep();
    Files.writeString(out.resolve("tables/makespan.tex"), "mine");

    Sweep sweep = sweep();

    assertEquals(
        "mine", Files.readString(files("superseded", "").get(0).resolve("tables/makespan.tex")));
    assertTrue(sweep.notes().get(0).startsWith("tables/makespan.tex is not as a sweep wrote it"));
    assertEquals(List.of(), sweep().notes());
  }

  @Test
  void theDraftsThatAKillLeftAreRemoved() throws IOException {
    sweep();
    List<Path> drafts = new ArrayList<>();
    for (String part : List.of("", "runs", "splits", "bounds", "charts", "tables")) {
      drafts.add(Files.writeString(out.resolve(part).resolve(".settle-1f.tmp"), "graph,clu"));
    }
    Path ofAnotherCommand = Files.writeString(out.resolve(".settle-2f.tmp"), "node {");
    Path mine = Files.writeString(out.resolve("splits/.mine.tmp"), "");

    sweep();

    assertFalse(drafts.stream().anyMatch(Files::exists));
    assertTrue(Files.exists(ofAnotherCommand) && Files.exists(mine));
  }

  @Test
  void aWriteSurvivesAShardThatStartsMeanwhile() throws IOException {
    AtomicInteger attempts = new AtomicInteger();

    new Folder(out)
        .write(
            "runs/a.json",
            stream -> {
              stream.write('1');
              if (attempts.incrementAndGet() == 1) {
                new Folder(out);
              }
            });

    assertEquals(2, attempts.get());
    assertEquals("1", Files.readString(out.resolve("runs/a.json")));
  }

  @Test
  void aGraphIsTitledByAsMuchOfItsPathAsTellsItApart() {
    Map<String, String> titles =
        Map.of(
            "all/layers/bert.json", "layers/bert.json",
            "all/ops/bert.json", "ops/bert.json",
            "all/ops/gnmt.json", "gnmt.json",
            "all/lstm/saved_model.pb", "lstm/saved_model.pb");
    List<GraphInput> inputs = titles.keySet().stream().map(name -> input(name, name)).toList();
    assertEquals(titles, ShortNames.of(inputs));
    assertEquals("BERT 1/2", ShortNames.of(List.of(input("BERT 1/2", "a.json"))).get("BERT 1/2"));
  }

  private static String read(Path file) {
    return assertDoesNotThrow(() -> Files.readString(file));
  }

  private static GraphInput input(String name, String file) {
    return new GraphInput(name, "", Path.of("base", file), Set.of(), Optional.empty(), "");
  }

  private List<String> names(String part) throws IOException {
    return files(part, "").stream().map(file -> file.getFileName().toString()).toList();
  }
}
