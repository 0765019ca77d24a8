package dev.settle.planning;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.settle.graph.InputException;
import dev.settle.placer.Cluster;
import dev.settle.placer.PlacerOptions;
import dev.settle.planning.formats.Goal;
import dev.settle.planning.formats.ProblemFile;
import dev.settle.planning.models.ModelWorkload;
import dev.settle.planning.models.Setting;
import dev.settle.planning.run.Workloads;
import dev.settle.planning.score.Scorer;
import dev.settle.planning.search.LocalSearch;
import dev.settle.tensorflow.Models;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OverheadsTest {
  @TempDir Path folder;

  /** Task 0 takes 1 and makes one tensor, which tasks 1 to 3 read in 2 each. */
  private static Problem fan(double overhead) {
    ProblemBuilder builder = new ProblemBuilder("fan");
    for (int task = 0; task < 4; task++) {
      builder.task(new Task("t" + task, 0, false), ProblemBuilder.ALONE);
    }
    Tensor tensor = builder.tensor(0, 0, 0);
    for (int reader = 1; reader < 4; reader++) {
      builder.edge(tensor, reader);
    }
    List<Device> devices = List.of(Device.cpu("a"), Device.cpu("b"), Device.cpu("c"));
    builder.devices(devices, new double[] {1, 2, 2, 2}, new BitSet());
    builder.network((from, to) -> new Link(0.5, 1, overhead));
    builder.runByTensorFlow(() -> new int[4]);
    return builder.build(Objective.MAKESPAN);
  }

  private static double makespan(Problem problem, int... devices) {
    return Scorer.score(problem, Plan.of(problem, devices)).cost();
  }

  @Test
  void theSenderPaysOnceForEachDeviceThatReadsATensor() {
    Problem problem = fan(10);
    assertEquals(1 + 6, makespan(problem, 0, 0, 0, 0));
    assertEquals(1 + 10 + 0.5 + 6, makespan(problem, 0, 1, 1, 1));
    assertEquals(1 + 20 + 0.5 + 4, makespan(problem, 0, 1, 2, 1));
    assertEquals(1 + 10 + 4, makespan(problem, 0, 0, 0, 1));
  }

  @Test
  void theSearchSpreadsTasksOnlyWhereThatPays() {
    assertEquals(3, devicesUsed(fan(0)));
    assertEquals(1, devicesUsed(fan(10)));
  }

  private static long devicesUsed(Problem problem) {
    Plan plan = new LocalSearch().plan(problem, Budget.ofIterations(2000));
    return Arrays.stream(plan.devices()).distinct().count();
  }

  @Test
  void anExportedProblemKeepsItsOverheads() throws IOException {
    String text = ProblemFile.of(fan(10)).toLine();
    assertEquals(1 + 10 + 4, makespan(read(text), 0, 0, 0, 1));
    String ordered = text.replace("\"followsOrder\":false", "\"followsOrder\":true");
    String message = assertThrows(InputException.class, () -> read(ordered)).getMessage();
    assertTrue(message.contains("has an overhead"), message);
  }

  private Problem read(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("problem.json"), text);
    return Workloads.read(file, Goal.of(Objective.MAKESPAN), Optional.empty()).problem();
  }

  @Test
  void onlyCpusOfOneTaskShareMemory() {
    Cluster cluster = Cluster.parse("worker:2:cpu=2,gpu=1");
    assertEquals(Cluster.Link.SHARED_MEMORY, cluster.link(0, 1));
    assertEquals(Cluster.Link.BUS, cluster.link(0, 2));
    assertEquals(Cluster.Link.NETWORK, cluster.link(0, 3));
  }

  @Test
  void aClusterFileGivesTheOverhead() throws IOException {
    String text =
        """
        {"version": 1, "links": [{"overheadSeconds": 0.002}], "devices": [
          "/job:localhost/replica:0/task:0/device:CPU:0",
          "/job:localhost/replica:0/task:0/device:GPU:0"]}
        """;
    Cluster cluster = Cluster.read(Files.writeString(folder.resolve("cluster.json"), text));
    Setting setting = new Setting(cluster, PlacerOptions.DEFAULT, Optional.empty());
    Problem problem =
        new ModelWorkload(Models.of(Models.input("x")), setting, Objective.MAKESPAN).problem();
    assertEquals(2, problem.link(0, 1).overhead());
    assertEquals(0, problem.device(1).host().overhead());
  }
}
