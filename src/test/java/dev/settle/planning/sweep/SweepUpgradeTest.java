package dev.settle.planning.sweep;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class SweepUpgradeTest extends SweepFixture {
  @Test
  void aFinishedFolderOpensWholeWithNoInventedTime() throws IOException {
    List<String> before = Files.readAllLines(out.resolve("results.csv"));

    Sweep sweep = sweep();

    assertEquals(0, sweep.added());
    List<String> after = Files.readAllLines(out.resolve("results.csv"));
    assertEquals(before.get(0) + ",method_seconds,bound_seconds,cost_hash", after.get(0));
    assertEquals(
        before.stream().skip(1).map(line -> line + ",,,").toList(), after.subList(1, after.size()));
    assertTrue(Files.readString(out.resolve("tables/makespan.md")).contains("| not recorded |"));
    assertEquals(1, sweep.notes().size());
    assertTrue(sweep.notes().get(0).contains("another version of Settle"));
    assertFalse(Files.exists(out.resolve("superseded")));
  }

  @Test
  void anUnfinishedFolderGetsOnlyItsMissingRuns() throws IOException {
    Files.delete(files("runs", "branches.makespan.tensorflow.2").get(0));

    Sweep sweep = sweep();

    assertEquals(1, sweep.added());
    List<Row> rows = ofBranches(sweep);
    assertEquals(List.of(33.0, 33.0, 61.0, 61.0), rows.stream().map(Row::value).toList());
    assertNull(rows.get(0).methodSeconds());
    assertNotNull(rows.get(3).methodSeconds());
    assertEquals(1, rows.stream().map(Row::lowerBound).distinct().count());
    assertEquals(0, sweep().added());
  }

  @Test
  void runsWithOtherCostsStandUntilOneIsAddedAndAreThenSetAside() throws IOException {
    edit("runs", "model", run -> run.put("value", 1234.5));
    assertEquals(1234.5, sweep().rows().get(4).value());
    Path old = files("runs", "model").get(0);
    String stored = Files.readString(old);
    Files.delete(files("runs", "model").get(3));

    Sweep sweep = sweep();

    assertEquals(4, sweep.added());
    assertTrue(sweep.rows().stream().allMatch(row -> row.value() < 100));
    assertTrue(sweep.notes().get(0).contains("other costs: 3"), sweep.notes().toString());
    assertEquals(stored, Files.readString(files("superseded/0.1.0/runs", "").get(0)));
    assertEquals(3, files("superseded/0.1.0/splits", "").size());
    assertEquals(0, sweep().added());
  }

  @Test
  void shardsNeverMixOldCostsWithNew() throws IOException {
    edit("runs", "model", run -> run.put("value", 1234.5));
    Files.delete(files("runs", "model").get(3));

    Sweep first = sweep("1/2", 1);
    assertEquals(6, first.rows().size());
    assertTrue(
        first.notes().get(1).contains("left out until their shards"), first.notes().toString());
    assertTrue(first.rows().stream().allMatch(row -> row.value() < 100));

    Sweep second = sweep("2/2", 1);
    assertEquals(8, second.rows().size());
    assertEquals(4, first.added() + second.added());
  }

  @Test
  void aNewVersionRepeatsOnlyTheProblemsWhoseCostsItChanges() throws IOException {
    out = folder.resolve("new");
    sweep();
    edit("runs", "", run -> run.put("version", "0.0.9"));
    edit("runs", "model", run -> run.put("cost_hash", "sha256:other"));
    changeExperiment("[1, 2]", "[1, 2, 3]");

    Sweep sweep = sweep();

    assertEquals(2 + 6, sweep.added());
    assertEquals("0.0.9", sweep.rows().get(0).version());
    assertTrue(Files.readString(out.resolve("tables/makespan.md")).contains("Settle 0.0.9 and "));
  }

  @Test
  void anOldChartOfARemovedObjectiveGoesButNotItsCopy() throws IOException {
    Path copy = Files.copy(out.resolve("charts/makespan.svg"), out.resolve("charts/latency.svg"));
    changeExperiment("makespan", "max-load");

    Sweep sweep = sweep();

    assertFalse(Files.exists(out.resolve("charts/makespan.svg")));
    assertTrue(Files.exists(copy));
    assertTrue(sweep.notes().get(0).endsWith("not in the table: 8."), sweep.notes().toString());
  }
}
